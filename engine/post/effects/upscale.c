/* Enlarges with a kernel that is steered by the structure tensor, as in Takeda, Farsiu and
 * Milanfar, "Kernel Regression for Image Processing and Reconstruction" (2007). The tensor is found
 * at the small size, so the full size takes one pass. */
#include <afterglow/plan.h>

#include "upscale.glsl.h"
#include "upscale_edges.glsl.h"

static const AgParam params[] = {
    {"scale", AG_TYPE_FLOAT, "0.67", 0.1f, 1,
     "the share of the width and height at which the source and earlier effects are drawn; a "
     "smaller image keeps its own size"},
    {"sharpness", AG_TYPE_FLOAT, "0.5", 0, 1, "how much edges are steepened"},
    {0},
};

static float input_scale(const AgEffect *effect) {
    return ag_effect_get(effect, "scale").f[0];
}

static AgLayer plan_upscale(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    int width, height;
    ag_plan_layer_size(plan, input, &width, &height);
    if (width >= ag_plan_view(plan)->width && height >= ag_plan_view(plan)->height)
        return input;
    input = ag_plan_encode(plan, input, AG_ENCODING_LINEAR);
    AgLayer edges = ag_plan_step(
        plan, (AgStep){"edges", AG_KIND_GATHER, &upscale_edges_glsl, input, {1, 1}, .like = input});
    AgLayer result =
        ag_plan_step(plan, (AgStep){NULL, AG_KIND_GATHER, &upscale_glsl, input, {2, 2}});
    ag_plan_sampling(plan, AG_FILTER_NEAREST, AG_WRAP_CLAMP, false);
    ag_plan_read(plan, "edges", edges, (AgReach){0});
    ag_plan_set(plan, "sharpness", ag_effect_get(effect, "sharpness"));
    return result;
}

const AgEffectType ag_upscale_effect = {
    "upscale", "Enlarges a smaller drawing, keeping its edges smooth and sharp", params,
    .plan = plan_upscale, .input_scale = input_scale};
