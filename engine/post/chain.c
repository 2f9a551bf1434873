/* Plans a picture: its source, and then each effect in turn. */
#include "post/chain.h"

#include "base/fail.h"
#include "base/numbers.h"
#include "post/crop.h"
#include "post/effect.h"
#include "post/resample.h"
#include "post/source.h"
#include "renderer/services.h"

#include "mix.glsl.h"
#include "opaque.glsl.h"

#include <math.h>
#include <string.h>

AgChain ag_chain(const AgEffect *effects, int count) {
    return (AgChain){.effects = effects, .count = count, .fuse = true};
}

AgPicture ag_image_picture(AgTexture image) {
    return (AgPicture){
        .image = image, .fit = AG_FIT_COVER, .samples = 1, .chain = ag_chain(NULL, 0)};
}

AgPicture ag_scene_picture(const AgScene *scene, const AgCamera *camera) {
    AgPicture picture = ag_image_picture((AgTexture){0});
    picture.scene = scene;
    picture.camera = camera;
    return picture;
}

AgPicture ag_drawn_picture(AgDrawFn draw, void *user) {
    AgPicture picture = ag_image_picture((AgTexture){0});
    picture.draw = draw;
    picture.user = user;
    return picture;
}

static AgLayer plan_one_shader(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    const AgEffectType *type = effect->type;
    float pixels = ag_plan_pixels(plan, type->reach);
    AgReach reach = pixels > 0 ? (AgReach){pixels, pixels} : (AgReach){AG_ANYWHERE, AG_ANYWHERE};
    bool keeps = type->kind == AG_KIND_HISTORY;
    bool is_program = type->kind == AG_KIND_PROGRAM;
    AgStep step = {NULL,  keeps ? AG_KIND_POINT : type->kind,  type->shader, is_program ? 0 : input,
                   reach, .discontinuous = type->discontinuous};
    const AgLayer layers[AG_CONTENT_COUNT] = {
        [AG_CONTENT_DEPTH] = type->uses_depth ? ag_plan_depth(plan) : 0,
        [AG_CONTENT_IDS] = type->uses_ids ? ag_plan_source(plan, AG_CONTENT_IDS) : 0,
        [AG_CONTENT_NORMALS] = type->uses_normals ? ag_plan_source(plan, AG_CONTENT_NORMALS) : 0,
        [AG_CONTENT_VELOCITY] = type->uses_velocity ? ag_plan_source(plan, AG_CONTENT_VELOCITY) : 0,
    };
    AgLayer history = keeps ? ag_plan_history(plan, 0, step) : 0;
    AgLayer linear = is_program ? ag_plan_encode(plan, input, AG_ENCODING_LINEAR) : 0;

    AgLayer result = ag_plan_step(plan, step);
    ag_plan_set_params(plan, effect);
    if (type->uses_matrices)
        ag_plan_set_matrices(plan);
    if (linear)
        ag_plan_read(plan, "source", linear, reach);
    float far = step.kind == AG_KIND_POINT ? pixels : reach.x;
    for (int content = 0; content < AG_CONTENT_COUNT; content++) {
        if (!layers[content])
            continue;
        float texels = far * fmaxf((float)ag_layer(plan, layers[content])->grid.extent[1] /
                                       (float)plan->view->height,
                                   1);
        ag_plan_read(plan, ag_content_name((AgContent)content), layers[content],
                     (AgReach){texels, texels});
    }
    if (history) {
        ag_plan_read(plan, "history", history, reach);
        ag_plan_keep(plan, 0);
    }
    return result;
}

static bool is_on(const AgEffect *effect) {
    return (effect->enabled && effect->mix != 0) || !effect->id;
}

static AgLayer plan_mix(AgPlan *plan, float amount, AgLayer input, AgLayer result) {
    if (plan->status != AG_OK || amount == 1 || result == input)
        return result;
    /* If the last step is a point step on the effect's input, it can do the mix itself, and so
     * still be fused. */
    AgLayerSpec *last = ag_layer(plan, result);
    if (result == plan->latest && result == plan->layers.count - 1 && !last->history &&
        !last->verbatim && last->step.kind == AG_KIND_POINT && last->step.input == input) {
        last->mixed = true;
        ag_plan_set(plan, "engine_mix", ag_float(amount));
        return result;
    }
    result = ag_plan_step(plan, (AgStep){"mix", .shader = &mix_glsl, .input = result});
    ag_plan_read(plan, "original", input, (AgReach){0});
    if (plan->status == AG_OK &&
        ag_same_grid(&ag_layer(plan, input)->grid, &ag_layer(plan, result)->grid))
        ag_plan_sampling(plan, AG_FILTER_NEAREST, AG_WRAP_CLAMP, false);
    ag_plan_set(plan, "amount", ag_float(amount));
    return result;
}

static AgLayer plan_effect(AgPlan *plan, const AgEffect *effect, AgLayer input);

/* An effect that is a texture of another is planned first, from the same input. */
static void plan_texture_effect(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    if (plan->nesting == AG_MAX_EFFECT_NESTING)
        ag_plan_fail(plan, AG_ERROR_LIMIT,
                     "effects that are textures of each other nest too deeply");
    if (plan->status != AG_OK ||
        !ag_plan_try(plan, ag_effect_check(effect, ag_error_of(plan->renderer))))
        return;
    plan->nesting++;
    AgEffectLayer result = {effect, is_on(effect) ? plan_effect(plan, effect, input) : input};
    plan->nesting--;
    ag_plan_got_memory(plan, AG_PUSH(plan->effect_layers, result));
}

static AgLayer plan_effect(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    const AgParam *params = effect->type->params;
    for (int i = 0; params && params[i].name; i++)
        if (params[i].type == AG_TYPE_TEXTURE && effect->values[i].texture.effect)
            plan_texture_effect(plan, effect->values[i].texture.effect, input);
    if (plan->status != AG_OK)
        return 0;
    plan->effect = effect;
    plan->latest = 0;
    AgLayer result =
        (effect->type->plan ? effect->type->plan : plan_one_shader)(plan, effect, input);
    ag_plan_has(plan, result);
    result = plan_mix(plan, effect->mix, input, result);
    plan->effect = NULL;
    return result;
}

static AgLayer plan_effects(AgPlan *plan, AgLayer layer, int first, int end) {
    for (int i = first; i < end && plan->status == AG_OK; i++) {
        const AgEffect *effect = &plan->picture->chain.effects[i];
        if (is_on(effect))
            layer = plan_effect(plan, effect, layer);
    }
    return layer;
}

/* Returns the effect that changes the picture's size, or NULL. */
static const AgEffect *check_chain(AgPlan *plan, const AgChain *chain) {
    AgError *error = ag_error_of(plan->renderer);
    if (chain->count > AG_MAX_EFFECTS)
        ag_plan_try(plan,
                    AG_FAIL(error, AG_ERROR_LIMIT, "a chain of %d effects is past the limit of %d",
                            chain->count, AG_MAX_EFFECTS));
    if (chain->count > 0 && !chain->effects) {
        ag_plan_fail(plan, AG_ERROR_INVALID, "the chain's effects are NULL");
        return NULL;
    }
    const AgEffect *scaler = NULL;
    for (int i = 0; i < chain->count && plan->status == AG_OK; i++) {
        const AgEffect *effect = &chain->effects[i];
        if (!is_on(effect) || !ag_plan_try(plan, ag_effect_check(effect, error)) ||
            !effect->type->input_scale || !(effect->type->input_scale(effect) < 1))
            continue;
        if (scaler)
            ag_plan_try(plan, AG_FAIL(error, AG_ERROR_INVALID,
                                      "effects \"%s\" and \"%s\" both change the picture's size, "
                                      "and a chain may do that only once",
                                      ag_label(scaler->type->name), ag_label(effect->type->name)));
        scaler = effect;
    }
    return scaler;
}

const AgEffect *ag_accumulating_effect(const AgChain *chain) {
    for (int i = 0; chain->effects && i < ag_min(chain->count, AG_MAX_EFFECTS); i++) {
        const AgEffect *effect = &chain->effects[i];
        if (is_on(effect) && effect->type && effect->type->accumulates)
            return effect;
    }
    return NULL;
}

bool ag_plan_is_still(const AgPlan *plan) {
    return plan->still_factor > 0;
}

/* The source's layers are placed in a view, so a new view needs them planned again. */
static void set_view(AgPlan *plan, const AgView *view, double zoom) {
    plan->view = view;
    plan->zoom = (float)zoom;
    memset(plan->source.layers, 0, sizeof plan->source.layers);
    plan->source.pixel_depth = 0;
}

/* The image's texels for each pixel of the full view. */
static double zoom_of_image(const AgPlan *plan) {
    const AgGrid *image = &ag_layer(plan, plan->source.color)->grid;
    return ag_grid_placed(*image, &plan->full_view, plan->picture->fit).extent[1] /
           plan->full_view.height;
}

static void use_size_of_image(AgPlan *plan) {
    const AgGrid *image = &ag_layer(plan, plan->source.color)->grid;
    double zoom = zoom_of_image(plan);
    plan->source_view = ag_view_scaled(plan->full_view, zoom);
    plan->source_view.width = image->bounds.high[0];
    plan->source_view.height = image->bounds.high[1];
    set_view(plan, &plan->source_view, zoom);
}

/* How many effects at the head of the chain run on the image's own pixels. That helps only if its
 * depth has those same pixels, and the view has others: a change of view ends a fused pass. */
static int count_leading(AgPlan *plan, const AgChain *chain) {
    AgGrid pixels = ag_grid_of_size(plan->view->width, plan->view->height);
    if (ag_same_grid(&pixels, &ag_layer(plan, plan->source.color)->grid))
        return 0;
    int count = 0;
    for (int i = 0; i < chain->count; i++) {
        const AgEffect *effect = &chain->effects[i];
        if (is_on(effect) && !effect->type->at_source_size)
            break;
        count = is_on(effect) ? i + 1 : count;
    }
    AgLayer depth = count && plan->picture->depth.id
                        ? ag_plan_data(plan, ag_plan_crop(plan, plan->picture->depth))
                        : 0;
    return depth && ag_same_grid(&ag_layer(plan, depth)->grid,
                                 &ag_layer(plan, plan->source.color)->grid)
               ? count
               : 0;
}

static AgLayer make_opaque(AgPlan *plan, AgLayer layer) {
    return plan->picture->opaque
               ? ag_plan_step(plan, (AgStep){"opaque", .shader = &opaque_glsl, .input = layer})
               : layer;
}

static void choose_camera(AgPlan *plan, AgLayer image) {
    const AgPicture *picture = plan->picture;
    plan->camera = picture->camera ? *picture->camera : ag_perspective_camera(45, 0.1f, 1000);
    if (image)
        ag_crop_camera(&plan->camera, picture);
    /* The camera drew the image, so it is cropped or padded just as the image is. */
    if (image && plan->camera.aspect == 0) {
        const double *sides = ag_layer(plan, image)->grid.extent;
        plan->camera.aspect = (float)(sides[0] / sides[1]);
        plan->camera.fit = picture->fit;
    }
}

AgLayer ag_plan_picture(AgPlan *plan, bool with_effects) {
    const AgPicture *picture = plan->picture;
    AgChain chain = with_effects ? picture->chain : (AgChain){0};
    const AgEffect *scaler = check_chain(plan, &chain);
    if (plan->status != AG_OK)
        return 0;
    if (plan->still_factor)
        scaler = ag_accumulating_effect(&chain);
    if (scaler && (ag_is_drawn(picture) || !picture->image.id)) {
        double scale =
            plan->still_factor ? plan->still_factor : fmax(scaler->type->input_scale(scaler), 0);
        plan->source_view = ag_view_scaled(plan->full_view, scale);
        set_view(plan, &plan->source_view,
                 (double)plan->source_view.height / plan->full_view.height);
    }
    AgLayer layer = ag_plan_source_color(plan);
    bool is_image = layer && !ag_is_drawn(picture);
    choose_camera(plan, is_image ? layer : 0);
    /* An image that needs no enlarging is resampled as usual. */
    if (is_image && zoom_of_image(plan) >= 1)
        scaler = NULL;
    int leading = scaler     ? (int)(scaler - chain.effects)
                  : is_image ? count_leading(plan, &chain)
                             : 0;
    if (is_image && (scaler || leading))
        use_size_of_image(plan);
    /* With check_finite, the image gets a pass of its own, so that a NaN in it is not blamed on the
     * first effect. */
    if (!layer || (is_image && chain.check_finite)) {
        AgStep copy = ag_copy_step("source", layer);
        copy.like = layer;
        layer = ag_plan_step(plan, copy);
    }

    if (plan->view != &plan->full_view) {
        layer = plan_effects(plan, make_opaque(plan, layer), 0, leading);
        set_view(plan, &plan->full_view, 1);
    }
    if (is_image)
        layer = ag_plan_place(plan, layer, picture->fit);
    if (is_image && !scaler)
        layer = ag_plan_resample(plan, layer, picture->image.filter == AG_FILTER_NEAREST);
    return plan_effects(plan, scaler ? layer : make_opaque(plan, layer), leading, chain.count);
}
