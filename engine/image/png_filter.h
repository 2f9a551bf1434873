#ifndef AG_IMAGE_PNG_FILTER_H
#define AG_IMAGE_PNG_FILTER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct AgPngLayout {
    size_t width;
    size_t sample_size; /* 1 or 2 bytes */
    bool alpha;         /* whether the file keeps it */
} AgPngLayout;

/* In the file, with the byte that names its filter. */
size_t ag_png_row_size(AgPngLayout layout);
/* Turns an RGBA row into the file's. `out` needs room for the row with its alpha. */
void ag_png_filter_row(AgPngLayout layout, uint8_t *out, const uint8_t *row, const uint8_t *above);

enum { AG_PNG_BAND = 4 };

size_t ag_png_scratch_size(size_t width);
/* Undoes the filters of the next `count` rows as a file stores them, with 1 to 4 bytes to a pixel.
 * Only the last band may have fewer than AG_PNG_BAND rows. It may read three bytes past them.
 * `scratch` starts as zeros, and `restored` points into it: each pixel is the first bytes of a
 * word. False if a row has an unknown filter. */
bool ag_png_unfilter_band(const uint8_t *stored, int count, size_t width, size_t pixel_size,
                          uint32_t *scratch, const uint32_t *restored[AG_PNG_BAND]);

#endif
