/* The last steps of a frame, which turn the chain's result into what the destination holds. */
#ifndef AG_POST_OUTPUT_H
#define AG_POST_OUTPUT_H

#include "post/graph.h"

typedef struct AgDestination {
    const AgRenderTarget *target; /* or one like it, for each tile */
    AgContent content;
    int supersample; /* the plan's pixels each way for one of the target's; at least 1 */
    /* For a still with an effect that accumulates: its input's texels each way for one of the
     * plan's pixels. Otherwise 0. */
    int still_factor;
} AgDestination;

/* Plans the whole frame, and returns the layer that goes into the destination. */
AgLayer ag_plan_frame(AgPlan *plan, const AgDestination *destination);
/* The same, with this layer stretched over the picture in place of the result. */
AgLayer ag_plan_shown_pass(AgPlan *plan, AgLayer pass, const AgDestination *destination);

#endif
