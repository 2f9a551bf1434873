/* The stages of ag_plan_image. */
#ifndef AG_POST_RESAMPLE_H
#define AG_POST_RESAMPLE_H

#include "post/graph.h"

/* The texture as a layer that is filtered and clamped, whatever its own fields say. */
AgLayer ag_plan_plain_texture(AgPlan *plan, AgTexture texture);
/* The same texels, centred in the current view with their shape kept. */
AgLayer ag_plan_place(AgPlan *plan, AgLayer layer, AgFit fit);
/* A placed layer at the picture's size, and transparent where it does not reach. */
AgLayer ag_plan_resample(AgPlan *plan, AgLayer placed, bool nearest);

#endif
