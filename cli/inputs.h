/* The files that effects take, and those among them that move: videos, sequences and sound. */
#ifndef CLI_INPUTS_H
#define CLI_INPUTS_H

#include <afterglow/footage.h>
#include <afterglow/look_file.h>

#include <limits.h>

enum { SOUND_CHANNELS = 2 };

/* Footage that plays, in a loop, into every parameter that holds its texture. */
typedef struct Feed {
    struct Feed *next;
    AgFootage *footage;
    AgImageUse use;
    AgTexture texture;
    double length; /* in seconds; 0 until its end has been met */
    char path[];
} Feed;

typedef struct Inputs {
    AgAssets *assets;
    Feed *feeds;
    const char *sound_path; /* from --sound, or from a shader's audio key */
    char audio_key[PATH_MAX];
    AgSound *sound; /* open once something has needed it */
    float *samples; /* the latest AG_MAX_SOUND_SAMPLES of it, or of the line input */
} Inputs;

/* Free the inputs even if this fails. `sound_path` may be NULL. */
AgStatus inputs_create(Inputs *inputs, const char *sound_path, AgError *error);
void inputs_free(Inputs *inputs);
/* For a look whose files may also be videos, sequences and sound. */
AgLookLoader inputs_loader(Inputs *inputs);

/* Brings the feeds to the view's time, and closes those that the look no longer uses. */
AgStatus inputs_play(Inputs *inputs, AgRenderer *renderer, AgLook *look, const AgView *view,
                     AgError *error);
/* Does nothing if a sound is open. */
AgStatus inputs_open_sound(Inputs *inputs, const char *path, AgError *error);
/* Fills the samples with the part of the sound that leads up to this time. */
AgStatus inputs_listen(Inputs *inputs, const char *path, double time, AgError *error);
/* The samples, as ending at this time. */
AgSamples inputs_samples(const Inputs *inputs, double time);

/* In any case. */
bool has_extension(const char *path, const char *extension);
bool is_look_file(const char *path);
bool is_lut_file(const char *path);

#endif
