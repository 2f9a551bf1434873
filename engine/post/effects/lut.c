#include <afterglow/plan.h>

#include "post/graph.h"
#include "post/nearest.h"
#include "scene/lut.h"

#include "lut.glsl.h"

static const AgParam params[] = {
    {"file", AG_TYPE_TEXTURE,
     .meaning = "a .cube or .3dl file, a Hald image, or a table from `afterglow/lut.h`"},
    {0},
};

static AgValue vec3_of(const float xyz[3]) {
    return ag_vec3(xyz[0], xyz[1], xyz[2]);
}

/* Whether the table's domain lies within 0 to 1. */
static bool is_bounded(const AgPackedTable *table) {
    for (int c = 0; c < 3; c++)
        if (table->min[c] < 0 || (1 - table->min[c]) * table->scale[c] < (float)(table->size - 1))
            return false;
    return true;
}

static AgLayer refuse(AgPlan *plan, const AgTexture *lut) {
    AgError error;
    ag_set_error(
        &error, AG_ERROR_INVALID,
        "set `file` to a .cube or .3dl file, a Hald image, or a texture from ag_lut_load()");
    if (lut->image.pixels)
        ag_append_error(&error,
                        "; '%s' is %dx%d, and a Hald image is a square of 64, 512, 1728 or another "
                        "cube up to 4096",
                        lut->label ? lut->label : "the image", lut->image.width, lut->image.height);
    return ag_plan_fail(plan, error.status, error.message);
}

static AgLayer plan_lut(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    AgTexture lut = ag_effect_get(effect, "file").texture;
    AgLutLayout layout;
    AgImageLut image = {0};
    if (!ag_lut_layout(&lut, &layout)) {
        image = ag_image_lut(&lut.image);
        if (!image.level)
            return refuse(plan, &lut);
        int size = image.level * image.level;
        float last = (float)(size - 1);
        layout = (AgLutLayout){.cube = {size, .scale = {last, last, last}}};
    }
    AgLayer entries = image.level ? ag_plan_data(plan, lut) : ag_plan_texture(plan, lut);
    AgLayer result = ag_plan_step(plan, (AgStep){.shader = &lut_glsl, .input = input});
    ag_plan_read_nearest(plan, "entries", entries, (AgReach){AG_ANYWHERE, AG_ANYWHERE});
    ag_plan_set(plan, "top_row", ag_int(lut.image.height - 1));
    ag_plan_define(plan, "is_bounded",
                   is_bounded(layout.curves.size ? &layout.curves : &layout.cube));
    ag_plan_set(plan, "width_bits", ag_int(layout.width_bits));
    ag_plan_define_int(plan, "level", image.level);
    ag_plan_define(plan, "is_grid", image.is_grid);

    ag_plan_define(plan, "has_curves", layout.curves.size);
    ag_plan_set(plan, "curves_size", ag_int(layout.curves.size));
    ag_plan_set(plan, "curves_first", ag_int(layout.curves.first));
    ag_plan_set(plan, "curves_origin", vec3_of(layout.curves.min));
    ag_plan_set(plan, "curves_scale", vec3_of(layout.curves.scale));

    ag_plan_define(plan, "has_cube", layout.cube.size);
    ag_plan_set(plan, "cube_size", ag_int(layout.cube.size));
    ag_plan_set(plan, "cube_first", ag_int(layout.cube.first));
    ag_plan_set(plan, "cube_origin", vec3_of(layout.cube.min));
    ag_plan_set(plan, "cube_scale", vec3_of(layout.cube.scale));
    return result;
}

const AgEffectType ag_lut_effect = {
    .name = "lut",
    .summary = "Maps sRGB values through a colour look-up table",
    .params = params,
    .plan = plan_lut,
};
