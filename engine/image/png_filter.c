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

/* Undoing a filter needs the pixels to the left and above. So four rows go at once, each a pixel
 * behind the one above it, and a vector holds one pixel of each. */
typedef uint32_t Pixels __attribute__((vector_size(VECTOR)));
typedef union Lanes {
    Pixels pixels;
    uint8_t bytes[VECTOR];
} Lanes;

enum { LEAD = AG_PNG_BAND - 1 }; /* pixels by which the first row is ahead of the last */

static size_t padded_width(size_t width) {
    return LEAD + width + LEAD + AG_PNG_BAND;
}

size_t ag_png_scratch_size(size_t width) {
    return (1 + AG_PNG_BAND) * padded_width(width) * sizeof(uint32_t);
}

static inline void transpose(Pixels p[4]) {
    Pixels a = {p[0][0], p[1][0], p[0][1], p[1][1]}, b = {p[0][2], p[1][2], p[0][3], p[1][3]};
    Pixels c = {p[2][0], p[3][0], p[2][1], p[3][1]}, d = {p[2][2], p[3][2], p[2][3], p[3][3]};
    p[0] = (Pixels){a[0], a[1], c[0], c[1]};
    p[1] = (Pixels){a[2], a[3], c[2], c[3]};
    p[2] = (Pixels){b[0], b[1], d[0], d[1]};
    p[3] = (Pixels){b[2], b[3], d[2], d[3]};
}

/* `uses` has all bits set in the lanes of the rows that have each filter. */
static inline Lanes restore(Lanes stored, Lanes left, Lanes above, Lanes corner,
                            const Lanes *uses) {
    Lanes result;
    for (int i = 0; i < VECTOR; i++) {
        uint8_t a = left.bytes[i], b = above.bytes[i];
        uint8_t mean = (uint8_t)((uint8_t)((a + b + 1) >> 1) - ((a ^ b) & 1));
        uint8_t plain = (a & uses[FILTER_SUB].bytes[i]) | (b & uses[FILTER_UP].bytes[i]) |
                        (mean & uses[FILTER_AVERAGE].bytes[i]);
        result.bytes[i] = (uint8_t)(stored.bytes[i] + plain +
                                    (predict(a, b, corner.bytes[i]) & uses[FILTER_PAETH].bytes[i]));
    }
    return result;
}

/* Row 0 is done already. Each has zeros before it. */
__attribute__((always_inline)) static inline void
restore_band(uint32_t *const rows[1 + AG_PNG_BAND], size_t width, const Lanes *uses) {
    Lanes left = {{0}}, corner = {{0}};
    for (size_t x = 0; x < width + LEAD; x += AG_PNG_BAND) {
        Pixels block[AG_PNG_BAND];
#pragma GCC unroll 4
        for (int r = 0; r < AG_PNG_BAND; r++)
            memcpy(&block[r], rows[1 + r] + x - r, VECTOR);
        transpose(block);
#pragma GCC unroll 4
        for (size_t i = 0; i < AG_PNG_BAND; i++) {
            Lanes above = {__builtin_shufflevector(left.pixels, (Pixels){0}, 4, 0, 1, 2) |
                           (Pixels){rows[0][x + i]}};
            left = restore((Lanes){block[i]}, left, above, corner, uses);
            corner = above;
            block[i] = left.pixels;
        }
        transpose(block);
#pragma GCC unroll 4
        for (int r = 0; r < AG_PNG_BAND; r++)
            memcpy(rows[1 + r] + x - r, &block[r], VECTOR);
    }
}

bool ag_png_unfilter_band(const uint8_t *stored, int count, size_t width, size_t pixel_size,
                          uint32_t *scratch, const uint32_t *restored[AG_PNG_BAND]) {
    uint32_t *rows[1 + AG_PNG_BAND];
    for (size_t r = 0; r <= AG_PNG_BAND; r++)
        rows[r] = scratch + r * padded_width(width) + LEAD;
    memcpy(rows[0], rows[AG_PNG_BAND], width * sizeof(uint32_t));
    Lanes uses[FILTER_PAETH + 1] = {{{0}}};
    for (int r = 0; r < count; r++) {
        int filter = *stored++;
        if (filter > FILTER_PAETH)
            return false;
        uses[filter].pixels[r] = UINT32_MAX;
        uint32_t *row = rows[1 + r];
#pragma GCC unroll 4
        for (size_t x = 0; x < width; x++, stored += pixel_size)
            memcpy(row + x, stored, sizeof *row);
        restored[r] = row;
    }
    /* Palettes mostly have no filter, and photographs Paeth, which gets a loop of its own. */
    static const Lanes only_paeth[] = {[FILTER_PAETH] = {{~0U, ~0U, ~0U, ~0U}}};
    const Lanes *all = &only_paeth[FILTER_PAETH];
    if (memcmp(uses[FILTER_PAETH].bytes, all->bytes, VECTOR) == 0)
        restore_band(rows, width, only_paeth);
    else if (memcmp(uses[FILTER_NONE].bytes, all->bytes, VECTOR) != 0)
        restore_band(rows, width, uses);
    return true;
}
