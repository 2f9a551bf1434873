#ifndef AG_POST_NEAREST_H
#define AG_POST_NEAREST_H

#include <afterglow/plan.h>

/* Like ag_plan_read, for an input that is not filtered. */
static inline void ag_plan_read_nearest(AgPlan *plan, const char *name, AgLayer layer,
                                        AgReach reach) {
    ag_plan_read(plan, name, layer, reach);
    ag_plan_sampling(plan, AG_FILTER_NEAREST, AG_WRAP_CLAMP, false);
}

#endif
