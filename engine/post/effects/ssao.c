/* Occlusion is found on a grid of about the same size at any resolution, then smoothed and enlarged
 * within each surface. */
#include <afterglow/plan.h>

#include "post/nearest.h"

#include "ssao.glsl.h"
#include "ssao_occlusion.glsl.h"
#include "ssao_position.glsl.h"
#include "ssao_smooth.glsl.h"

#include <math.h>

enum { SMOOTHINGS = 2 };

typedef struct Quality {
    float rows, least_scale; /* of the grid */
    float slices;            /* for each texel */
} Quality;

static const AgChoice quality_names[] = {{"low", 0}, {"medium", 1}, {"high", 2}, {0}};
static const Quality qualities[] = {{180, 2, 2}, {270, 2, 3}, {1080, 1, 5}};

static const AgParam params[] = {
    {"radius", AG_TYPE_FLOAT, "1", 0, 1e6f,
     "how far a surface shades its surroundings, in the scene's units"},
    {"intensity", AG_TYPE_FLOAT, "1", 0, 10,
     "1 removes the light that is really blocked, and 2 applies that twice"},
    {"quality", AG_TYPE_INT, "medium", .meaning = "`high` keeps finer detail, and is for stills",
     .choices = quality_names},
    {0},
};

static AgLayer add_grid(AgPlan *plan, const char *label, const AgShader *shader, AgLayer input,
                        int scale, float reach) {
    AgLayer grid = ag_plan_step(plan, (AgStep){label,
                                               AG_KIND_GATHER,
                                               shader,
                                               input,
                                               {reach, reach},
                                               scale,
                                               scale,
                                               .format = AG_FORMAT_RGBA32F});
    ag_plan_sampling(plan, AG_FILTER_NEAREST, AG_WRAP_CLAMP, false);
    return grid;
}

static AgLayer plan_ssao(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    const AgView *view = ag_plan_view(plan);
    Quality quality = qualities[ag_effect_get(effect, "quality").i];
    AgLayer depth = ag_plan_source(plan, AG_CONTENT_DEPTH);
    int columns, rows;
    ag_plan_layer_size(plan, depth, &columns, &rows);
    /* The grid is no finer than depth, so that neighbours on it are different points. */
    float height = (float)view->height;
    float texel = ceilf(fmaxf((float)view->width / (float)columns, height / (float)rows));
    int scale = (int)fmaxf(roundf(height / quality.rows), fmaxf(texel, quality.least_scale));
    /* Very near the camera, the radius is cut short at the picture's height. */
    float reach = height / (float)scale;

    AgLayer grid = add_grid(plan, "position", &ssao_position_glsl, depth, scale, AG_NEARBY);
    grid = add_grid(plan, "occlusion", &ssao_occlusion_glsl, grid, scale, reach + 2);
    ag_plan_set(plan, "radius", ag_effect_get(effect, "radius"));
    ag_plan_set(plan, "intensity", ag_effect_get(effect, "intensity"));
    ag_plan_set(plan, "reach", ag_float(reach));
    ag_plan_set(plan, "slices", ag_float(quality.slices));
    for (int i = 0; i < SMOOTHINGS; i++)
        grid = add_grid(plan, "smooth", &ssao_smooth_glsl, grid, scale, 1);

    AgLayer result = ag_plan_step(plan, (AgStep){.shader = &ssao_glsl, .input = input});
    ag_plan_read(plan, "depth", depth, (AgReach){0});
    ag_plan_read_nearest(plan, "shade", grid, (AgReach){0});
    return result;
}

const AgEffectType ag_ssao_effect = {"ssao",
                                     "Ambient occlusion: shade in creases and corners",
                                     params,
                                     .uses_depth = true,
                                     .plan = plan_ssao,
                                     .at_source_size = true};
