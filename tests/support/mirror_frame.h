/* One frame that uses every kind of target and draw state: a shadow map, a cube, array and 3D
 * textures, shared depth, stencil, a clip plane, instances, a polygon offset and a viewport. */
#ifndef TESTS_SUPPORT_MIRROR_FRAME_H
#define TESTS_SUPPORT_MIRROR_FRAME_H

#include "support/gl.h"

/* Every call uses the same ids, so only a renderer's first builds anything. */
AgStatus draw_mirror_frame(const AgRenderTarget *target);

#endif
