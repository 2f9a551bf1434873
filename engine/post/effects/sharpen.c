#include <afterglow/plan.h>

#include "post/gaussian.h"
#include "post/nearest.h"

#include "sharpen.glsl.h"

static const AgParam params[] = {
    {"amount", AG_TYPE_FLOAT, "0.8", 0, 5, "how much of the detail is added again"},
    {"radius", AG_TYPE_LENGTH, "0.06%", 0, 10,
     "the size of the detail: the sigma of the mask's blur"},
    {"limit", AG_TYPE_FLOAT, "0.3", 0, 1,
     "the most that a pixel's light changes, as a share of it; this holds back halos"},
    {0},
};

static AgLayer plan_sharpen(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    AgLayer blurred = ag_plan_quick_blur(plan, input, ag_plan_length(plan, effect, "radius"));
    /* With the blur as its input, this step shares the blur's last pass. */
    AgLayer result = ag_plan_step(plan, (AgStep){.shader = &sharpen_glsl, .input = blurred});
    ag_plan_read_nearest(plan, "original", input, (AgReach){0});
    ag_plan_set(plan, "amount", ag_effect_get(effect, "amount"));
    ag_plan_set(plan, "limit", ag_effect_get(effect, "limit"));
    return result;
}

const AgEffectType ag_sharpen_effect = {
    .name = "sharpen",
    .summary = "Strengthens fine detail, by an unsharp mask",
    .params = params,
    .plan = plan_sharpen,
};
