/* The last steps of a frame, which turn the chain's result into what the destination holds. */
#ifndef AG_POST_OUTPUT_H
#define AG_POST_OUTPUT_H

#include "post/graph.h"

typedef struct AgDestination {
    const AgRenderTarget *target; /* when tiling, a target like each tile's */
    AgContent content;
    int supersample; /* the plan is this many times the target's size; at least 1 */
    /* For a still with an effect that accumulates, the factor by which that effect's input is
     * supersampled. Otherwise 0. */
    int still_factor;
} AgDestination;

/* Plans the whole frame, and returns the layer that goes into the destination. */
AgLayer ag_plan_frame(AgPlan *plan, const AgDestination *destination);
/* The same, with this layer stretched over the picture in place of the result. */
AgLayer ag_plan_shown_pass(AgPlan *plan, AgLayer pass, const AgDestination *destination);

#endif
