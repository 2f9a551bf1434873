#include <afterglow/plan.h>

#include "dither.glsl.h"

enum { NOISE, BAYER };
static const AgChoice patterns[] = {{"noise", NOISE}, {"bayer", BAYER}, {0}};

static const AgParam params[] = {
    {"bits", AG_TYPE_INT, "8", 1, 12, "in each sRGB channel; match the output's to hide banding"},
    {"pattern", AG_TYPE_INT, "noise", .choices = patterns,
     .meaning = "an even scatter, or the 8 by 8 ordered matrix"},
    {0},
};

static AgLayer plan_dither(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    float top = (float)((1 << ag_effect_get(effect, "bits").i) - 1);
    AgLayer result =
        ag_plan_step(plan, (AgStep){.shader = &dither_glsl, .input = input, .discontinuous = true});
    ag_plan_set(plan, "top_level", ag_float(top));
    ag_plan_set(plan, "level_size", ag_float(1 / top));
    ag_plan_define(plan, "ordered", ag_effect_get(effect, "pattern").i == BAYER);
    return result;
}

const AgEffectType ag_dither_effect = {
    .name = "dither",
    .summary = "Hides banding with a fine pattern; put it last",
    .params = params,
    .plan = plan_dither,
};
