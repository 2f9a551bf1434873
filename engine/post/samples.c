/* A pixel on a multisampled silhouette holds two surfaces, and no one depth is right for both. So
 * the point steps that lead from the source to a reader of its depth run once for each sample, and
 * the samples are averaged after them. Usually all of that fuses into one pass. */
#include "post/samples.h"

#include "base/numbers.h"

#include "samples.glsl.h"

#include <string.h>

/* Whether the layer comes from the source's colour by point steps alone. */
static bool follows_source(const AgPlan *plan, AgLayer index) {
    for (; index != plan->source.color; index = ag_layer(plan, index)->step.input) {
        const AgLayerSpec *layer = ag_layer(plan, index);
        if (layer->origin != AG_FROM_STEP || layer->step.kind != AG_KIND_POINT || layer->history ||
            !layer->step.input || layer->step.encoding != AG_ENCODING_LINEAR ||
            !ag_same_grid(&layer->grid, &ag_layer(plan, layer->step.input)->grid))
            return false;
    }
    return true;
}

static bool reads_sampled_data(const AgPlan *plan, AgLayer index, int samples) {
    for (int i = 0; i < ag_layer(plan, index)->inputs.count; i++) {
        const AgInput *input = ag_input(plan, index, i);
        if (ag_layer(plan, input->seen_as)->is_data &&
            ag_layer(plan, input->layer)->samples == samples)
            return true;
    }
    return false;
}

/* Moves the last layer to just after `sampled`, and has every reader that wants whole pixels read
 * it instead. */
static void insert_last(AgPlan *plan, AgLayer sampled) {
    AgLayer resolved = sampled + 1, last = plan->layers.count - 1;
    AgLayerSpec moved = *ag_layer(plan, last);
    memmove(ag_layer(plan, resolved + 1), ag_layer(plan, resolved),
            (size_t)(last - resolved) * sizeof moved);
    *ag_layer(plan, resolved) = moved;
    for (AgLayer index = resolved + 1; index <= last; index++) {
        const AgLayerSpec *layer = ag_layer(plan, index);
        for (int i = 0; i < layer->inputs.count; i++) {
            AgInput *input = ag_input(plan, index, i);
            input->seen_as += input->seen_as > sampled;
            bool wants_pixels = layer->samples <= 1 && !ag_layer(plan, input->seen_as)->is_data;
            input->layer += input->layer > sampled || (input->layer == sampled && wants_pixels);
            input->seen_as += input->seen_as == sampled && wants_pixels;
        }
    }
}

static void add_resolve(AgPlan *plan, AgLayer sampled) {
    const AgLayerSpec spec = *ag_layer(plan, sampled);
    AgStep step = {"resolve", .shader = &samples_glsl, .input = sampled};
    AgLayer resolve = ag_plan_step_on(plan, step, spec.grid);
    ag_plan_set(plan, "samples", ag_int(spec.samples));
    ag_plan_define(plan, "weighs", plan->picture->hdr_resolve);
    if (plan->status != AG_OK)
        return;
    ag_layer(plan, resolve)->resolves = true;
    ag_layer(plan, resolve)->view = spec.view;
    insert_last(plan, sampled);
}

AgLayer ag_plan_samples(AgPlan *plan, AgLayer output) {
    if (plan->status != AG_OK || ag_layer(plan, plan->source.color)->samples <= 1)
        return output;
    AgLayerSpec *source = ag_layer(plan, plan->source.color);
    int samples = source->samples, block = (int)ceil(sqrt(samples));
    bool any = plan->source.wanted[AG_CONTENT_IDS];
    for (AgLayer index = output; index > plan->source.color; index--) {
        if (!reads_sampled_data(plan, index, samples) || !follows_source(plan, index))
            continue;
        for (AgLayer at = index; at != plan->source.color; at = ag_layer(plan, at)->step.input)
            ag_layer(plan, at)->block = block;
        any = true;
    }
    /* OpenGL ES 3.0 cannot read samples, so there the source is drawn larger instead. */
    if (ag_renderer_driver(plan->renderer)->gles) {
        source->block = any ? block : 1;
        source->samples = samples = source->block * source->block;
    }
    for (AgLayer index = output; index > 0; index--) {
        /* The renderer resolves its own targets, but not a host's. */
        bool is_hosts = index == plan->source.color && ag_layer(plan, index)->texture.hosted;
        if (ag_layer(plan, index)->block <= 1 && !is_hosts)
            continue;
        ag_layer(plan, index)->samples = samples;
        add_resolve(plan, index);
        output++;
    }
    return output;
}

bool ag_reads_samples(const AgPlan *plan, AgLayer reader, const AgInput *input) {
    const AgLayerSpec *step = ag_layer(plan, reader), *read = ag_layer(plan, input->layer);
    bool is_own_pixel = input == ag_input(plan, reader, 0) && (step->samples > 1 || step->resolves);
    return read->samples > 1 && step->step.kind != AG_KIND_PROGRAM &&
           (read->block > 1 || is_own_pixel || ag_layer(plan, input->seen_as)->is_data);
}
