/* Sound in memory, for shaders that listen and for looks that follow its loudness. */
#ifndef AFTERGLOW_SAMPLES_H
#define AFTERGLOW_SAMPLES_H

#include "basics.h"

AG_API_BEGIN

/* A frame hears the samples that lead up to its time. Outside them there is silence. */
typedef struct AgSamples {
    const float *samples; /* borrowed; -1 to 1, with the channels interleaved */
    size_t length;        /* samples in each channel */
    int channels;
    int rate;     /* samples a second */
    double start; /* the view's time at the first sample */
} AgSamples;

/* Amplitudes: a steady sine wave of amplitude 0.5 gives 0.5 as `level`, and in its own band. */
typedef struct AgLoudness {
    float level;
    float bass, mid, treble; /* divided at 250 Hz and 4 kHz */
} AgLoudness;

/* Of the 2048 samples that lead up to `time`, over all channels. */
AgLoudness ag_loudness(AgSamples sound, double time);

AG_API_END

#endif
