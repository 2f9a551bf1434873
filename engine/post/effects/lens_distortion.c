#include <afterglow/plan.h>

#include "lens_distortion.glsl.h"

#include <math.h>

static const AgParam params[] = {
    /* Below -1/3, the corners would fold over. */
    {"amount", AG_TYPE_FLOAT, "0.2", -0.3f, 1, "above 0 is a barrel, and below it a pincushion"},
    {0},
};

/* The point at radius r, which is 1 at the corners, shows radius r (1 + k r^2) / zoom. */
static float displacement(float r, float k, float zoom) {
    return fabsf(r * (1 + k * r * r) / zoom - r);
}

static AgLayer plan_distortion(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    const AgView *view = ag_plan_view(plan);
    float width = (float)view->width, height = (float)view->height;
    float diagonal = hypotf(width, height), k = ag_effect_get(effect, "amount").f[0];
    /* Zoom until the frame is just filled: a barrel's corners stay put, or a pincushion's sides. */
    float still = k > 0 ? 1 : fminf(width, height) / diagonal;
    float zoom = 1 + k * still * still;
    float farthest = fmaxf(displacement(still / sqrtf(3), k, zoom), displacement(1, k, zoom));
    float reach = farthest * diagonal / 2 + AG_NEARBY;

    AgLayer result = ag_plan_step(plan, (AgStep){
                                            .kind = AG_KIND_WARP,
                                            .shader = &lens_distortion_glsl,
                                            .input = input,
                                            .reach = {reach, reach},
                                        });
    float bend = 4 * k / (zoom * diagonal * diagonal);
    ag_plan_set(plan, "center_scale", ag_float(1 / zoom));
    ag_plan_set(plan, "bend", ag_vec2(bend * width * width, bend * height * height));
    return result;
}

const AgEffectType ag_lens_distortion_effect = {
    .name = "lens-distortion",
    .summary = "Bends straight lines about the centre, and keeps the frame filled",
    .params = params,
    .plan = plan_distortion,
};
