/* The depth, normals and motion in a render's file, on their way to a picture. */
#ifndef AG_CAPTURE_PASSES_H
#define AG_CAPTURE_PASSES_H

#include <afterglow/sequence.h>

/* As ag_picture_set_passes, but reads only those that the picture's effects need at this view, and
 * the one that is `wanted`. Reading a pass takes as long as reading the picture. */
AgStatus ag_set_needed_passes(AgRenderer *renderer, AgPicture *picture, const AgView *view,
                              AgFootage *footage, AgContent wanted);

#endif
