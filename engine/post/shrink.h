/* What shrink.glsl does, on the CPU. A software driver takes five times as long over it, and does
 * it again on every frame of a still. */
#ifndef AG_POST_SHRINK_H
#define AG_POST_SHRINK_H

#include "post/graph.h"

/* Whether the placed layer is an image in memory that this reduces faster than the driver would. */
bool ag_can_shrink_in_memory(const AgPlan *plan, AgLayer placed);
/* Outside `shown`, which has the left, bottom, right and top, the result is transparent. */
AgLayer ag_shrink_in_memory(AgPlan *plan, AgLayer placed, const float shown[4]);

#endif
