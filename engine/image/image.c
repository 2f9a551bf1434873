#include <afterglow/image.h>

#include "base/fail.h"
#include "base/numbers.h"
#include "image/pixels.h"

#include <stdlib.h>

AgStatus ag_check_image_size(int width, int height, AgFormat format, AgError *error) {
    if (width < 1 || height < 1 || !ag_format_size(format))
        return AG_FAIL(error, AG_ERROR_INVALID, "an image cannot be %dx%d in format %s", width,
                       height, ag_format_name(format));
    if (width > AG_MAX_IMAGE_SIDE || height > AG_MAX_IMAGE_SIDE)
        return AG_FAIL(error, AG_ERROR_LIMIT,
                       "an image of %dx%d is past the limit of %d pixels a side", width, height,
                       AG_MAX_IMAGE_SIDE);
    return AG_OK;
}

AgStatus ag_image_create(AgImage *image, int width, int height, AgFormat format, AgError *error) {
    *image = (AgImage){0};
    AG_TRY(ag_check_image_size(width, height, format, error));
    void *pixels = calloc((size_t)width * (size_t)height, ag_format_size(format));
    if (!pixels)
        return AG_OUT_OF_MEMORY(error);
    *image = (AgImage){.width = width, .height = height, .format = format, .pixels = pixels};
    return AG_OK;
}

void ag_image_free(AgImage *image) {
    free(image->pixels);
    *image = (AgImage){0};
}

size_t ag_image_row_size(const AgImage *image) {
    return ag_format_size(image->format) * (size_t)image->width;
}

size_t ag_pixel_count(const AgImage *image) {
    return (size_t)image->width * (size_t)image->height;
}

static ptrdiff_t stride_of(const AgImage *image) {
    return image->stride ? image->stride : (ptrdiff_t)ag_image_row_size(image);
}

void *ag_image_row(const AgImage *image, int y) {
    return (char *)image->pixels + stride_of(image) * y;
}

AgImage ag_image_crop(const AgImage *image, AgRect rect) {
    char *corner =
        (char *)ag_image_row(image, rect.y) + ag_format_size(image->format) * (size_t)rect.x;
    return (AgImage){rect.width, rect.height, image->format, corner, stride_of(image)};
}

AgImage ag_image_rows(const AgImage *image, int y, int count) {
    return ag_image_crop(image, (AgRect){0, y, image->width, ag_min(count, image->height - y)});
}
