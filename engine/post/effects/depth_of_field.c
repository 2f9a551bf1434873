/* A thin lens draws a point at distance z as a circle of aperture * |1 - focus / z|. The picture is
 * reduced, and every texel in a circle is read, so there is no noise. */
#include <afterglow/plan.h>

#include "depth_of_field.glsl.h"
#include "depth_of_field_blur.glsl.h"
#include "depth_of_field_circle.glsl.h"
#include "depth_of_field_fill.glsl.h"
#include "depth_of_field_near.glsl.h"
#include "depth_of_field_reduce.glsl.h"

#include <cglm/vec3.h>

enum {
    MAX_RADIUS = 32, /* in reduced texels */
    TILE = 8,        /* likewise */
    MAX_SCALE = 128, /* llvmpipe ends a loop after 65535 turns */
    MAX_PIXELS = 8192
};

static const AgParam params[] = {
    {"focus", AG_TYPE_FLOAT, "0", 0, 1e9f,
     "the distance that is sharp; 0 is where a scene's camera looks, or else what is at the "
     "centre"},
    {"aperture", AG_TYPE_LENGTH, "2%", 0, 20,
     "the diameter of the circle that a very distant point becomes"},
    {"near_limit", AG_TYPE_FLOAT, "1.5", 0, 8,
     "the largest circle in front of the focus, in apertures"},
    {0},
};

static AgLayer add_circles(AgPlan *plan, const AgEffect *effect, float far_radius) {
    AgCamera camera = *ag_plan_camera(plan);
    float focus = ag_effect_get(effect, "focus").f[0];
    if (focus == 0 && ag_plan_scene(plan))
        focus = glm_vec3_distance(camera.position, camera.look_at);
    AgLayer depth = ag_plan_depth(plan);
    AgLayer centre = ag_plan_pick(plan, depth, 0.5f, 0.5f);

    AgLayer circles = ag_plan_step(plan, (AgStep){"circle", .shader = &depth_of_field_circle_glsl});
    ag_plan_read(plan, "depth", depth, (AgReach){0});
    ag_plan_read(plan, "centre", centre, (AgReach){AG_ANYWHERE, AG_ANYWHERE});
    ag_plan_sampling(plan, AG_FILTER_NEAREST, AG_WRAP_CLAMP, false);
    ag_plan_set(plan, "focus", ag_float(focus));
    ag_plan_set(plan, "far_radius", ag_float(far_radius));
    ag_plan_set(plan, "near_limit", ag_effect_get(effect, "near_limit"));
    return circles;
}

/* The work is the texels times those in a circle. This keeps it the same at any aperture and size,
 * with half size for the defaults at 1080p. */
static int scale_for(float radius, float height) {
    float scale = fmaxf(roundf(sqrtf(radius * height) / 64), ceilf(radius / MAX_RADIUS));
    return (int)fminf(fmaxf(scale, 2), MAX_SCALE);
}

static AgStep reduced(const char *label, const AgShader *shader, AgLayer input, int scale,
                      float reach) {
    return (AgStep){label, AG_KIND_GATHER, shader, input, {reach + AG_NEARBY, reach}, scale, scale};
}

/* From cells of one size to those of another, both in reduced texels, as is the reach. */
static AgLayer add_near(AgPlan *plan, AgLayer input, int scale, int from, int to, float reach) {
    float cells = ceilf(reach / (float)from);
    AgStep step = reduced("near", &depth_of_field_near_glsl, input, scale * to, cells);
    AgLayer layer = ag_plan_step(plan, step);
    ag_plan_set(plan, "cell", ag_float((float)from));
    ag_plan_set(plan, "tile", ag_int(to / from));
    ag_plan_set(plan, "reach", ag_int((int)cells));
    return layer;
}

static AgLayer add_blur(AgPlan *plan, AgStep step, AgLayer near, bool is_mask) {
    AgLayer layer = ag_plan_step(plan, step);
    ag_plan_sampling(plan, AG_FILTER_NEAREST, AG_WRAP_CLAMP, false);
    ag_plan_read(plan, "near", near, (AgReach){0});
    ag_plan_set(plan, "tile", ag_float(TILE));
    ag_plan_set(plan, "is_mask", ag_bool(is_mask));
    return layer;
}

static AgLayer plan_depth_of_field(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    float near_limit = ag_effect_get(effect, "near_limit").f[0];
    float far_radius = ag_plan_length(plan, effect, "aperture") / 2;
    float largest = far_radius * fmaxf(near_limit, 1);
    if (largest > MAX_PIXELS)
        return ag_plan_fail(
            plan, AG_ERROR_LIMIT,
            "its circles are past the limit of 16384 pixels across; use a smaller aperture");
    int scale = scale_for(largest, (float)ag_plan_view(plan)->height);
    float reach = ceilf(largest / (float)scale);

    AgLayer circles = add_circles(plan, effect, far_radius / (float)scale);
    AgStep step = reduced("reduce", &depth_of_field_reduce_glsl, input, scale, 0);
    step.format = AG_FORMAT_RGBA32F;
    AgLayer small = ag_plan_step(plan, step);
    ag_plan_read(plan, "circle", circles, (AgReach){0});
    ag_plan_set(plan, "scale", ag_int(scale));

    step = reduced("fill", &depth_of_field_fill_glsl, small, scale, reach);
    step.format = AG_FORMAT_RGBA32F;
    small = ag_plan_step(plan, step);
    ag_plan_read(plan, "picture", input, (AgReach){0});
    ag_plan_read(plan, "circle", circles, (AgReach){0});
    ag_plan_set(plan, "scale", ag_int(scale));

    AgLayer near = add_near(plan, small, scale, 1, TILE / 2, 0);
    near = add_near(plan, near, scale, TILE / 2, TILE, reach);

    step = reduced("blur", &depth_of_field_blur_glsl, small, scale, reach);
    AgLayer blurred = add_blur(plan, step, near, false);
    step.label = "mask";
    AgLayer mask = add_blur(plan, step, near, true);

    AgLayer result = ag_plan_step(plan, (AgStep){.shader = &depth_of_field_glsl, .input = input});
    ag_plan_read(plan, "circle", circles, (AgReach){0});
    ag_plan_sampling(plan, AG_FILTER_NEAREST, AG_WRAP_CLAMP, false);
    ag_plan_read(plan, "blurred", blurred, (AgReach){0});
    ag_plan_read(plan, "mask", mask, (AgReach){0});
    return result;
}

const AgEffectType ag_depth_of_field_effect = {"depth-of-field",
                                               "Blurs what is out of focus, as a lens does",
                                               params,
                                               .uses_depth = true,
                                               .plan = plan_depth_of_field,
                                               .at_source_size = true};
