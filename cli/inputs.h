/* KEY=VALUE, and the values among them that move: videos, sequences and sound. */
#ifndef CLI_INPUTS_H
#define CLI_INPUTS_H

#include "request.h"

#include <afterglow/assets.h>

/* Footage that plays, in a loop, into a texture parameter. */
typedef struct Feed {
    const Setting *setting;
    AgEffect *effect;
    AgFootage *footage;
    double length; /* in seconds; 0 until its end has been met */
} Feed;

typedef struct Inputs {
    Feed *feeds;
    int feed_count;
    const char *sound_path; /* from --sound, or from a shader's audio key */
    AgSound *sound;         /* open only if a shader listens, or may once it is edited */
    float *samples;
} Inputs;

/* Applies the request's settings to its stages' effects. Free the inputs even if this fails. */
AgStatus inputs_load(Inputs *inputs, const Request *request, AgAssets *assets, AgEffect *effects,
                     AgError *error);
AgStatus inputs_update(Inputs *inputs, AgAssets *assets, const AgView *view, AgError *error);
void inputs_free(Inputs *inputs);

/* In any case. */
bool has_extension(const char *path, const char *extension);

#endif
