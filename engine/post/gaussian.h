#ifndef AG_POST_GAUSSIAN_H
#define AG_POST_GAUSSIAN_H

#include <afterglow/plan.h>

/* Like ag_plan_blur, with half the taps when sigma is under 2. The variance stays right, even for a
 * sigma far below a pixel, but an edge may be off by 3% of its contrast. */
AgLayer ag_plan_quick_blur(AgPlan *plan, AgLayer layer, float sigma);

#endif
