#include "post/fuse.h"

#include "base/fail.h"
#include "base/numbers.h"
#include "renderer/services.h"
#include "scene/values.h"

#include <string.h>

/* Uniform vectors that every pass takes, and that each input adds. */
enum { PASS_VECTORS = 28, INPUT_VECTORS = 5 };

typedef struct Fuser {
    const AgPlan *plan;
    AgFusion *fusions;
    bool tiled;
} Fuser;

typedef struct Cost {
    int samplers, vectors;
} Cost;

static bool reads_anywhere(const AgInput *input) {
    return fminf(input->reach.x, input->reach.y) >= AG_ANYWHERE || input->wrap != AG_WRAP_CLAMP ||
           input->mipmaps;
}

static void count_readers(const AgPlan *plan, AgLayer output, AgFusion *fusions) {
    for (AgLayer index = output; index > 0; index--) {
        const AgLayerSpec *layer = ag_layer(plan, index);
        AgFusion *fusion = &fusions[index];
        fusion->readers += index == output || layer->history;
        fusion->exact |= layer->step.discontinuous;
        if (layer->step.whole || layer->step.vertex)
            fusion->whole_for = layer->effect;
        for (int i = 0; fusion->readers && i < layer->inputs.count; i++) {
            const AgInput *input = ag_input(plan, index, i);
            AgFusion *read = &fusions[input->layer];
            read->readers++;
            read->exact |= fusion->exact;
            if (reads_anywhere(input))
                read->whole_for = ag_label(layer->effect);
        }
    }
}

static Cost cost_of(const AgPlan *plan, AgLayer index) {
    const AgLayerSpec *layer = ag_layer(plan, index);
    Cost cost = {layer->inputs.count, layer->inputs.count * INPUT_VECTORS};
    for (int i = 0; i < layer->uniforms.count; i++) {
        const AgValue *value = &plan->uniforms.items[layer->uniforms.first + i].value;
        cost.vectors +=
            ag_max(ag_ceil_div(ag_float_count(value->type), 4), 1) * ag_max(value->count, 1);
    }
    return cost;
}

/* Whether `reader` is the only one to want its main input, and wants it texel for texel. */
static bool is_only_reader(const Fuser *fuser, AgLayer reader) {
    const AgPlan *plan = fuser->plan;
    const AgInput *input = ag_input(plan, reader, 0);
    const AgFusion *fusion = &fuser->fusions[input->layer];
    return fusion->readers == 1 && input->seen_as == input->layer &&
           ag_same_grid(&ag_layer(plan, input->layer)->grid, &ag_layer(plan, reader)->grid) &&
           !((fuser->tiled || fusion->exact) && fusion->whole_for);
}

/* Filtering does not commute with what comes before it, so only whole pixels may be passed on. */
static bool can_inline_input(const Fuser *fuser, AgLayer reader) {
    const AgLayerSpec *layer = ag_layer(fuser->plan, ag_main_input(fuser->plan, reader));
    AgKind kind = ag_layer(fuser->plan, reader)->step.kind;
    return (kind == AG_KIND_POINT || kind == AG_KIND_PIXEL_WARP) && layer->origin == AG_FROM_STEP &&
           layer->step.kind != AG_KIND_PROGRAM && layer->step.format == AG_FORMAT_NONE &&
           layer->step.encoding == AG_ENCODING_LINEAR &&
           layer->view == ag_layer(fuser->plan, reader)->view && is_only_reader(fuser, reader);
}

/* Inlines the steps that lead to `reader`, as far as the driver's limits allow. */
static void grow_pass(const Fuser *fuser, AgLayer reader) {
    const AgPlan *plan = fuser->plan;
    int max_samplers = ag_renderer_driver(plan->renderer)->max_samplers;
    int max_vectors = ag_max_uniform_vectors(plan->renderer) - PASS_VECTORS;
    Cost total = cost_of(plan, reader);
    for (AgLayer layer; (layer = ag_main_input(plan, reader)); reader = layer) {
        Cost cost = cost_of(plan, layer);
        total = (Cost){total.samplers + cost.samplers - 1, total.vectors + cost.vectors};
        if (!can_inline_input(fuser, reader) || total.samplers > max_samplers ||
            total.vectors > max_vectors)
            return;
        fuser->fusions[layer].inlined = true;
    }
}

/* A step's result in display encoding is opaque, so it is also valid as straight-alpha sRGB. */
static bool is_encoded_for(const AgLayerSpec *layer, const AgRenderTarget *target) {
    return layer->step.encoding == target->encoding ||
           (layer->origin == AG_FROM_STEP && layer->step.encoding == AG_ENCODING_DISPLAY &&
            target->encoding == AG_ENCODING_SRGB);
}

static bool can_draw_directly(const AgPicture *picture, const AgLayerSpec *layer,
                              const AgRenderTarget *target) {
    if (!ag_is_plain(target))
        return false;
    if (layer->origin == AG_FROM_DRAWING)
        return target->stencil == picture->stencil && !ag_borrows_depth(target) &&
               (target->format == AG_FORMAT_RGBA16F || target->format == AG_FORMAT_RGBA32F) &&
               target->depth != AG_DEPTH_NONE && !target->hosted && !target->extra[0] &&
               target->hdr_resolve == picture->hdr_resolve &&
               ag_max(target->samples, 1) == ag_max(picture->samples, 1);
    return layer->origin == AG_FROM_STEP && layer->step.kind == AG_KIND_PROGRAM &&
           (layer->step.format == AG_FORMAT_NONE || layer->step.format == target->format);
}

AgLayer ag_fuse(const AgPlan *plan, AgLayer output, const AgRenderTarget *destination, bool tiled,
                AgFusion *fusions) {
    Fuser fuser = {plan, fusions, tiled};
    memset(fusions, 0, (size_t)plan->layers.count * sizeof *fusions);
    count_readers(plan, output, fusions);
    for (AgLayer index = output; index > 0; index--)
        if (fusions[index].readers && !fusions[index].inlined)
            grow_pass(&fuser, index);

    const AgPicture *picture = plan->picture;
    if (!picture->chain.fuse || picture->chain.check_finite) {
        for (AgFusion *fusion = fusions; fusion < fusions + output; fusion++) {
            fusion->precise = fusion->inlined;
            fusion->inlined = false;
        }
        return output;
    }
    AgLayer result = ag_main_input(plan, output);
    const AgLayerSpec *layer = ag_layer(plan, ag_input(plan, output, 0)->seen_as);
    if (fusions[result].inlined || !is_encoded_for(layer, destination) ||
        !ag_same_grid(&layer->grid, &ag_layer(plan, output)->grid))
        return output;
    fusions[output].copies = true;
    return is_only_reader(&fuser, output) && can_draw_directly(picture, layer, destination)
               ? result
               : output;
}
