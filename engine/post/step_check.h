#ifndef AG_POST_STEP_CHECK_H
#define AG_POST_STEP_CHECK_H

#include "post/graph.h"

/* Finds the mistakes in a step's shader that a compiler would pass, or would blame on the engine's
 * code: a function of another kind of step, and a uniform that nothing sets. */
AgStatus ag_check_step_shader(const AgPlan *plan, AgLayer layer);

#endif
