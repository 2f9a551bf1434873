#include "image/orientation.h"

#include "base/numbers.h"
#include "image/pixels.h"

#include <string.h>

enum { BAND = 16 };

/* Column by column within bands of rows, so that a quarter turn stays in the cache. */
static inline void gather(const AgImage *to, const char *from, ptrdiff_t across, ptrdiff_t down,
                          size_t pixel_size) {
    size_t row_size = ag_image_row_size(to);
    for (int top = 0; top < to->height; top += BAND)
        for (int x = 0; x < to->width; x++) {
            char *column = (char *)to->pixels + pixel_size * (size_t)x;
            for (int y = top; y < ag_min(top + BAND, to->height); y++)
                memcpy(column + row_size * (size_t)y, from + across * x + down * y, pixel_size);
        }
}

void ag_copy_upright(const AgImage *upright, const AgImage *image, int orientation) {
    /* Where in the stored image the upright one starts, and whether its rows are columns there. */
    bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    bool turned = orientation >= AG_FIRST_TURNED;
    ptrdiff_t pixel = (ptrdiff_t)ag_format_size(image->format), row = pixel * image->width;
    const char *start = (char *)ag_image_row(image, from_bottom ? image->height - 1 : 0) +
                        (from_right ? row - pixel : 0);
    ptrdiff_t x_step = from_right ? -pixel : pixel, y_step = from_bottom ? -row : row;
    ptrdiff_t across = turned ? y_step : x_step, down = turned ? x_step : y_step;
    if (pixel == 4)
        gather(upright, start, across, down, 4);
    else if (pixel == 8)
        gather(upright, start, across, down, 8);
    else
        gather(upright, start, across, down, (size_t)pixel);
}

AgStatus ag_make_upright(AgImage *image, int orientation, AgError *error) {
    if (orientation <= AG_UPRIGHT)
        return AG_OK;
    bool turned = orientation >= AG_FIRST_TURNED;
    AgImage upright;
    AG_TRY(ag_image_create(&upright, turned ? image->height : image->width,
                           turned ? image->width : image->height, image->format, error));
    ag_copy_upright(&upright, image, orientation);
    ag_image_free(image);
    *image = upright;
    return AG_OK;
}
