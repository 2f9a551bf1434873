/* Meters the picture in stops, eases toward that level, and scales the light. All of it stays on
 * the GPU. The meter takes the mean twice: the second time, what lies far from the first mean
 * counts for little, so that neither the sun nor a dark border sets the exposure. */
#include <afterglow/plan.h>

#include "post/nearest.h"

#include "auto_exposure.glsl.h"
#include "auto_exposure_adapt.glsl.h"
#include "auto_exposure_meter.glsl.h"
#include "auto_exposure_trim.glsl.h"

#include <math.h>

enum { CELLS = 64, TAPS = 3 }; /* each way: in the picture, and in a cell */

static const AgParam params[] = {
    {"stops", AG_TYPE_FLOAT, "0", -20, 20, "the target brightness, in stops above middle grey"},
    {"range", AG_TYPE_VEC2, "-12,12", -20, 20, "the lowest and highest correction, in stops"},
    {"half_life", AG_TYPE_FLOAT, "0.25", 0, 3600, "seconds to adapt halfway to a brighter picture"},
    {"dark_half_life", AG_TYPE_FLOAT, "0.6", 0, 3600, "the same for a darker picture"},
    {0},
};

/* One texel: the weighted sum of the levels in red, and the sum of the weights in green. */
static AgLayer plan_meter(AgPlan *plan, AgLayer input) {
    AgStep step = {"meter", .shader = &auto_exposure_meter_glsl, .width = CELLS, .height = CELLS,
                   .format = AG_FORMAT_RGBA32F};
    AgLayer cells = ag_plan_step(plan, step);
    ag_plan_read(plan, "picture", input, (AgReach){AG_NEARBY, AG_NEARBY});
    ag_plan_set(plan, "taps", ag_int(TAPS));
    ag_plan_set(plan, "spacing", ag_float(1.0f / (CELLS * TAPS)));
    AgLayer mean = ag_plan_reduce(plan, cells, AG_REDUCE_MEAN);

    step.label = "trim";
    step.shader = &auto_exposure_trim_glsl;
    step.input = cells;
    AgLayer trimmed = ag_plan_step(plan, step);
    ag_plan_read_nearest(plan, "mean", mean, (AgReach){AG_ANYWHERE, AG_ANYWHERE});
    return ag_plan_reduce(plan, trimmed, AG_REDUCE_MEAN);
}

static float share_left(const AgEffect *effect, const char *key, float seconds) {
    float half_life = ag_effect_get(effect, key).f[0];
    return half_life > 0 ? exp2f(-seconds / half_life) : 0;
}

static AgLayer plan_auto_exposure(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    AgLayer metered = plan_meter(plan, input);
    AgStep step = {"adapt", .shader = &auto_exposure_adapt_glsl, .width = 1, .height = 1};
    AgLayer before = ag_plan_history(plan, 0, step);
    float seconds = (float)ag_plan_history_age(plan, 0);
    AgValue range = ag_effect_get(effect, "range");

    AgLayer adapted = ag_plan_step(plan, step);
    ag_plan_read_nearest(plan, "metered", metered, (AgReach){AG_ANYWHERE, AG_ANYWHERE});
    ag_plan_read_nearest(plan, "before", before, (AgReach){AG_ANYWHERE, AG_ANYWHERE});
    ag_plan_set(plan, "range",
                ag_vec2(fminf(range.f[0], range.f[1]), fmaxf(range.f[0], range.f[1])));
    ag_plan_set(plan, "shares_left",
                ag_vec2(share_left(effect, "half_life", seconds),
                        share_left(effect, "dark_half_life", seconds)));
    ag_plan_set(plan, "compensation", ag_effect_get(effect, "stops"));
    ag_plan_keep(plan, 0);

    AgLayer result = ag_plan_step(plan, (AgStep){.shader = &auto_exposure_glsl, .input = input});
    ag_plan_read_nearest(plan, "adapted", adapted, (AgReach){AG_ANYWHERE, AG_ANYWHERE});
    return result;
}

const AgEffectType ag_auto_exposure_effect = {
    .name = "auto-exposure",
    .summary = "Brings the picture to middle grey over time, as an eye adapts",
    .params = params,
    .plan = plan_auto_exposure,
};
