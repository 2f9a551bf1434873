#include "image/plane_rows.h"

#include "base/numbers.h"

#include <string.h>

/* Scratch rows. Chroma is kept for two rows of pixels, each as blue and then red less luma. */
enum { LUMA_ROW, ALPHA_ROW, CHROMA_ROWS, HALVED_ROW = CHROMA_ROWS + 4 };

typedef struct Conversion {
    const AgPlanes *planes;
    AgPlane plane[4];
    const AgImage *image;
} Conversion;

typedef struct Components {
    float *restrict luma, *restrict blue, *restrict red, *restrict alpha;
} Components;

static inline void separate(Components out, int i, int red, int green, int blue, int alpha,
                            AgColorMatrix matrix) {
    float luma = (float)red * matrix.red + (float)green * (1 - matrix.red - matrix.blue) +
                 (float)blue * matrix.blue;
    out.luma[i] = luma;
    out.blue[i] = (float)blue - luma;
    out.red[i] = (float)red - luma;
    out.alpha[i] = (float)alpha;
}

static void separate_bytes(Components out, const uint32_t *restrict pixels, AgColorMatrix matrix) {
    for (int i = 0; i < AG_BLOCK; i++)
        separate(out, i, pixels[i] & 255, pixels[i] >> 8 & 255, pixels[i] >> 16 & 255,
                 (int)(pixels[i] >> 24), matrix);
}

static void separate_words(Components out, const uint32_t *restrict halves, AgColorMatrix matrix) {
    for (int i = 0; i < AG_BLOCK; i++)
        separate(out, i, halves[2 * i] & 65535, (int)(halves[2 * i] >> 16),
                 halves[2 * i + 1] & 65535, (int)(halves[2 * i + 1] >> 16), matrix);
}

/* The values stay in the image's own codes. Each end of a row is repeated once. */
static void separate_row(float *const rows[4], const AgImage *image, int y, AgColorMatrix matrix) {
    size_t pixel = ag_format_size(image->format);
    const uint8_t *row = ag_image_row(image, ag_min(y, image->height - 1));
    uint32_t block[2 * AG_BLOCK] = {0};
    for (int x = 0; x < image->width; x += AG_BLOCK) {
        memcpy(block, row + pixel * (size_t)x, pixel * (size_t)ag_min(AG_BLOCK, image->width - x));
        Components out = {rows[0] + x, rows[1] + x, rows[2] + x, rows[3] + x};
        if (image->format == AG_FORMAT_SRGBA8)
            separate_bytes(out, block, matrix);
        else
            separate_words(out, block, matrix);
    }
    for (int i = 0; i < 4; i++) {
        rows[i][-1] = rows[i][0];
        rows[i][image->width] = rows[i][image->width - 1];
    }
}

static void round_to_bytes(uint8_t *restrict out, const float *restrict in, float scale,
                           float offset) {
    for (int i = 0; i < AG_BLOCK; i++)
        out[i] = (uint8_t)(int)(in[i] * scale + offset);
}

static void round_to_words(uint16_t *restrict out, const float *restrict in, float scale,
                           float offset) {
    for (int i = 0; i < AG_BLOCK; i++)
        out[i] = (uint16_t)(int)(in[i] * scale + offset);
}

static void store_row(const Conversion *conversion, int component, int y, const float *values) {
    const AgPlane *plane = &conversion->plane[component];
    AgColorMatrix matrix = conversion->planes->format.matrix;
    float span = (float[]){1, 2 * (1 - matrix.blue), 2 * (1 - matrix.red), 1}[component];
    float white = conversion->image->format == AG_FORMAT_SRGBA8 ? 255 : 65535;
    float scale = plane->range / span / white, offset = plane->zero + 0.5f;
    size_t size = conversion->planes->format.bits > 8 ? 2 : 1;
    uint8_t *row = plane->bytes + plane->stride * (size_t)y;
    for (int x = 0; x < plane->width; x += AG_BLOCK) {
        uint16_t block[AG_BLOCK];
        if (size == 1)
            round_to_bytes((uint8_t *)block, values + x, scale, offset);
        else
            round_to_words(block, values + x, scale, offset);
        memcpy(row + size * (size_t)x, block, size * (size_t)ag_min(AG_BLOCK, plane->width - x));
    }
}

static void mix_block(float *restrict upper, const float *restrict lower, float share) {
    for (int i = 0; i < AG_BLOCK; i++)
        upper[i] += (lower[i] - upper[i]) * share;
}

/* Three columns weigh 1, 2 and 1, which puts the sample on the even one. */
static void halve_block(float *restrict out, const float *restrict in) {
    for (int i = 0; i < AG_BLOCK / 2; i++)
        out[i] = (in[2 * i - 1] + in[2 * i + 1]) * 0.25f + in[2 * i] * 0.5f;
}

/* Stores the row's luma and alpha. Its chroma is left in the scratch rows from `chroma` on. */
static void convert_row(const Conversion *conversion, int y, int worker, int chroma) {
    const AgPlanes *planes = conversion->planes;
    float *rows[] = {
        ag_scratch_row(planes, worker, LUMA_ROW), ag_scratch_row(planes, worker, chroma),
        ag_scratch_row(planes, worker, chroma + 1), ag_scratch_row(planes, worker, ALPHA_ROW)};
    separate_row(rows, conversion->image, y, planes->format.matrix);
    for (int i = 0; i < 3 + planes->format.alpha; i++)
        if (!planes->format.shift_y || i == 0 || i == AG_ALPHA_PLANE)
            store_row(conversion, i, y, rows[i]);
}

static void convert_row_pair(const Conversion *conversion, int chroma_y, int worker) {
    const AgPlanes *planes = conversion->planes;
    const AgPlaneFormat *format = &planes->format;
    int field = format->interlaced ? chroma_y % 2 : 0, top = 2 * chroma_y - field;
    int bottom = top + 1 + format->interlaced;
    float share = !format->interlaced ? 0.5f : field ? 0.75f : 0.25f;
    convert_row(conversion, top, worker, CHROMA_ROWS);
    convert_row(conversion, ag_min(bottom, format->height - 1), worker, CHROMA_ROWS + 2);
    float *halved = ag_scratch_row(planes, worker, HALVED_ROW);
    for (int i = 0; i < 2; i++) {
        float *upper = ag_scratch_row(planes, worker, CHROMA_ROWS + i);
        const float *lower = ag_scratch_row(planes, worker, CHROMA_ROWS + 2 + i);
        for (int x = 0; x <= format->width; x += AG_BLOCK)
            mix_block(upper + x, lower + x, share);
        upper[-1] = upper[0];
        for (int x = 0; x < format->width; x += AG_BLOCK)
            halve_block(halved + x / 2, upper + x);
        store_row(conversion, 1 + i, chroma_y, halved);
    }
}

static void convert_rows(void *context, int top, int bottom, int worker) {
    const Conversion *conversion = context;
    bool halved = conversion->planes->format.shift_y;
    for (int y = top; y < bottom; y += halved ? 2 : 1)
        if (halved)
            convert_row_pair(conversion, y / 2, worker);
        else
            convert_row(conversion, y, worker, CHROMA_ROWS);
}

void ag_planes_from_image(const AgPlanes *planes, const AgImage *image) {
    Conversion conversion = {planes, .image = image};
    for (int i = 0; i < 3 + planes->format.alpha; i++)
        conversion.plane[i] = ag_plane(planes, i);
    ag_convert_bands(planes, &conversion, convert_rows);
}
