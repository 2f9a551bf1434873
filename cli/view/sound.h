/* Sound out and in, through SDL's queues. Both are closed while they are all zeros. */
#ifndef CLI_VIEW_SOUND_H
#define CLI_VIEW_SOUND_H

#include "inputs.h"

typedef struct Speaker {
    uint32_t device;
    AgSound *sound;
    int latency; /* of the device's own buffer, in samples */
    bool playing;
    int64_t queued_until; /* in samples of the file */
} Speaker;

/* Close it even if this fails. */
AgStatus speaker_open(Speaker *speaker, const char *path, AgError *error);
void speaker_close(Speaker *speaker);
/* Call once a frame. If it is stopped it starts at `time`. It does not play beyond `until`. */
AgStatus speaker_play(Speaker *speaker, double time, double until, AgError *error);
void speaker_stop(Speaker *speaker);
/* The time that is being heard. False if it is stopped, or has played all that it was given. */
bool speaker_time(const Speaker *speaker, double *time);

typedef struct LineIn {
    uint32_t device;
    float level; /* of the latest sound */
} LineIn;

/* `name` is "default", or a part of an input's name. SDL_Quit closes it. */
AgStatus line_in_open(LineIn *line, const char *name, AgError *error);
/* Moves what has arrived onto the end of the inputs' samples. */
void line_in_read(LineIn *line, Inputs *inputs);

#endif
