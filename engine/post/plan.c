/* The calls that build the graph. */
#include "post/graph.h"

#include "base/encoding.h"
#include "base/fail.h"
#include "base/id.h"
#include "base/numbers.h"
#include "post/state.h"
#include "renderer/services.h"
#include "scene/values.h"

#include "identity.glsl.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_LAYERS = 1 << 14 };

void ag_plan_begin(AgPlan *plan, const AgPicture *picture, const AgView *view) {
    plan->layers.count = plan->inputs.count = plan->uniforms.count = 0;
    plan->constants.count = plan->floats.count = plan->effect_layers.count = 0;
    plan->picture = picture;
    plan->full_view = *view;
    plan->view = &plan->full_view;
    plan->zoom = 1;
    plan->latest = 0;
    plan->source = (AgSourceLayers){0};
    plan->effect = NULL;
    plan->status = AG_OK;
    ag_plan_add(plan, (AgLayerSpec){0});
}

AgStatus ag_plan_end(AgPlan *plan) {
    for (int i = 0; i < plan->uniforms.count; i++) {
        AgValue *value = &plan->uniforms.items[i].value;
        if (value->count > 0)
            value->array = plan->floats.items + value->i;
    }
    return plan->status;
}

void ag_plan_free(AgPlan *plan) {
    free(plan->layers.items);
    free(plan->inputs.items);
    free(plan->uniforms.items);
    free(plan->constants.items);
    free(plan->floats.items);
    free(plan->workspace.items);
    free(plan->effect_layers.items);
}

AgLayer ag_plan_fail(AgPlan *plan, AgStatus status, const char *message) {
    if (plan->status != AG_OK)
        return 0;
    AgError *error = ag_error_of(plan->renderer);
    plan->status = status == AG_OK ? AG_ERROR_INVALID : status;
    if (plan->effect)
        ag_set_error(error, plan->status, "effect \"%s\": %s", ag_label(plan->effect->type->name),
                     message);
    else
        ag_set_error(error, plan->status, "%s", message);
    return 0;
}

bool ag_plan_try(AgPlan *plan, AgStatus status) {
    if (status != AG_OK)
        ag_plan_fail(plan, status, ag_renderer_error(plan->renderer));
    return plan->status == AG_OK;
}

bool ag_plan_got_memory(AgPlan *plan, bool got) {
    if (!got)
        ag_plan_fail(plan, AG_ERROR_MEMORY, "out of memory");
    return got;
}

bool ag_plan_has(AgPlan *plan, AgLayer layer) {
    if (layer < 1 || layer >= plan->layers.count)
        ag_plan_fail(plan, AG_ERROR_INVALID, "it uses a layer that this run's plan did not give");
    return plan->status == AG_OK;
}

bool ag_plan_fits(const AgPlan *plan, AgBox box, int block) {
    return ag_max(ag_box_side(box, 0), ag_box_side(box, 1)) <=
           ag_renderer_driver(plan->renderer)->max_size / ag_max(block, 1);
}

AgLayer ag_plan_add(AgPlan *plan, AgLayerSpec layer) {
    if (plan->layers.count == MAX_LAYERS)
        ag_plan_fail(plan, AG_ERROR_LIMIT, "the chain is past the limit of 16384 steps");
    layer.effect = plan->effect ? ag_label(plan->effect->type->name) : NULL;
    layer.view = plan->view;
    layer.inputs = (AgRange){plan->inputs.count};
    layer.uniforms = (AgRange){plan->uniforms.count};
    layer.constants = (AgRange){plan->constants.count};
    if (plan->status != AG_OK || !ag_plan_got_memory(plan, AG_PUSH(plan->layers, layer)))
        return 0;
    return plan->layers.count - 1;
}

AgLayer ag_plan_alias(AgPlan *plan, AgLayer layer, AgGrid grid) {
    if (!ag_plan_has(plan, layer))
        return 0;
    const AgLayerSpec *original = ag_layer(plan, layer);
    if (ag_same_grid(&original->grid, &grid))
        return layer;
    return ag_plan_add(
        plan,
        (AgLayerSpec){
            AG_FROM_ALIAS,
            .step = {.input = original->origin == AG_FROM_ALIAS ? original->step.input : layer,
                     .format = original->step.format,
                     .encoding = original->step.encoding},
            .grid = grid, .content = original->content, .unbounded = original->unbounded,
            .is_data = original->is_data, .converts_depth = original->converts_depth});
}

AgStep ag_copy_step(const char *label, AgLayer input) {
    return (AgStep){.label = label, .shader = &identity_glsl, .input = input};
}

static const char *step_fault(const AgStep *step) {
    if (!step->shader || !step->shader->source)
        return "it has no shader";
    if ((unsigned)step->kind > AG_KIND_PROGRAM || step->kind == AG_KIND_HISTORY ||
        (unsigned)step->encoding > AG_ENCODING_DISPLAY)
        return "a step's kind or encoding is out of range";
    if (step->kind == AG_KIND_PROGRAM && step->input)
        return "a program has no input; name its layers with ag_plan_read";
    if (step->cube &&
        (step->kind != AG_KIND_PROGRAM || !step->width || step->width != step->height))
        return "a cube is drawn by a program, with an equal width and height";
    if (step->kind != AG_KIND_PROGRAM && step->kind != AG_KIND_POINT && !step->input)
        return "a warp or a gather needs an input";
    return NULL;
}

static AgLayer add_step(AgPlan *plan, AgStep step, AgGrid grid) {
    const char *fault = step_fault(&step);
    if (fault)
        return ag_plan_fail(plan, AG_ERROR_INVALID, fault);
    plan->latest = ag_plan_add(
        plan, (AgLayerSpec){.step = step, .grid = grid, .verbatim = step.kind == AG_KIND_PROGRAM});
    AgReach reach =
        step.reach.x != 0 || step.reach.y != 0 ? step.reach : (AgReach){AG_ANYWHERE, AG_ANYWHERE};
    if (step.input)
        ag_plan_read(plan, "source", step.input, step.kind == AG_KIND_POINT ? (AgReach){0} : reach);
    if (plan->status != AG_OK)
        return 0;
    /* On llvmpipe this is faster than texelFetch. */
    if (step.input && step.kind == AG_KIND_POINT &&
        ag_same_grid(&grid, &ag_layer(plan, step.input)->grid))
        ag_plan_sampling(plan, AG_FILTER_NEAREST, AG_WRAP_CLAMP, false);
    return plan->latest;
}

static AgTexture as_stored(AgTexture texture, AgEncoding encoding) {
    texture.id |= AG_ID_AS_BYTES;
    if (texture.image.format == AG_FORMAT_SRGBA8)
        texture.image.format = AG_FORMAT_RGBA8;
    texture.encoding = encoding;
    return texture;
}

AgLayer ag_plan_encode(AgPlan *plan, AgLayer layer, AgEncoding encoding) {
    if (!ag_plan_has(plan, layer))
        return 0;
    const AgLayerSpec *info = ag_layer(plan, layer);
    bool decodes = encoding == AG_ENCODING_LINEAR;
    if (info->step.encoding == encoding)
        return layer;
    if (decodes && info->decoded)
        return info->decoded;
    /* An image from a file is in this encoding already, with its colour under zero alpha intact. */
    if (encoding == AG_ENCODING_SRGB && info->texture.image.pixels &&
        info->texture.image.format == AG_FORMAT_SRGBA8 && info->step.encoding == AG_ENCODING_LINEAR)
        return ag_plan_texture(plan, as_stored(info->texture, encoding));
    AgStep step = ag_copy_step(decodes ? "decode" : "encode", layer);
    step.encoding = encoding;
    AgLayer converted = add_step(plan, step, info->grid);
    if (decodes)
        ag_layer(plan, layer)->decoded = converted;
    return converted;
}

AgLayer ag_plan_step_on(AgPlan *plan, AgStep step, AgGrid grid) {
    /* Decoding each pixel once is cheaper than decoding every tap. */
    if (step.input && (step.kind == AG_KIND_GATHER || step.kind == AG_KIND_WARP))
        step.input = ag_plan_encode(plan, step.input, AG_ENCODING_LINEAR);
    return add_step(plan, step, grid);
}

AgGrid ag_plan_grid(AgPlan *plan, const AgStep *step) {
    return step->like && ag_plan_has(plan, step->like) ? ag_layer(plan, step->like)->grid
                                                       : ag_grid_of_step(step, plan->view);
}

AgLayer ag_plan_step(AgPlan *plan, AgStep step) {
    return ag_plan_step_on(plan, step, ag_plan_grid(plan, &step));
}

/* NULL once the run has failed. */
static AgLayerSpec *latest_step(AgPlan *plan) {
    return ag_plan_has(plan, plan->latest) ? ag_layer(plan, plan->latest) : NULL;
}

/* False only if the step's shader surely takes nothing but whole texels from this input. It runs on
 * every frame, so it searches the text and does not parse it. */
static bool may_filter(const AgLayerSpec *layer, const char *name) {
    const AgStep *step = &layer->step;
    bool is_main = step->input && !layer->inputs.count;
    if (step->kind == AG_KIND_PROGRAM || (is_main && step->kind != AG_KIND_GATHER) || !name ||
        !*name || strstr(step->shader->source, "define"))
        return true;
    for (const char *at = step->shader->source; (at = strstr(at, name));) {
        at += strlen(name);
        if (strchr("(/\\", at[strspn(at, " \t\r\n")]))
            return true;
    }
    return false;
}

void ag_plan_read(AgPlan *plan, const char *name, AgLayer layer, AgReach reach) {
    AgLayerSpec *step = latest_step(plan);
    if (!step || !ag_plan_has(plan, layer))
        return;
    if (layer == plan->latest) {
        ag_plan_fail(plan, AG_ERROR_SELF_SAMPLING,
                     "a step reads itself; get the layers that it reads before adding it");
        return;
    }
    const AgLayerSpec *read = ag_layer(plan, layer);
    AgInput input = {
        name,
        read->origin == AG_FROM_ALIAS ? read->step.input : layer,
        layer,
        step->step.kind == AG_KIND_PROGRAM ? (AgReach){AG_ANYWHERE, AG_ANYWHERE} : reach,
        read->is_data || !may_filter(step, name) ? AG_FILTER_NEAREST : read->texture.filter,
        read->texture.wrap,
        read->texture.mipmaps};
    step->inputs.count += ag_plan_got_memory(plan, AG_PUSH(plan->inputs, input));
}

void ag_plan_sampling(AgPlan *plan, AgFilter filter, AgWrap wrap, bool mipmaps) {
    const AgLayerSpec *step = latest_step(plan);
    if (!step || !step->inputs.count) {
        ag_plan_fail(plan, AG_ERROR_INVALID, "ag_plan_sampling must follow ag_plan_read");
        return;
    }
    AgInput *input = ag_input(plan, plan->latest, step->inputs.count - 1);
    input->filter = filter;
    input->wrap = wrap;
    input->mipmaps = mipmaps;
}

float ag_plan_pixels(const AgPlan *plan, AgLength length) {
    return ag_length_in(length, &plan->full_view) * plan->zoom;
}

/* As ag_has_id in prelude.glsl reads them. */
static AgValue ids_as_matrix(const AgIds *ids) {
    AgValue matrix = {AG_TYPE_MAT4};
    for (int i = 0; i < AG_MAX_IDS; i++)
        matrix.f[i] = ids->all ? -1 : (float)ids->list[i];
    return matrix;
}

void ag_plan_set(AgPlan *plan, const char *name, AgValue value) {
    if (value.type == AG_TYPE_TEXTURE) {
        ag_plan_read(plan, name, ag_plan_texture(plan, value.texture),
                     (AgReach){AG_ANYWHERE, AG_ANYWHERE});
        return;
    }
    AgLayerSpec *step = latest_step(plan);
    if (!step)
        return;
    if (value.type == AG_TYPE_LENGTH)
        value = ag_float(ag_plan_pixels(plan, value.length));
    if (value.type == AG_TYPE_IDS)
        value = ids_as_matrix(&value.ids);
    if (value.count > 0) {
        int floats = ag_float_count(value.type) * value.count;
        if (!ag_plan_try(plan, ag_value_check(&value, ag_error_of(plan->renderer))) ||
            !ag_plan_got_memory(plan, AG_RESERVE(plan->floats, floats)))
            return;
        memcpy(plan->floats.items + plan->floats.count, value.array,
               (size_t)floats * sizeof(float));
        value.i = plan->floats.count; /* the list may yet move */
        plan->floats.count += floats;
    }
    step->uniforms.count +=
        ag_plan_got_memory(plan, AG_PUSH(plan->uniforms, (AgUniform){name, value}));
}

static void define(AgPlan *plan, AgConstant constant) {
    AgLayerSpec *step = latest_step(plan);
    if (step)
        step->constants.count += ag_plan_got_memory(plan, AG_PUSH(plan->constants, constant));
}

void ag_plan_define(AgPlan *plan, const char *name, bool value) {
    define(plan, (AgConstant){name, value, .is_bool = true});
}

void ag_plan_define_int(AgPlan *plan, const char *name, int value) {
    define(plan, (AgConstant){name, value});
}

void ag_plan_set_params(AgPlan *plan, const AgEffect *effect) {
    const AgParam *params = effect->type->params;
    for (int i = 0; params && params[i].name; i++)
        ag_plan_set(plan, params[i].name, effect->values[i]);
}

AgLayer ag_plan_texture(AgPlan *plan, AgTexture texture) {
    for (int i = plan->effect_layers.count - 1; texture.effect && i >= 0; i--)
        if (plan->effect_layers.items[i].effect == texture.effect)
            return plan->effect_layers.items[i].layer;
    if (!texture.id)
        texture = plan->state->zeros;
    AgTextureInfo info;
    if (plan->status != AG_OK ||
        !ag_plan_try(plan, ag_describe_texture(plan->renderer, &texture, &info)))
        return 0;
    AgGrid grid = ag_grid_of_size(info.width, info.height);
    if (info.blank)
        grid = ag_grid_of_size(ag_max(texture.image.width, 1), ag_max(texture.image.height, 1));
    return ag_plan_add(
        plan, (AgLayerSpec){
                  .origin = AG_FROM_TEXTURE,
                  .step = {.format = info.format, .encoding = texture.encoding},
                  .grid = grid,
                  .texture = texture,
                  .blank = info.blank,
                  .unbounded = ag_format_is_float(info.format),
                  .is_data = info.format == AG_FORMAT_ID || texture.kind == AG_TEXTURE_DEPTH,
                  .samples = info.samples,
              });
}

AgLayer ag_plan_data(AgPlan *plan, AgTexture texture) {
    AgFormat format = texture.image.format;
    if (texture.image.pixels && (format == AG_FORMAT_SRGBA8 || format == AG_FORMAT_SRGBA16))
        texture = as_stored(texture, AG_ENCODING_LINEAR);
    texture.encoding = AG_ENCODING_LINEAR;
    texture.wrap = AG_WRAP_CLAMP;
    texture.mipmaps = false;
    AgLayer layer = ag_plan_texture(plan, texture);
    if (layer && !texture.effect)
        ag_layer(plan, layer)->is_data = true;
    return layer;
}

const AgView *ag_plan_view(const AgPlan *plan) {
    return plan->view;
}

float ag_plan_length(const AgPlan *plan, const AgEffect *effect, const char *key) {
    AgValue value = ag_effect_get(effect, key);
    return value.type == AG_TYPE_LENGTH ? ag_plan_pixels(plan, value.length) : 0;
}

void ag_plan_layer_size(const AgPlan *plan, AgLayer layer, int *width, int *height) {
    bool exists = layer > 0 && layer < plan->layers.count;
    *width = exists ? (int)ceil(ag_layer(plan, layer)->grid.extent[0]) : 1;
    *height = exists ? (int)ceil(ag_layer(plan, layer)->grid.extent[1]) : 1;
}
