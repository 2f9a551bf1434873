/* Occlusion is found on a grid of about the same size at any resolution, then smoothed and enlarged
 * without crossing silhouettes. */
#include <afterglow/plan.h>

#include "ssao.glsl.h"
#include "ssao_occlusion.glsl.h"
#include "ssao_position.glsl.h"
#include "ssao_smooth.glsl.h"

#include <math.h>

enum { GRID_ROWS = 270, SMOOTHINGS = 2 };

static const AgParam params[] = {
    {"radius", AG_TYPE_LENGTH, "8%", 0, 50, "how far a surface shades its surroundings"},
    {"intensity", AG_TYPE_FLOAT, "1", 0, 10, "how dark the shade is"},
    {0},
};

static AgLayer add_grid(AgPlan *plan, const char *label, const AgShader *shader, AgLayer input,
                        int scale, float reach) {
    return ag_plan_step(plan, (AgStep){label,
                                       AG_KIND_GATHER,
                                       shader,
                                       input,
                                       {reach, reach},
                                       scale,
                                       scale,
                                       .format = AG_FORMAT_RGBA32F});
}

static AgLayer plan_ssao(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    const AgView *view = ag_plan_view(plan);
    AgLayer depth = ag_plan_source(plan, AG_CONTENT_DEPTH);
    int columns, rows;
    ag_plan_layer_size(plan, depth, &columns, &rows);
    /* The grid is no finer than depth, so that neighbours on it are different points. */
    float texel =
        ceilf(fmaxf((float)view->width / (float)columns, (float)view->height / (float)rows));
    int scale = (int)fmaxf(roundf((float)view->height / GRID_ROWS), fmaxf(texel, 2));
    float radius = ag_plan_length(plan, effect, "radius") / (float)scale;

    AgLayer grid = add_grid(plan, "position", &ssao_position_glsl, depth, scale, AG_NEARBY);
    grid = add_grid(plan, "occlusion", &ssao_occlusion_glsl, grid, scale, radius + 2);
    ag_plan_set(plan, "radius", ag_float(radius));
    for (int i = 0; i < SMOOTHINGS; i++)
        grid = add_grid(plan, "smooth", &ssao_smooth_glsl, grid, scale, 1);

    AgLayer result = ag_plan_step(plan, (AgStep){.shader = &ssao_glsl, .input = input});
    ag_plan_read(plan, "depth", depth, (AgReach){0});
    ag_plan_read(plan, "shade", grid, (AgReach){0});
    ag_plan_sampling(plan, AG_FILTER_NEAREST, AG_WRAP_CLAMP, false);
    ag_plan_set(plan, "intensity", ag_effect_get(effect, "intensity"));
    return result;
}

const AgEffectType ag_ssao_effect = {"ssao",
                                     "Ambient occlusion: shade in creases and corners",
                                     params,
                                     .uses_depth = true,
                                     .plan = plan_ssao,
                                     .at_source_size = true};
