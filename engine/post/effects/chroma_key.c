/* A colour-difference key, after Vlahos, for a screen of any hue. A pixel is taken for a mixture of
 * the screen and a subject whose hue is at least 60 degrees from it. For a pure green screen, the
 * screen's part is then how far green exceeds both red and blue. */
#include <afterglow/plan.h>

#include "chroma_key.glsl.h"

#include <cglm/vec3.h>

static const AgParam params[] = {
    {"color", AG_TYPE_COLOR, "#00b140", .meaning = "of the screen"},
    {"tolerance", AG_TYPE_FLOAT, "0.4", 0, 1,
     "a pixel becomes clear if at most this share of it is the subject"},
    {"softness", AG_TYPE_FLOAT, "0.3", 0, 1,
     "how much more than that share makes a pixel fully opaque"},
    {"shadows", AG_TYPE_FLOAT, "2", 0, 8,
     "how many stops darker the screen may be; 0 keeps shadows and dark hair"},
    {"despill", AG_TYPE_FLOAT, "1", 0, 1, "how much of the screen's colour is taken off the rest"},
    {0},
};

static AgLayer plan_chroma_key(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    AgColor color = ag_effect_get(effect, "color").color;
    vec3 screen = {color.r, color.g, color.b}, along, across;
    float peak = glm_vec3_max(screen);
    if (!(peak > 1e-6f && peak - glm_vec3_min(screen) > 0.01f * peak))
        return ag_plan_fail(plan, AG_ERROR_INVALID,
                            "`color` is a grey, which has no hue to key; give the screen's colour");
    /* The axes are square to grey and to each other. The screen measures 1 along the first, and a
     * hue 60 degrees from it measures the same on both. */
    glm_vec3_divs(screen, peak, screen);
    glm_vec3_subs(screen, glm_vec3_hadd(screen) / 3, along);
    glm_vec3_divs(along, glm_vec3_norm2(along), along);
    glm_vec3_cross(along, (vec3){1.0f / 3, 1.0f / 3, 1.0f / 3}, across);

    AgLayer result = ag_plan_step(
        plan, (AgStep){.shader = &chroma_key_glsl, .input = input, .discontinuous = true});
    ag_plan_set(plan, "screen", ag_vec3(screen[0], screen[1], screen[2]));
    ag_plan_set(plan, "along", ag_vec3(along[0], along[1], along[2]));
    ag_plan_set(plan, "across", ag_vec3(across[0], across[1], across[2]));
    ag_plan_set(plan, "dimmest", ag_float(peak * exp2f(-ag_effect_get(effect, "shadows").f[0])));
    float tolerance = ag_effect_get(effect, "tolerance").f[0];
    /* What has none of the screen in it is always solid. */
    float solid = fminf(tolerance + fmaxf(ag_effect_get(effect, "softness").f[0], 1e-3f), 1);
    ag_plan_set(plan, "solid", ag_float(solid));
    ag_plan_set(plan, "steepness", ag_float(1 / fmaxf(solid - tolerance, 1e-3f)));
    ag_plan_set(plan, "despill", ag_effect_get(effect, "despill"));
    return result;
}

const AgEffectType ag_chroma_key_effect = {
    .name = "chroma-key",
    .summary = "Makes a green or blue screen transparent, and takes its colour off the subject",
    .params = params,
    .plan = plan_chroma_key,
};
