#include "post/run.h"

#include "base/fail.h"
#include "base/numbers.h"
#include "post/source.h"
#include "post/state.h"

#include <stdlib.h>

/* A larger image is never uploaded whole. */
enum { MAX_UNDIVIDED_TEXELS = 1 << 26 };

static bool has_huge_layer(const AgPlan *plan) {
    for (AgLayer index = 1; index < plan->layers.count; index++) {
        const AgLayerSpec *layer = ag_layer(plan, index);
        if (!ag_plan_fits(plan, layer->grid.bounds, layer->block) ||
            (layer->texture.image.pixels && ag_box_area(layer->grid.bounds) > MAX_UNDIVIDED_TEXELS))
            return true;
    }
    return false;
}

static AgStatus fuse(AgRun *run, AgLayer output) {
    AgPlan *plan = &run->plan;
    AG_TRY(plan->status);
    if (!AG_RESERVE(run->fusions, plan->layers.count) ||
        !AG_RESERVE(run->storages, plan->layers.count))
        return AG_OUT_OF_MEMORY(ag_error_of(plan->renderer));
    run->output = ag_fuse(plan, output, run->destination.target, run->tiled, run->fusions.items);
    return AG_OK;
}

AgLayer ag_run_nth_pass(const AgRun *run, int n) {
    for (AgLayer index = 1; n > 0 && index <= run->output; index++) {
        const AgFusion *fusion = ag_fusion(run, index);
        if (fusion->readers && !fusion->inlined &&
            ag_layer(&run->plan, index)->origin != AG_FROM_TEXTURE && --n == 0)
            return index;
    }
    return 0;
}

AgStatus ag_run_plan(AgRun *run, const AgPicture *picture, const AgView *view,
                     AgDestination destination, bool tiled) {
    AgPlan *plan = &run->plan;
    AgView drawn = ag_view_multiplied(*view, destination.supersample);
    run->destination = destination;
    ag_motion_advance(&plan->state->motion, view->frame);
    ag_plan_begin(plan, picture, &drawn);
    plan->still_factor = destination.still_factor;
    AgLayer output = ag_plan_frame(plan, &destination);
    run->tiled = tiled || has_huge_layer(plan);
    AG_TRY(fuse(run, output));
    /* The last pass is shown already, and a pass that has gone from the chain cannot be. */
    AgLayer shown = ag_run_nth_pass(run, picture->chain.show_pass);
    if (shown && shown != run->output)
        AG_TRY(fuse(run, ag_plan_shown_pass(plan, shown, &destination)));
    AG_TRY(ag_plan_end(plan));

    /* Viewports of several sizes may share a target, and none of them means that it was resized. */
    const AgRenderTarget *target = destination.target;
    bool is_plain = ag_is_plain(target);
    run->borrower = (AgBorrower){plan->state->runs, target->hosted ? 0 : target->id,
                                 is_plain ? view->width : target->width,
                                 is_plain ? view->height : target->height, run->tiled};
    for (AgLayer index = 0; index < plan->layers.count; index++) {
        const AgLayerSpec *layer = ag_layer(plan, index);
        *ag_storage(run, index) =
            (AgStorage){.finished = layer->origin == AG_FROM_TEXTURE,
                        .texture = layer->texture,
                        .held = layer->blank ? (AgBox){.high = {1, 1}} : layer->grid.bounds};
    }
    return AG_OK;
}

static AgFormat scratch_format(const AgRun *run, AgLayer index) {
    const AgDriverInfo *driver = ag_renderer_driver(run->plan.renderer);
    const AgChain *chain = &run->plan.picture->chain;
    const AgStep *step = &ag_layer(&run->plan, index)->step;
    if (step->format != AG_FORMAT_NONE)
        return step->format;
    AgFormat destination = run->destination.target->format;
    bool precise = chain->precise || chain->check_finite || !driver->half_targets ||
                   destination == AG_FORMAT_RGBA32F ||
                   (run->destination.content != AG_CONTENT_COLOR && step->shader) ||
                   (ag_fusion(run, index)->precise && driver->float_targets);
    /* A CPU spends longer unpacking halves than it saves in memory traffic, if there is little. */
    bool is_reduced = step->scale_x > 1 && step->scale_y > 1;
    precise |= is_reduced && driver->software && driver->float_targets && driver->float_filtering;
    return precise ? AG_FORMAT_RGBA32F : AG_FORMAT_RGBA16F;
}

AgRenderTarget ag_run_scratch(const AgRun *run, AgLayer layer, AgBox box) {
    const AgLayerSpec *spec = ag_layer(&run->plan, layer);
    int block = ag_max(spec->block, 1);
    AgRenderTarget target = {.label = "scratch",
                             .width = ag_box_side(box, 0) * block,
                             .height = ag_box_side(box, 1) * block,
                             .format = scratch_format(run, layer),
                             .samples = 1,
                             .shape = spec->step.cube ? AG_SHAPE_CUBE : AG_SHAPE_2D};
    if (spec->origin == AG_FROM_DRAWING)
        ag_source_storage(&run->plan, &target);
    return target;
}

void ag_run_reserve(AgRun *run, AgLayer layer, const AgRenderTarget *target, AgBox held) {
    AgStorage *storage = ag_storage(run, layer);
    storage->target = *target;
    storage->held = held;
    storage->reserved = true;
}

void ag_run_reserve_history(AgRun *run, AgLayer layer) {
    AgLayerSpec *spec = ag_layer(&run->plan, layer);
    AgRenderTarget target;
    if (spec->history && ag_history_target(&run->plan, spec, run->tiled, &target))
        ag_run_reserve(run, layer, &target, spec->grid.bounds);
    else
        spec->history = 0;
}

void ag_run_free(AgRun *run) {
    ag_plan_free(&run->plan);
    free(run->fusions.items);
    free(run->storages.items);
}
