/* Orientations are numbered from 1 to 8, as in EXIF. */
#ifndef AG_IMAGE_ORIENTATION_H
#define AG_IMAGE_ORIENTATION_H

#include <afterglow/image.h>

enum {
    AG_UPRIGHT = 1,
    AG_MIRRORED = 2,
    AG_UPSIDE_DOWN = 4,
    AG_FIRST_TURNED = 5, /* from here on, rows are stored as columns; this one is a transpose */
    AG_LAST_ORIENTATION = 8,
};

/* Both images are packed, and `upright` has the shape that the other is to be shown in. */
void ag_copy_upright(const AgImage *upright, const AgImage *image, int orientation);
/* Replaces a loaded image with the upright one. On failure it is left as it was. */
AgStatus ag_make_upright(AgImage *image, int orientation, AgError *error);

#endif
