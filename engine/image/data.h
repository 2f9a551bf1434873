/* Images whose numbers are data rather than colour. */
#ifndef AG_IMAGE_DATA_H
#define AG_IMAGE_DATA_H

#include <afterglow/image.h>

/* Replaces a tightly packed image, which holds a file's own numbers, with one in the format that
 * AgImageUse promises. On failure it is left as it was. */
AgStatus ag_adapt_to_use(AgImage *image, AgImageUse use, AgError *error);
/* From RGBA32F motion in pixels, with y up, to velocity as AgContent defines it. */
void ag_motion_to_velocity(const AgImage *image, int sign);

#endif
