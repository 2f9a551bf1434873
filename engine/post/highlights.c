#include "post/highlights.h"

#include "highlights.glsl.h"
#include "highlights_down.glsl.h"

AgLayer ag_plan_level(AgPlan *plan, const char *label, const AgShader *shader, AgLayer input,
                      int level, float reach) {
    return ag_plan_step(plan, (AgStep){label,
                                       AG_KIND_GATHER,
                                       shader,
                                       input,
                                       {reach, reach},
                                       .scale_x = 1 << level,
                                       .scale_y = 1 << level});
}

void ag_plan_highlights(AgPlan *plan, AgLayer input, float threshold, int top, AgLayer *levels) {
    levels[1] = ag_plan_level(plan, "bright", &highlights_glsl, input, 1, AG_NEARBY);
    ag_plan_sampling(plan, AG_FILTER_NEAREST, AG_WRAP_CLAMP, false);
    ag_plan_set(plan, "threshold", ag_float(threshold));
    for (int level = 2; level <= top; level++) {
        levels[level] =
            ag_plan_level(plan, "down", &highlights_down_glsl, levels[level - 1], level, 1);
        ag_plan_define(plan, "is_first", level == 2);
    }
}
