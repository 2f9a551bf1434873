/* Sound in memory, for shaders that have an audio input and for looks that follow loudness. */
#ifndef AFTERGLOW_SAMPLES_H
#define AFTERGLOW_SAMPLES_H

#include "basics.h"

AG_API_BEGIN

/* A stretch of sound. Each frame uses the samples just before its time, and times outside the
 * stretch are silent. */
typedef struct AgSamples {
    const float *samples; /* borrowed; -1 to 1, with the channels interleaved */
    size_t length;        /* samples in each channel */
    int channels;
    int rate;     /* samples a second */
    double start; /* the view's time at the first sample */
} AgSamples;

/* How loud a sound is, overall and in three bands. These are amplitudes: a steady sine wave of
 * amplitude 0.5 gives 0.5 as `level`, and 0.5 in its band. */
typedef struct AgLoudness {
    float level;
    float bass, mid, treble; /* divided at 250 Hz and 4 kHz */
} AgLoudness;

/* Measures the 2048 samples before `time`, over all channels. */
AgLoudness ag_loudness(AgSamples sound, double time);

AG_API_END

#endif
