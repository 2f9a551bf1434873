#include <afterglow/plan.h>

#include "post/nearest.h"

#include "blend.glsl.h"

static const AgChoice modes[] = {
    {"normal", 0},     {"add", 1},
    {"subtract", 2},   {"multiply", 3},
    {"screen", 4},     {"overlay", 5},
    {"soft-light", 6}, {"darken", 7},
    {"lighten", 8},    {"difference", 9},
    {"replace", 10},   {"keep", 11},
    {"erase", 12},     {0},
};
static const AgChoice fits[] = {{"contain", AG_FIT_CONTAIN}, {"cover", AG_FIT_COVER}, {0}};

enum { LUMA, ALPHA, RED };
static const AgChoice channels[] = {{"luma", LUMA}, {"alpha", ALPHA}, {"red", RED}, {0}};

static const AgParam params[] = {
    {"layer", AG_TYPE_TEXTURE, .meaning = "the image or target that goes on top"},
    {"mode", AG_TYPE_INT, "normal", .choices = modes,
     .meaning = "in linear light; keep and erase cut the picture by the layer's alpha"},
    {"opacity", AG_TYPE_FLOAT, "1", 0, 1, "how much of the result shows"},
    {"fit", AG_TYPE_INT, "contain", .choices = fits,
     .meaning = "of a layer or a mask whose shape is not the picture's"},
    {"mask", AG_TYPE_TEXTURE, .meaning = "an image or an id attachment that says where to blend",
     .use = AG_USE_MASK},
    {"channel", AG_TYPE_INT, "luma", .choices = channels, .meaning = "of a mask that is an image"},
    /* Shaders get ids as floats, which count exactly this far. */
    {"id", AG_TYPE_INT, "0", 0, 16777215,
     "the object to choose from a mask of ids; 0 is the background"},
    {"invert", AG_TYPE_BOOL, "false", .meaning = "blend where the mask is not"},
    {0},
};

static AgValue weights_of(int channel) {
    if (channel == LUMA)
        return ag_vec4(0.2126f, 0.7152f, 0.0722f, 0);
    return channel == ALPHA ? ag_vec4(0, 0, 0, 1) : ag_vec4(1, 0, 0, 0);
}

static AgLayer plan_blend(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    AgTexture image = ag_effect_get(effect, "layer").texture;
    AgTexture mask_image = ag_effect_get(effect, "mask").texture;
    if (!image.id)
        return ag_plan_fail(plan, AG_ERROR_INVALID, "set `layer` to an image or a target");
    AgFit fit = (AgFit)ag_effect_get(effect, "fit").i;
    AgLayer layer = ag_plan_image(plan, image, fit);
    AgLayer mask = mask_image.id ? ag_plan_image(plan, mask_image, fit) : layer;
    bool has_ids = mask_image.image.format == AG_FORMAT_ID;

    float opacity = ag_effect_get(effect, "opacity").f[0];
    bool invert = mask_image.id && ag_effect_get(effect, "invert").i;
    AgValue opacities = ag_vec2(opacity, opacity); /* outside the mask, and inside it */
    opacities.f[invert] = 0;

    AgLayer result = ag_plan_step(plan, (AgStep){.shader = &blend_glsl, .input = input});
    ag_plan_read_nearest(plan, "layer", layer, (AgReach){0});
    ag_plan_read_nearest(plan, "mask", mask, (AgReach){0});
    ag_plan_define(plan, "has_mask", mask_image.id);
    ag_plan_define_int(plan, "mode", ag_effect_get(effect, "mode").i);
    ag_plan_set(plan, "opacities", opacities);
    ag_plan_set(plan, "mask_weights",
                weights_of(has_ids ? RED : ag_effect_get(effect, "channel").i));
    ag_plan_set(plan, "id", ag_float(has_ids ? (float)ag_effect_get(effect, "id").i : -1));
    return result;
}

const AgEffectType ag_blend_effect = {
    .name = "blend",
    .summary = "Lays another image over the picture, everywhere or through a mask",
    .params = params,
    .plan = plan_blend,
};
