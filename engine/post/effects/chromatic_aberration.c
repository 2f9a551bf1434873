#include <afterglow/plan.h>

#include "chromatic_aberration.glsl.h"

#include <math.h>

static const AgParam params[] = {
    {"amount", AG_TYPE_LENGTH, "0.4%", 0, 10, "how far red moves out, and blue in, at the corners"},
    {0},
};

static AgLayer plan_fringes(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    const AgView *view = ag_plan_view(plan);
    float half_width = (float)view->width / 2, half_height = (float)view->height / 2;
    float spread = ag_plan_length(plan, effect, "amount") / hypotf(half_width, half_height);
    AgLayer result =
        ag_plan_step(plan, (AgStep){
                               .kind = AG_KIND_GATHER,
                               .shader = &chromatic_aberration_glsl,
                               .input = input,
                               .reach = {spread * half_width + AG_NEARBY, spread * half_height},
                           });
    ag_plan_set(plan, "spread", ag_float(spread));
    return result;
}

const AgEffectType ag_chromatic_aberration_effect = {
    .name = "chromatic-aberration",
    .summary = "Fringes edges with colour away from the centre, as a simple lens does",
    .params = params,
    .plan = plan_fringes,
};
