#include "image/pixel_aspect.h"

#include "base/numbers.h"
#include "image/load.h"
#include "image/pixels.h"

#include <string.h>

bool ag_needs_squaring(double aspect) {
    return aspect > 0 && isfinite(aspect) && fabs(aspect - 1) >= 0.01;
}

/* Pixel `index` along the side that is stretched, in row or column `line`. */
static AgImage pixel_at(const AgImage *image, bool across, int line, int index) {
    return ag_image_crop(image, (AgRect){across ? index : line, across ? line : index, 1, 1});
}

static void mix_pixels(const AgImage *to, const AgImage *first, const AgImage *second,
                       float share) {
    float a[4], b[4];
    AgImage mixture = {1, 1, AG_FORMAT_RGBA32F, a};
    ag_convert_pixels(&mixture, first);
    ag_convert_pixels(&(AgImage){1, 1, AG_FORMAT_RGBA32F, b}, second);
    for (int c = 0; c < 4; c++)
        a[c] = a[c] * (1 - share) + b[c] * share;
    ag_convert_pixels(to, &mixture);
}

static void stretch(const AgImage *to, const AgImage *from, bool across, bool blend) {
    int length = across ? from->width : from->height;
    double step = (double)length / (across ? to->width : to->height);
    for (int y = 0; y < to->height; y++)
        for (int x = 0; x < to->width; x++) {
            int line = across ? y : x, index = across ? x : y;
            double place = fmin(fmax((index + 0.5) * step - 0.5, 0), length - 1);
            int before = (int)(blend ? place : place + 0.5);
            AgImage out = pixel_at(to, across, line, index);
            AgImage first = pixel_at(from, across, line, before);
            if (blend && place > before) {
                AgImage second = pixel_at(from, across, line, before + 1);
                mix_pixels(&out, &first, &second, (float)(place - before));
            } else {
                memcpy(out.pixels, first.pixels, ag_format_size(to->format));
            }
        }
}

AgStatus ag_square_pixels(AgImage *image, double aspect, bool blend, const char *path,
                          AgError *error) {
    int64_t width = llround(fmin(image->width * fmax(aspect, 1), INT32_MAX));
    int64_t height = llround(fmin(image->height * fmax(1 / aspect, 1), INT32_MAX));
    AG_TRY(ag_check_source_size(path, width, height, error));
    AgImage square;
    AG_TRY(ag_image_create(&square, (int)width, (int)height, image->format, error));
    stretch(&square, image, aspect > 1, blend);
    ag_image_free(image);
    *image = square;
    return AG_OK;
}
