#include <afterglow/plan.h>

#include "outline.glsl.h"
#include "outline_enlarge.glsl.h"

#include <cglm/util.h>

/* A leap of this many view heights is an edge at any angle. */
static const float GAP = 0.05f;

static const AgParam params[] = {
    {"color", AG_TYPE_COLOR, "#101014", .meaning = "of the lines"},
    {"width", AG_TYPE_LENGTH, "0.37%", 0, 5, "of the lines"},
    {"angle", AG_TYPE_FLOAT, "30", 1, 180, "a crease gets a line if it turns by this many degrees"},
    {"ids", AG_TYPE_IDS, "all",
     .meaning = "the nodes that get lines, as in `3,7`; with `angle=180`, only round the outside"},
    {0},
};

static AgLayer plan_outline(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    AgLayer depth = ag_plan_source(plan, AG_CONTENT_DEPTH);
    AgValue chosen = ag_effect_get(effect, "ids");
    AgLayer ids = chosen.ids.all ? depth : ag_plan_source(plan, AG_CONTENT_IDS);
    int columns, rows, id_columns, id_rows;
    ag_plan_layer_size(plan, ids, &id_columns, &id_rows);
    ag_plan_layer_size(plan, depth, &columns, &rows);
    const AgView *view = ag_plan_view(plan);
    /* A line takes whole texels of depth on each side of its edge. A thinner one is drawn fainter.
     */
    float width = ag_plan_length(plan, effect, "width") * (float)rows / (float)view->height;
    float texels = fmaxf(roundf(width), 2);
    float before = ceilf(texels / 2), after = texels - before;
    float angle = glm_rad(ag_effect_get(effect, "angle").f[0]), onset = cosf(0.8f * angle);
    AgColor ink = ag_effect_get(effect, "color").color;
    ink.a *= fminf(width / 2, 1);

    /* Lines from coarse depth are drawn on its own texels, and then enlarged smoothly. */
    bool is_coarse = columns < view->width || rows < view->height;
    AgLayer result =
        ag_plan_step(plan, is_coarse ? (AgStep){"lines", .shader = &outline_glsl, .like = depth}
                                     : (AgStep){.shader = &outline_glsl, .input = input});
    ag_plan_read(plan, "depth", depth, (AgReach){before, before});
    ag_plan_read(plan, "ids", ids,
                 (AgReach){before * (float)id_columns / (float)columns + 1,
                           before * (float)id_rows / (float)rows + 1});
    ag_plan_define(plan, "chooses", !chosen.ids.all);
    ag_plan_set(plan, "chosen", chosen);
    ag_plan_set(plan, "ink", ag_color(ink));
    /* z turns an error in distance into one of slope, and w a change of slope into a leap. */
    ag_plan_set(
        plan, "steps",
        ag_vec4(-before, after, 1.1f * (1 / before + 1 / after), after / (float)rows / GAP));
    ag_plan_set(plan, "lens_to_texel", ag_vec2(2 / (float)columns, 2 / (float)rows));
    ag_plan_set(plan, "crease", ag_vec2(onset, 1 / (cosf(angle) - onset)));
    if (!is_coarse)
        return result;
    AgLayer lines = result;
    result = ag_plan_step(plan, (AgStep){.shader = &outline_enlarge_glsl, .input = input});
    ag_plan_read(plan, "lines", lines, (AgReach){0});
    return result;
}

const AgEffectType ag_outline_effect = {"outline",
                                        "Lines along silhouettes and creases",
                                        params,
                                        .uses_depth = true,
                                        .plan = plan_outline,
                                        .at_source_size = true};
