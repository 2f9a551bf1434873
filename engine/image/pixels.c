#include "image/pixels.h"

#include "base/encoding.h"
#include "base/numbers.h"

#include <string.h>

static bool row_is_opaque(const void *row, int width, AgFormat format) {
    if (format == AG_FORMAT_RGBA32F) {
        for (int x = 0; x < width; x++)
            if (((const float *)row)[4 * x + 3] != 1)
                return false;
        return true;
    }
    /* Whole pixels are combined 16 bytes at a time, and alpha is picked out at the end. */
    size_t pixel_size = ag_format_size(format), size = pixel_size * (size_t)width, done = 0;
    const uint8_t *bytes = row;
    uint8_t all[16];
    memset(all, 255, sizeof all);
    for (; done + 16 <= size; done += 16)
        for (size_t i = 0; i < 16; i++)
            all[i] &= bytes[done + i];
    for (size_t i = 0; done + i < size; i++)
        all[i] &= bytes[done + i];
    return pixel_size == 4 ? (all[3] & all[7] & all[11] & all[15]) == 255
                           : (all[6] & all[7] & all[14] & all[15]) == 255;
}

bool ag_image_is_opaque(const AgImage *image) {
    AgFormat format = image->format;
    bool opaque = format == AG_FORMAT_SRGBA8 || format == AG_FORMAT_SRGBA16 ||
                  format == AG_FORMAT_RGBA8 || format == AG_FORMAT_RGBA32F;
    for (int y = 0; opaque && y < image->height; y++)
        opaque = row_is_opaque(ag_image_row(image, y), image->width, format);
    return opaque;
}

void ag_fill_unused_alpha(const AgImage *image) {
    uint8_t *bytes = image->pixels;
    size_t size = ag_image_row_size(image) * (size_t)image->height;
    for (size_t i = 3; i < size; i += 4)
        if (bytes[i])
            return;
    for (size_t i = 3; i < size; i += 4)
        bytes[i] = 255;
}

/* Reads a pixel as linear and premultiplied. */
static void load(float pixel[4], const void *row, int x, AgFormat format) {
    for (int c = 0; c < 4; c++)
        pixel[c] = format == AG_FORMAT_RGBA32F   ? ((const float *)row)[4 * x + c]
                   : format == AG_FORMAT_SRGBA16 ? (float)((const uint16_t *)row)[4 * x + c] / 65535
                                                 : (float)((const uint8_t *)row)[4 * x + c] / 255;
    if (format == AG_FORMAT_SRGBA8 || format == AG_FORMAT_SRGBA16)
        for (int c = 0; c < 3; c++)
            pixel[c] = ag_srgb_to_linear(pixel[c]) * pixel[3];
}

float ag_get_sample(const AgImage *image, size_t index) {
    if (image->format == AG_FORMAT_RGBA32F)
        return ((const float *)image->pixels)[index];
    if (image->format == AG_FORMAT_SRGBA16)
        return (float)((const uint16_t *)image->pixels)[index] / 65535;
    return (float)((const uint8_t *)image->pixels)[index] / 255;
}

void ag_set_sample(const AgImage *image, size_t index, float value) {
    float clamped = value > 0 ? (value < 1 ? value : 1) : 0;
    if (image->format == AG_FORMAT_RGBA32F)
        ((float *)image->pixels)[index] = value;
    else if (image->format == AG_FORMAT_SRGBA16)
        ((uint16_t *)image->pixels)[index] = (uint16_t)(clamped * 65535 + 0.5f);
    else
        ((uint8_t *)image->pixels)[index] = (uint8_t)(clamped * 255 + 0.5f);
}

static void scale_by_alpha(const AgImage *image, bool divide) {
    for (size_t i = 0; i < 4 * ag_pixel_count(image); i += 4) {
        float alpha = ag_get_sample(image, i + 3);
        if (alpha == 1 || (divide && alpha == 0))
            continue;
        for (size_t c = i; c < i + 3; c++) {
            float value = ag_get_sample(image, c);
            ag_set_sample(image, c, divide ? value / alpha : value * alpha);
        }
    }
}

void ag_premultiply(const AgImage *image) {
    scale_by_alpha(image, false);
}

void ag_unpremultiply(const AgImage *image) {
    scale_by_alpha(image, true);
}

static void store(void *row, int x, AgFormat format, const float pixel[4]) {
    if (format == AG_FORMAT_RGBA32F) {
        memcpy((float(*)[4])row + x, pixel, sizeof(float[4]));
        return;
    }
    float scale = pixel[3] > 0 ? 1 / fminf(pixel[3], 1) : 0, stored[4];
    AgColor straight = {pixel[0] * scale, pixel[1] * scale, pixel[2] * scale, pixel[3]};
    ag_encode_color(stored, straight, AG_ENCODING_SRGB, false);
    for (int c = 0; c < 4; c++) {
        if (format == AG_FORMAT_SRGBA16)
            ((uint16_t *)row)[4 * x + c] = (uint16_t)lrintf(stored[c] * 65535);
        else
            ((uint8_t *)row)[4 * x + c] = (uint8_t)lrintf(stored[c] * 255);
    }
}

void ag_convert_pixels(const AgImage *to, const AgImage *from) {
    for (int y = 0; y < from->height; y++) {
        const void *in = ag_image_row(from, y);
        void *out = ag_image_row(to, y);
        if (from->format == to->format) {
            memcpy(out, in, ag_image_row_size(from));
            continue;
        }
        if (from->format == AG_FORMAT_SRGBA16 && to->format == AG_FORMAT_SRGBA8) {
            for (int i = 0; i < 4 * from->width; i++)
                ((uint8_t *)out)[i] = (uint8_t)((((const uint16_t *)in)[i] + 128) / 257);
            continue;
        }
        for (int x = 0; x < from->width; x++) {
            float pixel[4];
            load(pixel, in, x, from->format);
            store(out, x, to->format, pixel);
        }
    }
}

void ag_flatten_pixels(const AgImage *to, const AgImage *from) {
    size_t size = ag_format_size(from->format);
    bool same_format = to->format == from->format;
    for (int y = 0; y < from->height; y++) {
        const uint8_t *in = ag_image_row(from, y);
        uint8_t *out = ag_image_row(to, y);
        if (same_format)
            memcpy(out, in, ag_image_row_size(from));
        if (same_format && row_is_opaque(in, from->width, from->format))
            continue;
        for (int x = 0; x < from->width; x++) {
            if (same_format && size == 4 && in[4 * x + 3] == 255)
                continue;
            float pixel[4];
            load(pixel, in, x, from->format);
            pixel[3] = 1;
            store(out, x, to->format, pixel);
        }
    }
}
