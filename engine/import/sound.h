/* Sound as the images that shaders read. */
#ifndef AG_IMPORT_SOUND_H
#define AG_IMPORT_SOUND_H

#include <afterglow/shader_file.h>

typedef enum AgSoundForm {
    AG_SOUND_WAVE,      /* a row for each channel, from the bottom; silence is 0.5 */
    AG_SOUND_SPECTRUM,  /* the same rows, in decibels, up to half the rate */
    AG_SOUND_SHADERTOY, /* 512 by 2: decibels up to a quarter of the rate, then the wave */
} AgSoundForm;

typedef struct AgSoundImage {
    AgSoundForm form;
    int columns;       /* that the shader asks for; 0 leaves it open */
    AgTexture texture; /* owns its pixels */
    uint64_t version;  /* of the sound that the texture shows */
    double time;       /* the time that it shows */
} AgSoundImage;

/* Shows the samples that lead up to `time`. False if memory runs out. */
bool ag_draw_sound(AgSoundImage *image, const AgSamples *sound, uint64_t version, double time);

#endif
