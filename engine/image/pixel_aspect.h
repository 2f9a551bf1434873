/* Pictures whose pixels are not square. `aspect` is a pixel's width over its height. */
#ifndef AG_IMAGE_PIXEL_ASPECT_H
#define AG_IMAGE_PIXEL_ASPECT_H

#include <afterglow/image.h>

bool ag_needs_squaring(double aspect);
/* Replaces a loaded image with one that is stretched along one side, so that no detail is lost.
 * Unless `blend` is set, each new pixel is a copy of the nearest. `path` is for messages. */
AgStatus ag_square_pixels(AgImage *image, double aspect, bool blend, const char *path,
                          AgError *error);

#endif
