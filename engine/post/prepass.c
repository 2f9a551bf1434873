#include "post/prepass.h"

#include "base/fail.h"
#include "base/numbers.h"
#include "post/draw.h"
#include "post/state.h"

enum {
    MAX_SMALL_TEXELS = 3 << 20,
    MAX_CHECKPOINT_TEXELS = 1 << 24,
    MAX_WHOLE_TEXELS = 1 << 27,
    CHECKPOINT_DEPTH = 3,
    MIN_PIECE_SIDE = 256, /* in pixels */
};

static AgStatus check_whole_layers(const AgRun *run) {
    const AgPlan *plan = &run->plan;
    for (AgLayer index = 1; index < plan->layers.count; index++) {
        const AgLayerSpec *layer = ag_layer(plan, index);
        const AgFusion *fusion = ag_fusion(run, index);
        AgBox bounds = layer->grid.bounds;
        if (fusion->readers && fusion->whole_for &&
            (!ag_plan_fits(plan, bounds, layer->block) || ag_box_area(bounds) > MAX_WHOLE_TEXELS))
            return AG_FAIL(
                ag_error_of(plan->renderer), AG_ERROR_LIMIT,
                "effect \"%s\" cannot be drawn in tiles, and %dx%d is too large to hold "
                "whole (the limits are %d a side and %d megapixels); use a smaller size, "
                "or give its steps a reach",
                fusion->whole_for, ag_box_side(bounds, 0), ag_box_side(bounds, 1),
                ag_renderer_driver(plan->renderer)->max_size, MAX_WHOLE_TEXELS / 1000000);
    }
    return AG_OK;
}

static bool can_hold(const AgPlan *plan, const AgLayerSpec *layer, int64_t texels) {
    return layer->origin == AG_FROM_STEP && layer->block <= 1 &&
           ag_box_area(layer->grid.bounds) <= texels && ag_plan_fits(plan, layer->grid.bounds, 1);
}

static bool is_small(const AgPlan *plan, const AgLayerSpec *layer) {
    const double *extent = layer->grid.extent;
    return can_hold(plan, layer, MAX_SMALL_TEXELS) &&
           extent[0] * extent[1] * 4 <= (double)layer->view->width * layer->view->height;
}

/* Whether effects reach so far that their small layers should be shared. Sharing draws the source
 * twice, so it pays only if padding every tile would draw more than that. */
static bool reaches_far(AgRun *run, AgBox area, const int tile[2]) {
    if (ag_try_piece(run, run->output, area, tile))
        return true;
    const AgPlan *plan = &run->plan;
    AgBox piece = ag_storage(run, run->output)->need;
    int limit = ag_max(tile[0], tile[1]) / 5;
    for (AgLayer index = 1; index < run->output; index++) {
        const AgLayerSpec *layer = ag_layer(plan, index);
        AgBox need = ag_storage(run, index)->need;
        if (!ag_box_area(need) || !is_small(plan, layer))
            continue;
        AgBox pixels =
            ag_grid_footprint(&layer->grid, need, &ag_layer(plan, run->output)->grid, (AgReach){0});
        for (int axis = 0; axis < 2; axis++)
            if (ag_max(piece.low[axis] - pixels.low[axis], pixels.high[axis] - piece.high[axis]) >
                limit)
                return true;
    }
    return false;
}

/* Each shared layer recomputes the full-size ones before it. In a long chain that would be
 * quadratic, so every few passes one of those is shared too, if it fits. */
static bool is_checkpoint(AgRun *run, AgLayer index) {
    const AgLayerSpec *layer = ag_layer(&run->plan, index);
    return ag_storage(run, index)->depth >= CHECKPOINT_DEPTH &&
           ag_fusion(run, index)->readers > 1 && can_hold(&run->plan, layer, MAX_CHECKPOINT_TEXELS);
}

static void measure_depth(AgRun *run, AgLayer index) {
    int depth = 0;
    for (int i = 0; i < ag_layer(&run->plan, index)->inputs.count; i++) {
        const AgStorage *read = ag_storage(run, ag_input(&run->plan, index, i)->layer);
        depth = ag_max(depth, read->finished ? 0 : read->depth);
    }
    ag_storage(run, index)->depth = depth + !ag_fusion(run, index)->inlined;
}

static AgStatus share(AgRun *run, AgLayer index, int tile_side) {
    AgPlan *plan = &run->plan;
    const AgLayerSpec *layer = ag_layer(plan, index);
    AgStorage *storage = ag_storage(run, index);
    if (!storage->reserved) {
        AgRenderTarget target = ag_run_scratch(run, index, storage->shared);
        ag_pool_next_tile(&plan->state->pool);
        AG_TRY(ag_pool_lend(plan->renderer, &plan->state->pool, &run->borrower, &target));
        ag_run_reserve(run, index, &target, storage->shared);
    }
    /* These always fill their target from its corner. */
    bool at_once = layer->origin == AG_FROM_DRAWING || layer->step.kind == AG_KIND_PROGRAM ||
                   layer->step.whole;
    const double *picture = ag_layer(plan, run->output)->grid.extent;
    int sides[2];
    for (int axis = 0; axis < 2; axis++)
        sides[axis] = at_once ? ag_box_side(storage->held, axis)
                              : (int)ceil(ag_max(tile_side, MIN_PIECE_SIDE) *
                                          layer->grid.extent[axis] / picture[axis]);
    AG_TRY(ag_draw_layer(run, index, storage->held, sides));
    storage->finished = true;
    return AG_OK;
}

/* Returns to the pool the shared layers that were needed only to compute other shared layers. */
static void return_spent(AgRun *run, AgBox area) {
    ag_find_needs(run, run->output, area, true);
    for (AgLayer index = 1; index < run->output; index++) {
        AgStorage *storage = ag_storage(run, index);
        if (storage->reserved && !ag_box_area(storage->need)) {
            ag_pool_return(&run->plan.state->pool, storage->target.id);
            storage->reserved = false;
        }
    }
}

AgStatus ag_prepass(AgRun *run, AgBox area, const int tile[2]) {
    const AgPlan *plan = &run->plan;
    ag_pool_recall(&plan->state->pool);
    for (AgLayer index = 1; index < plan->layers.count; index++)
        ag_run_reserve_history(run, index);
    if (!run->tiled)
        return AG_OK;
    AG_TRY(check_whole_layers(run));
    bool far = reaches_far(run, area, tile);
    ag_find_needs(run, run->output, area, true);
    for (AgLayer index = 1; index < plan->layers.count; index++)
        ag_storage(run, index)->shared = ag_storage(run, index)->need;

    for (AgLayer index = 1; index < plan->layers.count; index++) {
        const AgLayerSpec *layer = ag_layer(plan, index);
        const AgStorage *storage = ag_storage(run, index);
        measure_depth(run, index);
        if (index == run->output || storage->finished || ag_fusion(run, index)->inlined ||
            !ag_box_area(storage->shared))
            continue;
        if (layer->history || ag_fusion(run, index)->whole_for ||
            (far && (is_small(plan, layer) || is_checkpoint(run, index)))) {
            AG_TRY(share(run, index, ag_max(tile[0], tile[1])));
            return_spent(run, area);
        }
    }
    return AG_OK;
}
