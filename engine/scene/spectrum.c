#include "scene/spectrum.h"

#include "base/numbers.h"

#include <complex.h>

enum { WINDOW = AG_SOUND_WINDOW, BASS_END_HZ = 250, MID_END_HZ = 4000 };

static const double tau = 6.283185307179586;

void ag_sound_window(const AgSamples *sound, int channel, double time, float window[WINDOW]) {
    double first = round((time - sound->start) * sound->rate) - WINDOW;
    int from = channel == AG_ALL_CHANNELS ? 0 : channel;
    int count = channel == AG_ALL_CHANNELS ? sound->channels : 1;
    for (int i = 0; i < WINDOW; i++) {
        double at = first + i;
        window[i] = 0;
        if (!sound->samples || sound->channels < 1 || !(at >= 0 && at < (double)sound->length))
            continue;
        const float *frame = sound->samples + (size_t)at * (size_t)sound->channels;
        for (int j = from; j < from + count; j++)
            window[i] += isfinite(frame[j]) ? frame[j] / (float)count : 0;
    }
}

static void transform(const float *samples, int stride, int count, double complex *bins) {
    if (count == 1) {
        *bins = *samples;
        return;
    }
    int half = count / 2;
    transform(samples, stride * 2, half, bins);
    transform(samples + stride, stride * 2, half, bins + half);
    double complex step = cexp(-I * (tau / count));
    double complex turn = 1;
    for (int i = 0; i < half; i++, turn *= step) {
        double complex odd = turn * bins[half + i];
        bins[half + i] = bins[i] - odd;
        bins[i] += odd;
    }
}

void ag_spectrum(float window[WINDOW]) {
    double complex bins[WINDOW];
    for (int i = 0; i < WINDOW; i++)
        window[i] *= (float)(0.42 - 0.5 * cos(tau * i / WINDOW) + 0.08 * cos(2 * tau * i / WINDOW));
    transform(window, 1, WINDOW, bins);
    for (int i = 0; i < AG_SOUND_BINS; i++)
        window[i] = (float)(cabs(bins[i]) / WINDOW);
}

AgLoudness ag_loudness(AgSamples sound, double time) {
    /* By Parseval's theorem, the bins of a sine wave of amplitude 1 have this power: a quarter of
     * the window's mean square. */
    const double full_power = (0.42 * 0.42 + 0.5 * 0.5 / 2 + 0.08 * 0.08 / 2) / 4;
    double power[3] = {0};
    /* Channels add as powers, so that those in opposite phase do not cancel. */
    for (int channel = 0; channel < sound.channels; channel++) {
        float window[WINDOW];
        ag_sound_window(&sound, channel, time, window);
        ag_spectrum(window);
        for (int i = 0; i < AG_SOUND_BINS; i++) {
            double hertz = (double)i * sound.rate / WINDOW;
            power[(hertz >= BASS_END_HZ) + (hertz >= MID_END_HZ)] +=
                pow(window[i], 2) * (i ? 1 : 0.5) / (full_power * sound.channels);
        }
    }
    return (AgLoudness){(float)sqrt(power[0] + power[1] + power[2]), (float)sqrt(power[0]),
                        (float)sqrt(power[1]), (float)sqrt(power[2])};
}
