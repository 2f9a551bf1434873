#ifndef AG_POST_CHAIN_H
#define AG_POST_CHAIN_H

#include "post/graph.h"

/* The chain's first effect that `accumulates`, or NULL. */
const AgEffect *ag_accumulating_effect(const AgChain *chain);
/* Plans the source and then, if `with_effects`, the chain. Returns the last layer. */
AgLayer ag_plan_picture(AgPlan *plan, bool with_effects);

#endif
