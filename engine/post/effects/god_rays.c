/* A pixel gains the mean of the bright light on its line to the sun (after Mitchell, 2007). Zooms
 * about one point multiply, so three passes of 8 taps make 512 taps along that line. */
#include <afterglow/plan.h>

#include "post/nearest.h"

#include "god_rays.glsl.h"
#include "god_rays_blur.glsl.h"
#include "god_rays_bright.glsl.h"
#include "god_rays_glow.glsl.h"
#include "god_rays_moments.glsl.h"
#include "god_rays_sun.glsl.h"

#include <cglm/cglm.h>
#include <string.h>

enum { GRID_ROWS = 270, MAX_SCALE = 128, TAPS = 8, PASSES = 3 };

/* The line stops this share of the way from the sun, since equal ratios never reach it. */
static const float NEAREST = 1.0f / 1024;

static const AgParam params[] = {
    {"center", AG_TYPE_VEC2, "-1,-1", -2, 3,
     "the sun, across and up the picture from 0 to 1; -1,-1 finds the brightest light"},
    {"direction", AG_TYPE_VEC3, "0,0,0",
     .meaning = "toward the sun in the world. If set, it replaces `center` and follows the camera"},
    {"threshold", AG_TYPE_FLOAT, "0.5", 0, 65504, "only light above this level makes rays"},
    {"radius", AG_TYPE_LENGTH, "40%", 0, 400, "and only light this near the sun"},
    {"sky_only", AG_TYPE_BOOL, "false",
     .meaning = "and only the background, so that bright things block rays too; needs depth"},
    {"length", AG_TYPE_LENGTH, "35%", 0, 1000, "rays fade to 37% at this distance from the sun"},
    {"intensity", AG_TYPE_FLOAT, "1", 0, 100, "multiplies the rays"},
    {"color", AG_TYPE_COLOR, "#ffffff", .meaning = "tints them"},
    {0},
};

static const AgReach anywhere = {AG_ANYWHERE, AG_ANYWHERE};

/* Returns false if the sun has no place, as when it is behind the camera. */
static bool place_sun(AgPlan *plan, const AgEffect *effect, AgValue *center) {
    AgValue direction = ag_effect_get(effect, "direction");
    *center = ag_effect_get(effect, "center");
    if (glm_vec3_eq(direction.f, 0))
        return true;
    AgMatrices matrices = ag_plan_matrices(plan);
    mat4 view, projection;
    memcpy(view, matrices.view, sizeof view);
    memcpy(projection, matrices.projection, sizeof projection);
    vec4 clip = {direction.f[0], direction.f[1], direction.f[2], 0};
    glm_mat4_mulv(view, clip, clip);
    glm_mat4_mulv(projection, clip, clip);
    bool is_ahead = clip[3] > 1e-3f * hypotf(clip[0], clip[1]) && isfinite(clip[3]);
    *center = is_ahead ? ag_vec2(0.5f + 0.5f * clip[0] / clip[3], 0.5f + 0.5f * clip[1] / clip[3])
                       : ag_vec2(0, 0);
    return is_ahead;
}

/* One texel. */
static AgLayer add_sun(AgPlan *plan, AgLayer bright, AgValue center) {
    AgLayer moments =
        ag_plan_step(plan, (AgStep){"moments", .shader = &god_rays_moments_glsl, .input = bright,
                                    .format = AG_FORMAT_RGBA32F, .like = bright});
    moments = ag_plan_reduce(plan, moments, AG_REDUCE_MEAN);
    AgLayer sun = ag_plan_step(plan, (AgStep){"sun", .shader = &god_rays_sun_glsl, .width = 1,
                                              .height = 1, .format = AG_FORMAT_RGBA32F});
    ag_plan_read_nearest(plan, "moments", moments, anywhere);
    ag_plan_set(plan, "center", center);
    ag_plan_set(plan, "finds", ag_bool(center.f[0] == -1 && center.f[1] == -1));
    return sun;
}

static AgLayer add_bright(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    float rows = (float)ag_plan_view(plan)->height;
    int scale = (int)glm_clamp(roundf(rows / GRID_ROWS), 2, MAX_SCALE);
    bool sky_only = ag_effect_get(effect, "sky_only").i;
    AgLayer depth = sky_only ? ag_plan_depth(plan) : input;
    AgReach nearby = {AG_NEARBY, AG_NEARBY};
    AgLayer bright = ag_plan_step(plan, (AgStep){"bright", AG_KIND_GATHER, &god_rays_bright_glsl,
                                                 input, nearby, scale, scale});
    ag_plan_sampling(plan, AG_FILTER_NEAREST, AG_WRAP_CLAMP, false);
    ag_plan_read(plan, "depth", depth, nearby);
    ag_plan_define(plan, "sky_only", sky_only);
    ag_plan_set(plan, "scale", ag_float((float)scale));
    ag_plan_set(plan, "threshold", ag_effect_get(effect, "threshold"));
    return bright;
}

static AgLayer plan_god_rays(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    AgValue center;
    float gain = place_sun(plan, effect, &center) ? ag_effect_get(effect, "intensity").f[0] : 0;
    AgLayer bright = add_bright(plan, effect, input), sun = add_sun(plan, bright, center);
    AgLayer rays = ag_plan_step(
        plan, (AgStep){"glow", .shader = &god_rays_glow_glsl, .input = bright, .like = bright});
    ag_plan_read_nearest(plan, "sun", sun, anywhere);
    ag_plan_set(plan, "radius", ag_effect_get(effect, "radius"));

    float length = fmaxf(ag_plan_length(plan, effect, "length"), 1e-3f);
    /* The widest steps come first, so that they do not magnify the blur of the others. */
    float ratio = NEAREST;
    for (int pass = 1; pass <= PASSES; pass++) {
        ratio = powf(ratio, 1.0f / TAPS);
        rays = ag_plan_step(plan, (AgStep){"blur", AG_KIND_GATHER, &god_rays_blur_glsl, rays,
                                           anywhere, .like = bright});
        ag_plan_read_nearest(plan, "sun", sun, anywhere);
        ag_plan_define_int(plan, "TAPS", TAPS);
        ag_plan_set(plan, "ratio", ag_float(ratio));
        ag_plan_set(plan, "fading", ag_float(pass == PASSES ? 1 / length : 0));
    }

    AgLayer result = ag_plan_step(plan, (AgStep){.shader = &god_rays_glsl, .input = input});
    ag_plan_read(plan, "rays", rays, (AgReach){0});
    AgColor tint = ag_effect_get(effect, "color").color;
    gain *= tint.a;
    ag_plan_set(plan, "gain", ag_vec3(gain * tint.r, gain * tint.g, gain * tint.b));
    return result;
}

const AgEffectType ag_god_rays_effect = {"god-rays",
                                         "Shafts of light from the sun, past whatever blocks it",
                                         params, .plan = plan_god_rays};
