/* Work on images in memory that the file formats share. */
#ifndef AG_IMAGE_PIXELS_H
#define AG_IMAGE_PIXELS_H

#include <afterglow/image.h>

/* Whether ag_image_create would accept these. */
AgStatus ag_check_image_size(int width, int height, AgFormat format, AgError *error);

/* The bytes of pixels in one row, whatever the stride. */
size_t ag_image_row_size(const AgImage *image);
size_t ag_pixel_count(const AgImage *image);
/* Up to `count` rows from row `y` on, sharing their pixels. */
AgImage ag_image_rows(const AgImage *image, int y, int count);

/* False for formats that have no alpha channel. */
bool ag_image_is_opaque(const AgImage *image);

/* The samples of a tightly packed image of four channels, counted from its start. Integers run from
 * 0 to 1, and no curve is applied. */
float ag_get_sample(const AgImage *image, size_t index);
void ag_set_sample(const AgImage *image, size_t index, float value);
/* These two work on the samples of such an image as they are, whatever their curve. */
void ag_premultiply(const AgImage *image);
void ag_unpremultiply(const AgImage *image);

/* Makes a packed SRGBA8 image opaque if its alpha is 0 everywhere, as padding would be. */
void ag_fill_unused_alpha(const AgImage *image);

/* Between images of one size, in any of SRGBA8, SRGBA16 and RGBA32F. RGBA8 is read as the plain
 * numbers 0 to 1. */
void ag_convert_pixels(const AgImage *to, const AgImage *from);

/* The same, but over black in linear light, as a window shows them. */
void ag_flatten_pixels(const AgImage *to, const AgImage *from);

#endif
