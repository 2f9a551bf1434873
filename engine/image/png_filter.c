#include "image/png_filter.h"

#include <string.h>

enum { FILTER_NONE, FILTER_SUB, FILTER_UP, FILTER_AVERAGE, FILTER_PAETH };
enum { VECTOR = 16 };

size_t ag_png_row_size(AgPngLayout layout) {
    return 1 + layout.width * layout.sample_size * (layout.alpha ? 4 : 3);
}

static inline uint8_t distance(uint8_t a, uint8_t b) {
    uint8_t high = a > b ? a : b, low = a < b ? a : b;
    return (uint8_t)(high - low);
}

/* The Paeth predictor with no value wider than a byte and no branch, so that it vectorises. */
static inline uint8_t predict(uint8_t left, uint8_t above, uint8_t corner) {
    uint8_t to_left = distance(above, corner), to_above = distance(left, corner);
    /* With both on one side of it, the corner is the farthest. */
    uint8_t same_side = (uint8_t) ~((left < corner ? 255 : 0) ^ (above < corner ? 255 : 0));
    uint8_t to_corner = distance(to_left, to_above) | same_side;
    uint8_t nearer = to_left <= to_above ? left : above;
    uint8_t to_nearer = to_left < to_above ? to_left : to_above;
    return to_nearer <= to_corner ? nearer : corner;
}

static inline void subtract(uint8_t *restrict out, const uint8_t *restrict row,
                            const uint8_t *restrict above, size_t pixel_size, size_t count) {
    const uint8_t *left = row - pixel_size, *corner = above - pixel_size;
    for (size_t i = 0; i < count; i++)
        out[i] = (uint8_t)(row[i] - predict(left[i], above[i], corner[i]));
}

static void drop_alpha8(uint8_t *bytes, size_t width) {
#pragma GCC unroll 4
    for (size_t x = 1; x < width; x++)
        memmove(bytes + 3 * x, bytes + 4 * x, 4);
}

static void pack16(uint8_t *bytes, size_t width, size_t channels) {
    for (size_t x = 0; x < width; x++) {
        uint16_t samples[4];
        memcpy(samples, bytes + 8 * x, sizeof samples);
#pragma GCC unroll 4
        for (size_t c = 0; c < 4; c++) {
            bytes[2 * (channels * x + c)] = (uint8_t)(samples[c] >> 8);
            bytes[2 * (channels * x + c) + 1] = (uint8_t)samples[c];
        }
    }
}

/* Each byte is predicted only from the same byte of other pixels, so the filter can run on the
 * pixels as they lie in memory, and the bytes be rearranged afterwards. */
void ag_png_filter_row(AgPngLayout layout, uint8_t *out, const uint8_t *row, const uint8_t *above) {
    size_t pixel_size = 4 * layout.sample_size, size = layout.width * pixel_size, i = 0;
    *out++ = FILTER_PAETH;
    for (; i < pixel_size; i++)
        out[i] = (uint8_t)(row[i] - above[i]);
    for (; i + VECTOR <= size; i += VECTOR)
        subtract(out + i, row + i, above + i, pixel_size, VECTOR);
    subtract(out + i, row + i, above + i, pixel_size, size - i);
    if (layout.sample_size == 2)
        pack16(out, layout.width, layout.alpha ? 4 : 3);
    else if (!layout.alpha)
        drop_alpha8(out, layout.width);
}

/* Undoing a filter needs the pixel to the left, so only one pixel's channels can go at once. They
 * are held in the first four lanes. */
typedef int16_t Lanes __attribute__((vector_size(16)));
typedef uint8_t LaneBytes __attribute__((vector_size(8)));
typedef uint32_t LaneWords __attribute__((vector_size(8)));

static inline Lanes load_lanes(const uint8_t *bytes) {
    uint32_t word;
    memcpy(&word, bytes, 4);
    return __builtin_convertvector((LaneBytes)(LaneWords){word}, Lanes);
}

static inline Lanes choose(Lanes condition, Lanes yes, Lanes no) {
    return (condition & yes) | (~condition & no);
}

static inline Lanes magnitude(Lanes value) {
    return (value ^ value >> 15) - (value >> 15);
}

static inline Lanes predict_lanes(int filter, Lanes left, Lanes above, Lanes corner) {
    if (filter != FILTER_PAETH)
        return filter == FILTER_SUB       ? left
               : filter == FILTER_UP      ? above
               : filter == FILTER_AVERAGE ? (left + above) >> 1
                                          : (Lanes){0};
    Lanes to_left = magnitude(above - corner), to_above = magnitude(left - corner);
    Lanes to_corner = magnitude(left + (above - corner - corner));
    return choose((to_left > to_above) | (to_left > to_corner),
                  choose(to_above > to_corner, corner, above), left);
}

__attribute__((always_inline)) static inline void unfilter(int filter, AgPngLayout layout,
                                                           uint8_t *pixels, const uint8_t *in,
                                                           const uint8_t *row_above) {
    Lanes left = {0}, corner = {0}, opaque = {0, 0, 0, layout.alpha ? 0 : 255};
    for (size_t x = 0; x < layout.width; x++, in += layout.alpha ? 4 : 3) {
        Lanes above = load_lanes(row_above + 4 * x);
        left = (load_lanes(in) + predict_lanes(filter, left, above, corner)) & 255;
        corner = above;
        uint32_t word = ((LaneWords) __builtin_convertvector(left | opaque, LaneBytes))[0];
        memcpy(pixels + 4 * x, &word, 4);
    }
}

bool ag_png_unfilter_row(AgPngLayout layout, uint8_t *pixels, const uint8_t *stored,
                         const uint8_t *above) {
    /* Paeth is nearly every row of a photograph, and gets a loop with no branch in it. */
    if (*stored == FILTER_PAETH)
        unfilter(FILTER_PAETH, layout, pixels, stored + 1, above);
    else if (*stored < FILTER_PAETH)
        unfilter(*stored, layout, pixels, stored + 1, above);
    return *stored <= FILTER_PAETH;
}
