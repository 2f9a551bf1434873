/* Fits a texture to the picture, one axis at a time. */
#include "post/resample.h"

#include "base/numbers.h"
#include "post/shrink.h"

#include "shrink.glsl.h"
#include "stretch.glsl.h"

/* The pixels that a placed texture covers: left, bottom, right and top. */
static AgValue covered_by(const AgGrid *placed, const AgGrid *picture) {
    AgValue box = {AG_TYPE_VEC4};
    for (int axis = 0; axis < 2; axis++) {
        double pixels_per_texel = picture->extent[axis] / placed->extent[axis];
        box.f[axis] = (float)(-placed->offset[axis] * pixels_per_texel);
        box.f[2 + axis] = box.f[axis] + (float)(placed->bounds.high[axis] * pixels_per_texel);
    }
    return box;
}

/* Outside `shown`, the result is transparent. */
static AgLayer resample_axis(AgPlan *plan, AgLayer layer, const AgGrid *picture, int axis,
                             bool nearest, AgValue shown) {
    if (!layer)
        return 0;
    const AgGrid from = ag_layer(plan, layer)->grid;
    bool is_data = ag_layer(plan, layer)->is_data;
    AgGrid to = from;
    to.extent[axis] = picture->extent[axis];
    to.offset[axis] = 0;
    to.bounds.high[axis] = picture->bounds.high[axis];
    if (ag_same_grid(&from, &to))
        return layer;

    float ratio = (float)(from.extent[axis] / to.extent[axis]);
    nearest |= is_data;
    bool shrinks = ratio > 1 && !nearest;
    float radius = 2 * fmaxf(ratio, 1);
    AgStep step = {axis ? "resample down" : "resample across",
                   AG_KIND_GATHER,
                   shrinks ? &shrink_glsl : &stretch_glsl,
                   layer,
                   {axis ? 0 : radius, axis ? radius : 0},
                   .format = is_data ? AG_FORMAT_R32F : AG_FORMAT_NONE};
    layer = ag_plan_step_on(plan, step, to);
    /* On llvmpipe, two of these taps cost less than one bilinear tap. */
    ag_plan_sampling(plan, AG_FILTER_NEAREST, AG_WRAP_CLAMP, false);
    ag_plan_set(plan, "axis", ag_vec2((float)!axis, (float)axis));
    ag_plan_set(plan, "ratio", ag_float(ratio));
    ag_plan_set(plan, "offset", ag_vec2((float)from.offset[0], (float)from.offset[1]));
    ag_plan_set(plan, "cubic", ag_float(!nearest));
    ag_plan_set(plan, "shown", shown);
    if (layer)
        ag_layer(plan, layer)->is_data = is_data;
    return layer;
}

AgLayer ag_plan_resample(AgPlan *plan, AgLayer placed, bool nearest) {
    if (!ag_plan_has(plan, placed))
        return 0;
    AgGrid picture = ag_grid_of_size(plan->view->width, plan->view->height);
    const AgLayerSpec *spec = ag_layer(plan, placed);
    /* Data has no transparent value, so its edges extend over any margin. */
    AgValue shown = spec->is_data ? ag_vec4(-AG_ANYWHERE, -AG_ANYWHERE, AG_ANYWHERE, AG_ANYWHERE)
                                  : covered_by(&spec->grid, &picture);
    if (!nearest && !spec->is_data && ag_can_shrink_in_memory(plan, placed))
        return ag_shrink_in_memory(plan, placed, shown.f);
    AgValue columns = ag_vec4(shown.f[0], -AG_ANYWHERE, shown.f[2], AG_ANYWHERE);
    AgLayer layer = resample_axis(plan, placed, &picture, 0, nearest, columns);
    return resample_axis(plan, layer, &picture, 1, nearest, shown);
}

AgLayer ag_plan_plain_texture(AgPlan *plan, AgTexture texture) {
    texture.filter = AG_FILTER_LINEAR;
    texture.wrap = AG_WRAP_CLAMP;
    texture.mipmaps = false;
    return ag_plan_texture(plan, texture);
}

AgLayer ag_plan_place(AgPlan *plan, AgLayer layer, AgFit fit) {
    if (!ag_plan_has(plan, layer))
        return 0;
    return ag_plan_alias(plan, layer, ag_grid_placed(ag_layer(plan, layer)->grid, plan->view, fit));
}

AgLayer ag_plan_image(AgPlan *plan, AgTexture texture, AgFit fit) {
    AgLayer placed = ag_plan_place(plan, ag_plan_plain_texture(plan, texture), fit);
    return ag_plan_resample(plan, placed, texture.filter == AG_FILTER_NEAREST);
}
