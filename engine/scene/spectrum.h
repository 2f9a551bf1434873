#ifndef AG_SCENE_SPECTRUM_H
#define AG_SCENE_SPECTRUM_H

#include <afterglow/samples.h>

enum { AG_SOUND_WINDOW = 2048, AG_SOUND_BINS = AG_SOUND_WINDOW / 2, AG_ALL_CHANNELS = -1 };

/* Copies the samples that lead up to `time`, from one channel or as the mean of all. */
void ag_sound_window(const AgSamples *sound, int channel, double time,
                     float window[AG_SOUND_WINDOW]);
/* Replaces the first AG_SOUND_BINS samples by the magnitude at each frequency, as the Web Audio API
 * measures it: under a Blackman window, and divided by the window's length. */
void ag_spectrum(float window[AG_SOUND_WINDOW]);

#endif
