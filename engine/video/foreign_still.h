/* What ffmpeg overlooks in the stills that it reads. */
#ifndef AG_VIDEO_FOREIGN_STILL_H
#define AG_VIDEO_FOREIGN_STILL_H

#include <afterglow/image.h>

/* Brings an image that ffmpeg read from a Photoshop or JPEG 2000 file into sRGB by the file's
 * profile, if it is wanted as colour. Refuses a Photoshop file whose flattened picture is blank. */
AgStatus ag_finish_foreign_still(const AgImage *image, const char *path, AgImageUse use,
                                 AgError *error);

#endif
