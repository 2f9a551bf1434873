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

/* Undoes a stored row of 8-bit RGB or RGBA, which starts with its filter's number, into RGBA
 * pixels. It may read one byte past the row. False if there is no such filter. */
bool ag_png_unfilter_row(AgPngLayout layout, uint8_t *pixels, const uint8_t *stored,
                         const uint8_t *above);

#endif
