#include <afterglow/plan.h>

#include "tonemap.glsl.h"

/* The shader has these numbers too. */
static const AgChoice operators[] = {{"reinhard", 0}, {"aces", 1}, {"agx", 2}, {"neutral", 3}, {0}};

static const AgParam params[] = {
    {"operator", AG_TYPE_INT, "aces", .choices = operators,
     .meaning = "x/(1+x); Hill's ACES fit of x/0.6; Blender's AgX; or Khronos PBR Neutral"},
    {0},
};

static AgLayer plan_tonemap(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    AgLayer result = ag_plan_step(plan, (AgStep){.shader = &tonemap_glsl, .input = input});
    ag_plan_define_int(plan, "operator", ag_effect_get(effect, "operator").i);
    return result;
}

const AgEffectType ag_tonemap_effect = {
    .name = "tonemap",
    .summary = "Fits light of any brightness into what a display can show",
    .params = params,
    .plan = plan_tonemap,
};
