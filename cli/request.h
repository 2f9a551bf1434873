/* What the command line asks for, before any file is looked at. Strings point into the arguments.
 */
#ifndef CLI_REQUEST_H
#define CLI_REQUEST_H

#include <afterglow/sequence.h>

/* A chain needs one place besides, for the background. */
enum { MAX_STAGES = AG_MAX_EFFECTS - 1, MAX_OUTPUTS = 64, MAX_KEY = 256 };

typedef enum Command { RENDER, VIEW, EFFECTS, INFO, HELP, VERSION } Command;

/* Stage 0 is the source, and each effect is one more. */
typedef struct Setting {
    int stage;
    char key[MAX_KEY];
    const char *value;
} Setting;

typedef enum Span { SPAN_WHOLE, SPAN_FRAMES, SPAN_TIME } Span;

typedef struct Crop {
    const char *text; /* NULL for no crop */
    double shape;     /* width over height; 0 if `rect` has the size */
    AgRect rect;
    bool placed; /* otherwise it is in the middle */
} Crop;

typedef struct Output {
    AgExport job; /* its size is 0x0 unless one was given */
    const char *size;
    bool keeps_shape; /* the size is one side or a scale, and waits for the source */
    Crop crop;
    Span span;
    int64_t first, end;
    double time;
    const char *background;
    bool dump;
} Output;

typedef struct Request {
    char *const *arguments; /* all of them, as main has them */
    Command command;
    const char *stages[MAX_STAGES];
    int stage_count;
    Setting *settings;
    int setting_count;

    Output common; /* what each output starts from, and the window's own */
    Output outputs[MAX_OUTPUTS];
    int output_count;

    double fps;      /* 0 if it was not given */
    double duration; /* likewise */
    AgFit fit;
    uint32_t seed;
    const char *sound;
    const char *listen; /* a sound input */
    bool dated;
    int64_t date; /* in seconds since 1970 */
    bool no_fuse, timings, check;
    AgRendererOptions renderer;
} Request;

/* Free the request even if this fails. */
AgStatus request_parse(Request *request, int argc, char *const *argv, AgError *error);
void request_free(Request *request);
/* The last value that was given for a key, or NULL. */
const char *request_value(const Request *request, int stage, const char *key);

#endif
