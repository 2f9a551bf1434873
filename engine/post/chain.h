#ifndef AG_POST_CHAIN_H
#define AG_POST_CHAIN_H

#include "post/graph.h"

/* Plans the source and then, if `with_effects`, the chain. Returns the last layer. */
AgLayer ag_plan_picture(AgPlan *plan, bool with_effects);

#endif
