#include "post/draw.h"

#include "base/fail.h"
#include "base/numbers.h"
#include "post/state.h"

enum {
    MAX_UPLOADED_TEXELS = 1 << 24,  /* in pieces, a larger image is uploaded a part at a time */
    MAX_UNDIVIDED_TEXELS = 1 << 26, /* a larger image puts the run in pieces */
    MIN_DIVIDED_SIDE = 64,
};

bool ag_needs_pieces(const AgPlan *plan) {
    for (AgLayer index = 1; index < plan->layers.count; index++) {
        const AgLayerInfo *layer = ag_layer(plan, index);
        if (!ag_fits(plan, layer->grid.bounds) ||
            (layer->image.pixels && ag_box_area(layer->grid.bounds) > MAX_UNDIVIDED_TEXELS))
            return true;
    }
    return plan->view.tile.width < plan->view.width || plan->view.tile.height < plan->view.height;
}

static AgFormat scratch_format(const AgPlan *plan, const AgLayerInfo *layer) {
    const AgDriverInfo *driver = ag_renderer_driver(plan->renderer);
    const AgChain *chain = &plan->picture->chain;
    bool precise = chain->precise || chain->check_finite || !driver->half_targets ||
                   plan->destination->format == AG_FORMAT_RGBA32F;
    /* A CPU spends longer unpacking halves than it saves in memory traffic, if there is little. */
    bool is_reduced = layer->step.scale_x > 1 && layer->step.scale_y > 1;
    precise |= is_reduced && driver->software && driver->float_targets && driver->float_filtering;
    return precise ? AG_FORMAT_RGBA32F : AG_FORMAT_RGBA16F;
}

AgRenderTarget ag_storage_for(const AgPlan *plan, const AgLayerInfo *layer, AgBox box) {
    AgRenderTarget target = {
        .label = "scratch",
        .width = ag_box_side(box, 0),
        .height = ag_box_side(box, 1),
        .format =
            layer->step.format == AG_FORMAT_NONE ? scratch_format(plan, layer) : layer->step.format,
        .samples = 1,
    };
    if (layer->origin == AG_FROM_DRAWING) {
        target.label = "picture";
        target.depth = plan->depth ? AG_DEPTH_TEXTURE : AG_DEPTH_RENDERBUFFER;
        target.samples = plan->picture->samples;
        target.hdr_resolve = plan->picture->hdr_resolve;
    }
    return target;
}

static bool is_to_draw(const AgLayerInfo *layer) {
    return ag_box_area(layer->need) > 0 && !layer->finished;
}

void ag_find_needs(AgPlan *plan, AgLayer root, AgBox box) {
    for (AgLayer index = 1; index < plan->layers.count; index++) {
        AgLayerInfo *layer = ag_layer(plan, index);
        bool is_kept = layer->history && !plan->in_pieces;
        layer->need = index == root ? box : is_kept ? layer->grid.bounds : (AgBox){0};
        layer->reads_left = 0;
    }
    for (AgLayer index = plan->layers.count - 1; index > 0; index--) {
        const AgLayerInfo *layer = ag_layer(plan, index);
        for (int i = 0; is_to_draw(layer) && i < layer->inputs.count; i++) {
            const AgInput *input = ag_input(plan, layer, i);
            AgLayerInfo *read = ag_layer(plan, input->layer);
            AgBox footprint =
                plan->in_pieces && !read->whole_for
                    ? ag_grid_footprint(&layer->grid, layer->need, &read->grid, input->reach)
                    : read->grid.bounds;
            read->need = ag_box_union(read->need, footprint);
            read->reads_left++;
        }
    }
}

static bool is_cropped(const AgPlan *plan, const AgLayerInfo *layer) {
    AgBox bounds = layer->grid.bounds;
    return plan->in_pieces && layer->origin == AG_FROM_TEXTURE && !layer->whole_for &&
           layer->image.pixels && ag_box_area(layer->need) > 0 &&
           (ag_box_area(bounds) > MAX_UPLOADED_TEXELS || !ag_fits(plan, bounds));
}

/* Each part is a new texture, which the caller releases. */
static void crop_to_need(AgLayerInfo *layer) {
    layer->held = layer->need;
    AgImage part = ag_image_crop(&layer->image, ag_rect_of_box(layer->need, layer->image.height));
    layer->texture = ag_texture_from_image(part);
}

AgStatus ag_draw_source(AgRenderer *renderer, const AgPicture *picture, const AgView *view,
                        const AgRenderTarget *target) {
    if (!picture->draw) {
        AgScene scene = *picture->scene;
        if (!scene.clear)
            scene.background = (AgColor){0};
        scene.clear = true;
        return ag_render_view(renderer, &scene, picture->camera, view, target);
    }
    int depth = ag_suspend(renderer);
    ag_before_callback(renderer);
    AgStatus status = picture->draw(renderer, view, target, picture->user);
    ag_resume(renderer, depth);
    return ag_callback_status(renderer, status, "draw");
}

static AgStatus draw_source(AgPlan *plan, const AgLayerInfo *layer) {
    AgView view = plan->view;
    view.tile = ag_rect_of_box(layer->need, view.height);
    return ag_draw_source(plan->renderer, plan->picture, &view, &layer->target);
}

static void return_inputs(AgPlan *plan, const AgLayerInfo *last) {
    for (const AgLayerInfo *stage = last; stage == last || stage->inlined;
         stage = ag_layer(plan, stage->step.input)) {
        for (int i = ag_first_sampled(plan, stage); i < stage->inputs.count; i++) {
            AgLayerInfo *read = ag_layer(plan, ag_input(plan, stage, i)->layer);
            if (--read->reads_left == 0)
                ag_pool_return(&plan->state->pool, read->target.id);
        }
    }
}

static AgStatus run_pass(AgPlan *plan, AgLayerInfo *layer) {
    if (!layer->has_home) {
        layer->held = layer->need;
        layer->target = ag_storage_for(plan, layer, layer->need);
        AG_TRY(ag_pool_lend(plan, &layer->target));
    }
    layer->texture = ag_target_color(&layer->target);
    const char *label;
    AG_TRY(ag_pass_begin(plan, layer));
    AG_TRY(ag_report_begin(plan, layer, &label));
    AgStatus status;
    do
        status = layer->origin == AG_FROM_DRAWING ? draw_source(plan, layer)
                                                  : ag_pass_draw(plan, layer, label);
    while (status == AG_OK && ag_report_retimes(plan));
    AG_TRY(ag_report_end(plan, layer, status));
    if (layer->history && layer->has_home)
        ag_history_written(plan, layer);
    return_inputs(plan, layer);
    return AG_OK;
}

static AgStatus run_passes(AgPlan *plan) {
    AgLayerInfo *first = ag_layer(plan, 1);
    const AgLayerInfo *end = ag_layer(plan, plan->layers.count);
    ag_pool_recall(&plan->state->pool);
    plan->state->report.count = 0;
    for (AgLayerInfo *layer = first; layer < end; layer++)
        if (is_cropped(plan, layer))
            crop_to_need(layer);
    AgStatus status = AG_OK;
    for (AgLayerInfo *layer = first; status == AG_OK && layer < end; layer++)
        if (is_to_draw(layer) && !layer->inlined)
            status = run_pass(plan, layer);
    for (const AgLayerInfo *layer = first; layer < end; layer++)
        if (is_cropped(plan, layer))
            ag_release(plan->renderer, layer->texture.id);
    return status;
}

static int longer_axis(AgBox box) {
    return ag_box_side(box, 1) > ag_box_side(box, 0);
}

const AgLayerInfo *ag_find_oversized(const AgPlan *plan, AgBox box) {
    for (AgLayer index = 1; plan->in_pieces && index < plan->layers.count; index++) {
        const AgLayerInfo *layer = ag_layer(plan, index);
        if ((!layer->inlined && !ag_fits(plan, layer->need)) ||
            (is_cropped(plan, layer) && ag_box_area(layer->need) > MAX_UPLOADED_TEXELS &&
             ag_box_side(box, longer_axis(layer->need)) >= MIN_DIVIDED_SIDE))
            return layer;
    }
    return NULL;
}

static AgStatus ask_to_go_on(const AgPlan *plan) {
    const AgSweep *sweep = &plan->state->sweep;
    if (!sweep->goes_on)
        return AG_OK;
    int depth = ag_suspend(plan->renderer);
    bool goes_on = sweep->goes_on(sweep->user);
    ag_resume(plan->renderer, depth);
    return goes_on ? AG_OK : AG_FAIL(ag_error_of(plan->renderer), AG_ERROR_CANCELLED, "cancelled");
}

static const char *name_of_reader(const AgPlan *plan, const AgLayerInfo *read) {
    for (AgLayer index = plan->layers.count - 1; index > 0; index--) {
        const AgLayerInfo *layer = ag_layer(plan, index);
        for (int i = 0; i < layer->inputs.count; i++)
            if (ag_layer(plan, ag_input(plan, layer, i)->layer) == read && layer->effect)
                return layer->effect;
    }
    return "resample";
}

AgStatus ag_draw_layer(AgPlan *plan, AgLayer root, AgBox box) { // NOLINT(misc-no-recursion)
    if (ag_layer(plan, root)->target.id != plan->destination->id)
        AG_TRY(ask_to_go_on(plan));
    ag_find_needs(plan, root, box);
    const AgLayerInfo *oversized = ag_find_oversized(plan, box);
    if (!oversized)
        return run_passes(plan);

    int axis = longer_axis(oversized->need);
    if (ag_box_side(box, axis) < 2)
        return AG_FAIL(ag_error_of(plan->renderer), AG_ERROR_LIMIT,
                       "effect \"%s\" reads further than the largest texture, of %d pixels a "
                       "side; use a smaller size",
                       name_of_reader(plan, oversized),
                       ag_renderer_driver(plan->renderer)->max_size);
    AgBox rest = box;
    rest.low[axis] = box.high[axis] = box.low[axis] + ag_box_side(box, axis) / 2;
    AG_TRY(ag_draw_layer(plan, root, box));
    AG_TRY(ask_to_go_on(plan));
    return ag_draw_layer(plan, root, rest);
}
