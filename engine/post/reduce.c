/* Layers of a single texel. Reads are clamped to a layer's bounds, so any position gives it. */
#include "post/graph.h"

#include "base/numbers.h"

#include "reduce.glsl.h"

enum { FACTOR = 8 };

AgLayer ag_plan_pick(AgPlan *plan, AgLayer layer, float u, float v) {
    if (!ag_plan_has(plan, layer))
        return 0;
    AgGrid grid = ag_layer(plan, layer)->grid;
    const float position[] = {u, v};
    for (int axis = 0; axis < 2; axis++) {
        double texel = floor(position[axis] * grid.extent[axis] + grid.offset[axis]);
        grid.bounds.low[axis] =
            (int)fmin(fmax(texel, grid.bounds.low[axis]), grid.bounds.high[axis] - 1);
        grid.bounds.high[axis] = grid.bounds.low[axis] + 1;
    }
    AgStep step = ag_copy_step("pick", layer);
    step.format = AG_FORMAT_RGBA32F;
    AgLayer texel = ag_plan_step_on(plan, step, grid);
    ag_plan_sampling(plan, AG_FILTER_NEAREST, AG_WRAP_CLAMP, false);
    return texel;
}

/* The part of the layer that is inside the picture, in texels: left, bottom, right and top. */
static AgValue visible_part(const AgGrid *grid) {
    AgValue part = {AG_TYPE_VEC4};
    for (int axis = 0; axis < 2; axis++) {
        part.f[axis] = (float)fmax(grid->offset[axis], grid->bounds.low[axis]);
        part.f[2 + axis] =
            (float)fmin(grid->offset[axis] + grid->extent[axis], grid->bounds.high[axis]);
    }
    return part;
}

AgLayer ag_plan_reduce(AgPlan *plan, AgLayer layer, AgReduction reduction) {
    if ((unsigned)reduction > AG_REDUCE_MAX)
        return ag_plan_fail(plan, AG_ERROR_INVALID, "a reduction is the mean, min or max");
    if (!ag_plan_has(plan, layer))
        return 0;
    AgGrid grid = ag_layer(plan, layer)->grid;
    AgValue part = visible_part(&grid);
    /* The first step divides by the area, and those after it only add up. */
    float scale = 1 / ((part.f[2] - part.f[0]) * (part.f[3] - part.f[1]));
    do {
        for (int axis = 0; axis < 2; axis++) {
            grid.extent[axis] /= FACTOR;
            grid.offset[axis] /= FACTOR;
            grid.bounds.low[axis] = 0;
            grid.bounds.high[axis] = ag_max((int)ceilf(part.f[2 + axis] / FACTOR), 1);
        }
        layer = ag_plan_step_on(plan,
                                (AgStep){"reduce",
                                         AG_KIND_GATHER,
                                         &reduce_glsl,
                                         layer,
                                         {AG_NEARBY, AG_NEARBY},
                                         .format = AG_FORMAT_RGBA32F},
                                grid);
        ag_plan_define_int(plan, "reduction", (int)reduction);
        ag_plan_set(plan, "factor", ag_int(FACTOR));
        ag_plan_set(plan, "part", part);
        ag_plan_set(plan, "scale", ag_float(scale));
        part = ag_vec4(floorf(part.f[0] / FACTOR), floorf(part.f[1] / FACTOR),
                       (float)grid.bounds.high[0], (float)grid.bounds.high[1]);
        scale = 1;
    } while (ag_box_area(grid.bounds) > 1);
    return layer;
}
