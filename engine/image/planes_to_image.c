#include "image/plane_rows.h"

#include "base/numbers.h"
#include "image/pixels.h"

#include <string.h>

/* Scratch rows 0 to 3 hold the components. */
enum { SPARE_ROW = 4 };

typedef struct Conversion {
    const AgPlanes *planes;
    AgPlane plane[4];
    const AgLight *light;
    const AgImage *image;
} Conversion;

/* Two rows of codes become values by these three factors. */
typedef struct Mix {
    float upper, lower, offset;
} Mix;

static void scale_bytes(float *restrict out, const uint8_t *restrict in, Mix mix) {
    for (int i = 0; i < AG_BLOCK; i++)
        out[i] = (float)in[i] * mix.upper + mix.offset;
}

static void mix_bytes(float *restrict out, const uint8_t *restrict upper,
                      const uint8_t *restrict lower, Mix mix) {
    for (int i = 0; i < AG_BLOCK; i++)
        out[i] = (float)upper[i] * mix.upper + (float)lower[i] * mix.lower + mix.offset;
}

static void mix_words(float *restrict out, const uint16_t *restrict upper,
                      const uint16_t *restrict lower, Mix mix) {
    for (int i = 0; i < AG_BLOCK; i++)
        out[i] = (float)upper[i] * mix.upper + (float)lower[i] * mix.lower + mix.offset;
}

/* The values of a plane, `share` of the way from one of its rows to another. */
static void read_row(float *out, const AgPlane *plane, bool words, int upper_row, int lower_row,
                     float share) {
    const uint8_t *upper = plane->bytes + plane->stride * (size_t)upper_row;
    const uint8_t *lower = plane->bytes + plane->stride * (size_t)lower_row;
    const uint16_t *upper_words = (const void *)upper, *lower_words = (const void *)lower;
    Mix mix = {(1 - share) / plane->range, share / plane->range, -plane->zero / plane->range};
    if (plane->step > 1) {
        for (int x = 0; x < plane->width; x++)
            out[x] =
                (float)(words ? upper_words[x * plane->step] : upper[x * plane->step]) * mix.upper +
                mix.offset;
        return;
    }
    for (int x = 0; x < plane->width; x += AG_BLOCK)
        if (words)
            mix_words(out + x, upper_words + x, lower_words + x, mix);
        else if (share > 0)
            mix_bytes(out + x, upper + x, lower + x, mix);
        else
            scale_bytes(out + x, upper + x, mix);
}

static void repeat_ends(float *row, int count) {
    row[-1] = row[0];
    row[count] = row[count - 1];
}

/* Pixel x takes the value at `first + x * step` of a row, between its samples. That must be less
 * than one sample past either end. */
static void stretch_row(float *restrict out, int width, float *restrict in, int count, float first,
                        float step) {
    repeat_ends(in, count);
    for (int x = 0; x < width; x++) {
        float at = first + 1 + (float)x * step;
        int right = (int)at;
        out[x] = in[right - 1] + (in[right] - in[right - 1]) * (at - (float)right);
    }
}

/* The same for the usual step of a half. */
static void double_block(float *restrict out, const float *restrict in, float site) {
    float before = site / 2, after = (1 - site) / 2;
    for (int i = 0; i < AG_BLOCK / 2; i++) {
        out[2 * i] = in[i] + (in[i - 1] - in[i]) * before;
        out[2 * i + 1] = in[i] + (in[i + 1] - in[i]) * after;
    }
}

static void read_chroma_row(float *out, const AgPlaneFormat *format, const AgPlane *plane, int y) {
    int fields = format->interlaced && format->shift_y == 1 && plane->height > 1 ? 2 : 1;
    int field = y % fields, last = (plane->height - 1 - field) / fields, row_in_field = y / fields;
    float site = fields == 1 ? format->site_y : field ? 0.75f : 0.25f;
    float rows = (float)(1 << format->shift_y);
    float at = fmaxf(((float)row_in_field - site * (rows - 1)) / rows, 0);
    int upper = ag_min((int)at, last), lower = ag_min(upper + 1, last);
    read_row(out, plane, format->bits > 8, upper * fields + field, lower * fields + field,
             at - floorf(at));
}

static void read_chroma(float *out, float *spare, const AgPlaneFormat *format, const AgPlane *plane,
                        int y) {
    read_chroma_row(format->shift_x ? spare : out, format, plane, y);
    if (format->shift_x > 1) {
        float step = 1 / (float)(1 << format->shift_x);
        stretch_row(out, format->width, spare, plane->width, format->site_x * (step - 1), step);
    } else if (format->shift_x) {
        repeat_ends(spare, plane->width);
        for (int x = 0; x < format->width; x += AG_BLOCK)
            double_block(out + x, spare + x / 2, format->site_x);
    }
}

/* What the two chroma components add to luma, for each of red, green and blue. */
typedef struct ToRgb {
    float first[3], second[3];
} ToRgb;

static ToRgb to_rgb(AgColorMatrix matrix) {
    if (matrix.kind == AG_MATRIX_YCGCO)
        return (ToRgb){{-1, 1, -1}, {1, 0, -1}};
    float red = 2 * (1 - matrix.red), blue = 2 * (1 - matrix.blue);
    float green = 1 - matrix.red - matrix.blue;
    return (ToRgb){{0, -blue * matrix.blue / green, blue}, {red, -red * matrix.red / green, 0}};
}

static void matrix_block(float *restrict red, float *restrict green, float *restrict blue,
                         ToRgb by) {
    for (int i = 0; i < AG_BLOCK; i++) {
        float luma = red[i], first = green[i], second = blue[i];
        red[i] = luma + first * by.first[0] + second * by.second[0];
        green[i] = luma + first * by.first[1] + second * by.second[1];
        blue[i] = luma + first * by.first[2] + second * by.second[2];
    }
}

static void read_rgb(const Conversion *conversion, float *const rgba[4], float *spare, int y) {
    const AgPlaneFormat *format = &conversion->planes->format;
    bool identity = format->matrix.kind == AG_MATRIX_NONE, words = format->bits > 8;
    for (int c = 0; c < 3; c++) {
        int component = format->order == AG_PLANES_GREY                 ? 0
                        : identity && format->order != AG_PLANES_PACKED ? (c + 2) % 3
                                                                        : c;
        if (component == 0)
            read_row(rgba[c], &conversion->plane[0], words, y, y, 0);
        else
            read_chroma(rgba[c], spare, format, &conversion->plane[component], y);
    }
    if (format->alpha)
        read_row(rgba[3], &conversion->plane[AG_ALPHA_PLANE], words, y, y, 0);
    if (identity)
        return;
    ToRgb by = to_rgb(format->matrix);
    for (int x = 0; x < format->width; x += AG_BLOCK)
        matrix_block(rgba[0] + x, rgba[1] + x, rgba[2] + x, by);
}

/* Clamping the integer lets the compiler use the processor's own minimum and maximum. */
static inline uint32_t byte_of(float value) {
    int16_t code = (int16_t)(int)(value * 255 + 0.5f);
    code = (int16_t)(code < 0 ? 0 : code);
    return (uint16_t)(code > 255 ? 255 : code);
}

static inline uint32_t word_of(float value) {
    int code = (int)(value * 65535 + 0.5f);
    code = code < 0 ? 0 : code;
    return (uint32_t)(code > 65535 ? 65535 : code);
}

typedef struct Channels {
    const float *restrict red, *restrict green, *restrict blue, *restrict alpha;
} Channels;

static void pack_bytes(uint16_t *restrict out, Channels in) {
    for (int i = 0; i < AG_BLOCK; i++) {
        out[2 * i] = (uint16_t)(byte_of(in.red[i]) | byte_of(in.green[i]) << 8);
        out[2 * i + 1] = (uint16_t)(byte_of(in.blue[i]) | byte_of(in.alpha[i]) << 8);
    }
}

static void pack_words(uint32_t *restrict out, Channels in) {
    for (int i = 0; i < AG_BLOCK; i++) {
        out[2 * i] = word_of(in.red[i]) | word_of(in.green[i]) << 16;
        out[2 * i + 1] = word_of(in.blue[i]) | word_of(in.alpha[i]) << 16;
    }
}

static void write_row(const AgImage *image, int y, float *const rgba[4]) {
    size_t pixel = ag_format_size(image->format);
    uint8_t *row = ag_image_row(image, y);
    for (int x = 0; x < image->width; x += AG_BLOCK) {
        Channels in = {rgba[0] + x, rgba[1] + x, rgba[2] + x, rgba[3] + x};
        union {
            uint16_t bytes[2 * AG_BLOCK];
            uint32_t words[2 * AG_BLOCK];
        } block;
        if (image->format == AG_FORMAT_SRGBA8)
            pack_bytes(block.bytes, in);
        else
            pack_words(block.words, in);
        memcpy(row + pixel * (size_t)x, &block, pixel * (size_t)ag_min(AG_BLOCK, image->width - x));
    }
}

static void convert_rows(void *context, int top, int bottom, int worker) {
    const Conversion *conversion = context;
    const AgPlanes *planes = conversion->planes;
    int stored = planes->format.width, width = conversion->image->width;
    float *rgba[4], *spare = ag_scratch_row(planes, worker, SPARE_ROW);
    for (int c = 0; c < 4; c++)
        rgba[c] = ag_scratch_row(planes, worker, c);
    for (int x = 0; x < width; x++)
        rgba[3][x] = 1;
    for (int y = top; y < bottom; y++) {
        read_rgb(conversion, rgba, spare, y);
        if (conversion->light)
            ag_light_to_srgb(conversion->light, rgba, stored);
        for (int c = 0; width != stored && c < 3 + planes->format.alpha; c++) {
            float step = (float)stored / (float)width;
            memcpy(spare, rgba[c], sizeof(float) * (size_t)stored);
            stretch_row(rgba[c], width, spare, stored, (step - 1) / 2, step);
        }
        write_row(conversion->image, y, rgba);
    }
}

void ag_planes_to_image(const AgPlanes *planes, const AgLight *light, const AgImage *image) {
    const AgPlaneFormat *format = &planes->format;
    size_t row_size = ag_image_row_size(image);
    if (format->order == AG_PLANES_PACKED && format->alpha && !light &&
        format->width == image->width && planes->size == row_size * (size_t)image->height) {
        for (int y = 0; y < image->height; y++)
            memcpy(ag_image_row(image, y), planes->bytes + row_size * (size_t)y, row_size);
        return;
    }
    Conversion conversion = {planes, .light = light, .image = image};
    for (int i = 0; i < (format->order == AG_PLANES_GREY ? 1 : 3 + format->alpha); i++)
        conversion.plane[i] = ag_plane(planes, i);
    ag_convert_bands(planes, &conversion, convert_rows);
}
