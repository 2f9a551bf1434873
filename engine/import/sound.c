#include "import/sound.h"

#include "base/numbers.h"
#include "scene/spectrum.h"

enum { WINDOW = AG_SOUND_WINDOW, BINS = AG_SOUND_BINS, WAVE = 1024, SHADERTOY_WIDTH = 512 };
enum { MAX_ROWS = 16 };

/* The first BINS values become levels as the Web Audio API gives them, with -100 dB as 0 and -30 dB
 * as 1. */
static void analyse(float window[WINDOW]) {
    ag_spectrum(window);
    for (int i = 0; i < BINS; i++)
        window[i] = (float)((20 * log10(fmax(window[i], 1e-5)) + 100) / 70);
}

/* Each column shows the strongest of the values that it spans. */
static void draw_row(const AgImage *image, int row, const float *values, int count, float scale,
                     float offset) {
    float *pixel = ag_image_row(image, image->height - 1 - row);
    for (int x = 0; x < image->width; x++, pixel += 4) {
        float strongest = 0;
        for (int i = x * count / image->width; i < (x + 1) * count / image->width; i++)
            strongest = fabsf(values[i]) > fabsf(strongest) ? values[i] : strongest;
        pixel[0] = pixel[1] = pixel[2] = fminf(fmaxf(strongest * scale + offset, 0), 1);
        pixel[3] = 1;
    }
}

static void draw_for_shadertoy(const AgImage *image, const AgSamples *sound, double time) {
    float window[WINDOW];
    ag_sound_window(sound, AG_ALL_CHANNELS, time, window);
    draw_row(image, 1, window + WINDOW - SHADERTOY_WIDTH, SHADERTOY_WIDTH, 0.5f, 0.5f);
    analyse(window);
    draw_row(image, 0, window, SHADERTOY_WIDTH, 1, 0);
}

static void draw_for_isf(const AgImage *image, bool spectrum, const AgSamples *sound, double time) {
    float window[WINDOW];
    for (int row = 0; row < image->height; row++) {
        ag_sound_window(sound, row, time, window);
        if (spectrum) {
            analyse(window);
            draw_row(image, row, window, BINS, 1, 0);
        } else {
            draw_row(image, row, window + WINDOW - WAVE, WAVE, 0.5f, 0.5f);
        }
    }
}

static bool resize(AgTexture *texture, int width, int height) {
    if (!texture->id) {
        *texture = ag_texture(0, 0, AG_FORMAT_RGBA32F);
        texture->label = "sound";
        texture->encoding = AG_ENCODING_SRGB;
    }
    if (texture->image.pixels && texture->image.height == height)
        return true;
    ag_image_free(&texture->image);
    return ag_image_create(&texture->image, width, height, AG_FORMAT_RGBA32F, NULL) == AG_OK;
}

bool ag_draw_sound(AgSoundImage *image, const AgSamples *sound, uint64_t version, double time) {
    if (image->texture.image.pixels && image->version == version &&
        (image->time == time || !sound->samples))
        return true;
    bool shadertoy = image->form == AG_SOUND_SHADERTOY;
    int columns = image->columns > 0 ? ag_min(image->columns, WAVE) : WAVE;
    int rows = ag_min(ag_max(sound->channels, 1), MAX_ROWS);
    if (!resize(&image->texture, shadertoy ? SHADERTOY_WIDTH : columns, shadertoy ? 2 : rows))
        return false;
    if (shadertoy)
        draw_for_shadertoy(&image->texture.image, sound, time);
    else
        draw_for_isf(&image->texture.image, image->form == AG_SOUND_SPECTRUM, sound, time);
    ag_texture_changed(&image->texture);
    image->version = version;
    image->time = time;
    return true;
}
