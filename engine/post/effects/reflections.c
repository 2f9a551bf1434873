/* Each surface's mirrored ray is followed across the screen, texel by texel, until it passes behind
 * what the depth shows. It leaps over cells of texels that it cannot touch. A ray may go anywhere,
 * so depth and colour are first copied to layers that a tiled export can hold whole. */
#include <afterglow/plan.h>

#include "post/nearest.h"

#include "reflections.glsl.h"
#include "reflections_bounds.glsl.h"
#include "reflections_color.glsl.h"
#include "reflections_surface.glsl.h"
#include "reflections_trace.glsl.h"

#include <cglm/util.h>

enum { CELL = 16, LONGEST_SIDE = 4096 };

/* The pixels from one ray to the next. */
static const AgChoice qualities[] = {{"low", 4}, {"medium", 2}, {"high", 1}, {0}};

static const AgParam params[] = {
    {"reflectance", AG_TYPE_FLOAT, "0.2", 0, 1,
     "the share that a surface reflects head on; it rises to 1 at a glancing angle"},
    {"tilt", AG_TYPE_FLOAT, "20", 0, 180,
     "only surfaces within this many degrees of facing up reflect; 180 is all of them"},
    {"ids", AG_TYPE_IDS, "all", .meaning = "the nodes that reflect, as in `3,7`"},
    {"thickness", AG_TYPE_FLOAT, "0.5", 0, 1e6f,
     "how thick objects are assumed to be, at most, in the scene's units"},
    {"quality", AG_TYPE_INT, "high",
     .meaning = "one ray for every 16 pixels, every 4 pixels, or every pixel",
     .choices = qualities},
    {0},
};

static const AgReach anywhere = {AG_ANYWHERE, AG_ANYWHERE};

static AgLayer add_reduced(AgPlan *plan, const char *label, const AgShader *shader, AgLayer input,
                           int scale, AgFormat format) {
    AgLayer layer = ag_plan_step(plan, (AgStep){label,
                                                AG_KIND_GATHER,
                                                shader,
                                                input,
                                                {AG_NEARBY, AG_NEARBY},
                                                scale,
                                                scale,
                                                .format = format});
    ag_plan_sampling(plan, AG_FILTER_NEAREST, AG_WRAP_CLAMP, false);
    return layer;
}

/* The camera's `up`, in its own space. Then the cosines between which a tilted surface fades in. */
static void set_tilt(AgPlan *plan, const AgEffect *effect) {
    const AgCamera *camera = ag_plan_camera(plan);
    float view[16], up[3] = {0};
    ag_camera_view_matrix(camera, view);
    for (int i = 0; i < 9; i++)
        up[i % 3] += view[i / 3 * 4 + i % 3] * camera->up[i / 3];
    ag_plan_set(plan, "up", ag_vec3(up[0], up[1], up[2]));
    float tilt = ag_effect_get(effect, "tilt").f[0];
    ag_plan_set(plan, "cosines",
                tilt < 175 ? ag_vec2(cosf(glm_rad(tilt + 5)), cosf(glm_rad(tilt)))
                           : ag_vec2(-3, -2));
}

static AgLayer plan_reflections(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    const AgView *view = ag_plan_view(plan);
    int scale = (int)fmaxf((float)ag_effect_get(effect, "quality").i,
                           ceilf(fmaxf((float)view->width, (float)view->height) / LONGEST_SIDE));
    AgValue chosen = ag_effect_get(effect, "ids"), thickness = ag_effect_get(effect, "thickness");
    AgLayer depth = ag_plan_depth(plan), normals = ag_plan_source(plan, AG_CONTENT_NORMALS);
    AgLayer ids = chosen.ids.all ? depth : ag_plan_source(plan, AG_CONTENT_IDS);

    AgLayer color =
        add_reduced(plan, "color", &reflections_color_glsl, input, scale, AG_FORMAT_NONE);
    ag_plan_set(plan, "scale", ag_int(scale));
    AgLayer surface =
        add_reduced(plan, "surface", &reflections_surface_glsl, depth, scale, AG_FORMAT_R32F);
    AgLayer bounds = add_reduced(plan, "bounds", &reflections_bounds_glsl, surface, scale * CELL,
                                 AG_FORMAT_RGBA32F);
    ag_plan_set(plan, "cell", ag_int(CELL));

    AgLayer mirrored =
        add_reduced(plan, "trace", &reflections_trace_glsl, depth, scale, AG_FORMAT_NONE);
    ag_plan_read(plan, "normals", normals, (AgReach){AG_NEARBY, AG_NEARBY});
    ag_plan_read(plan, "ids", ids, (AgReach){AG_NEARBY, AG_NEARBY});
    ag_plan_read(plan, "color", color, anywhere);
    ag_plan_read_nearest(plan, "surface", surface, anywhere);
    ag_plan_read_nearest(plan, "bounds", bounds, anywhere);
    ag_plan_define(plan, "chooses", !chosen.ids.all);
    ag_plan_set(plan, "chosen", chosen);
    ag_plan_set(plan, "cell", ag_float(CELL));
    ag_plan_set(plan, "thickness", thickness);
    ag_plan_set(plan, "reflectance", ag_effect_get(effect, "reflectance"));
    set_tilt(plan, effect);

    AgLayer result = ag_plan_step(plan, (AgStep){.shader = &reflections_glsl, .input = input});
    ag_plan_read(plan, "depth", depth, (AgReach){0});
    ag_plan_read_nearest(plan, "surface", surface, (AgReach){1, 1});
    ag_plan_read(plan, "mirrored", mirrored, (AgReach){1, 1});
    return result;
}

const AgEffectType ag_reflections_effect = {"reflections",
                                            "Floors, or chosen surfaces, mirror what is in view",
                                            params,
                                            .uses_depth = true,
                                            .plan = plan_reflections,
                                            .at_source_size = true};
