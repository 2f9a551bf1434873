#include "post/draw.h"

#include "base/fail.h"
#include "base/id.h"
#include "base/numbers.h"
#include "post/source.h"
#include "post/state.h"

enum {
    MAX_UPLOADED_TEXELS = 1 << 24, /* in tiles, a larger image is uploaded a part at a time */
    MIN_DIVIDED_SIDE = 64,         /* smaller pieces would not upload much less */
};

static bool is_to_draw(const AgStorage *storage) {
    return ag_box_area(storage->need) > 0 && !storage->finished;
}

void ag_find_needs(AgRun *run, AgLayer root, AgBox box, bool kept) {
    const AgPlan *plan = &run->plan;
    for (AgLayer index = 1; index < plan->layers.count; index++) {
        const AgLayerSpec *layer = ag_layer(plan, index);
        AgStorage *storage = ag_storage(run, index);
        storage->need = index == root            ? box
                        : kept && layer->history ? layer->grid.bounds
                                                 : (AgBox){0};
        storage->reads_left = 0;
    }
    for (AgLayer index = plan->layers.count - 1; index > 0; index--) {
        const AgLayerSpec *layer = ag_layer(plan, index);
        const AgStorage *storage = ag_storage(run, index);
        for (int i = 0; is_to_draw(storage) && i < layer->inputs.count; i++) {
            const AgInput *input = ag_input(plan, index, i);
            const AgGrid *grid = &ag_layer(plan, input->seen_as)->grid;
            AgStorage *read = ag_storage(run, input->layer);
            bool in_part = run->tiled && !ag_fusion(run, input->layer)->whole_for;
            read->need =
                ag_box_union(read->need, in_part ? ag_grid_footprint(&layer->grid, storage->need,
                                                                     grid, input->reach)
                                                 : grid->bounds);
            read->reads_left++;
        }
    }
}

static bool is_cropped(const AgRun *run, AgLayer index) {
    const AgLayerSpec *layer = ag_layer(&run->plan, index);
    AgBox bounds = layer->grid.bounds;
    return run->tiled && layer->texture.image.pixels && !ag_fusion(run, index)->whole_for &&
           ag_box_area(ag_storage(run, index)->need) > 0 &&
           (ag_box_area(bounds) > MAX_UPLOADED_TEXELS || !ag_plan_fits(&run->plan, bounds, 1));
}

static int longer_axis(AgBox box) {
    return ag_box_side(box, 1) > ag_box_side(box, 0);
}

AgLayer ag_try_piece(AgRun *run, AgLayer root, AgBox box, const int sides[2]) {
    /* The layer's edges cut padding short, so a piece needs the most near its middle. One more
     * texel on each side allows for how the other pieces round. */
    const AgBox *bounds = &ag_layer(&run->plan, root)->grid.bounds;
    for (int axis = 0; axis < 2; axis++) {
        int middle = (bounds->low[axis] + bounds->high[axis] - sides[axis]) / 2;
        if (sides[axis] >= ag_box_side(box, axis))
            continue;
        box.low[axis] = ag_min(ag_max(middle, box.low[axis]), box.high[axis] - sides[axis]) - 1;
        box.high[axis] = box.low[axis] + sides[axis] + 2;
    }
    ag_find_needs(run, root, box, false);
    for (AgLayer index = 1; index < root; index++) {
        AgBox need = ag_storage(run, index)->need;
        bool uploads_too_much = is_cropped(run, index) && ag_box_area(need) > MAX_UPLOADED_TEXELS &&
                                sides[longer_axis(need)] >= MIN_DIVIDED_SIDE;
        if (uploads_too_much ||
            (!ag_fusion(run, index)->inlined &&
             !ag_plan_fits(&run->plan, need, ag_layer(&run->plan, index)->block)))
            return index;
    }
    return 0;
}

static void return_inputs(AgRun *run) {
    AgChainState *state = run->plan.state;
    for (int s = 0; s < state->pass.stages.count; s++) {
        AgLayer stage = state->pass.stages.items[s];
        for (int i = ag_first_sampled(run, stage); i < ag_layer(&run->plan, stage)->inputs.count;
             i++) {
            AgStorage *read = ag_storage(run, ag_input(&run->plan, stage, i)->layer);
            if (--read->reads_left == 0 && !read->reserved)
                ag_pool_return(&state->pool, read->target.id);
        }
    }
}

static AgStatus draw_pass(AgRun *run, AgLayer index) {
    AgPlan *plan = &run->plan;
    const AgLayerSpec *layer = ag_layer(plan, index);
    AgStorage *storage = ag_storage(run, index);
    if (!storage->reserved) {
        storage->held = storage->need;
        storage->target = ag_run_scratch(run, index, storage->need);
        AG_TRY(ag_pool_lend(plan->renderer, &plan->state->pool, &run->borrower, &storage->target));
    }
    storage->texture = ag_target_color(&storage->target);
    const char *label;
    AG_TRY(ag_pass_begin(run, index));
    AG_TRY(ag_report_begin(run, index, &label));
    AgStatus status;
    do
        status = layer->origin == AG_FROM_DRAWING
                     ? ag_draw_source(plan, storage->need, &storage->target)
                     : ag_pass_draw(run, index, label);
    while (status == AG_OK && ag_report_retimes(plan));
    AG_TRY(ag_report_end(run, index, status));
    if (layer->history && storage->reserved)
        ag_history_written(plan, layer, &storage->target);
    return_inputs(run);
    return AG_OK;
}

/* Each part is a new texture, which the caller releases. */
static void crop_to_need(const AgTexture *whole, AgStorage *storage) {
    storage->held = storage->need;
    storage->texture = ag_texture_from_image(
        ag_image_crop(&whole->image, ag_rect_of_box(storage->need, whole->image.height)));
    storage->texture.id |= whole->id & AG_ID_AS_BYTES;
}

static AgStatus draw_piece(AgRun *run, AgLayer root, AgBox box) {
    AgPlan *plan = &run->plan;
    ag_find_needs(run, root, box, !run->tiled);
    ag_pool_next_tile(&plan->state->pool);
    plan->state->report.count = 0;
    for (AgLayer index = 1; index < plan->layers.count; index++)
        if (is_cropped(run, index))
            crop_to_need(&ag_layer(plan, index)->texture, ag_storage(run, index));
    AgStatus status = AG_OK;
    for (AgLayer index = 1; status == AG_OK && index < plan->layers.count; index++)
        if (is_to_draw(ag_storage(run, index)) && !ag_fusion(run, index)->inlined)
            status = draw_pass(run, index);
    for (AgLayer index = 1; index < plan->layers.count; index++)
        if (is_cropped(run, index))
            ag_release(plan->renderer, ag_storage(run, index)->texture.id);
    return status;
}

static const char *name_of_reader(const AgPlan *plan, AgLayer read) {
    for (AgLayer index = plan->layers.count - 1; index > 0; index--)
        for (int i = 0; i < ag_layer(plan, index)->inputs.count; i++)
            if (ag_input(plan, index, i)->layer == read && ag_layer(plan, index)->effect)
                return ag_layer(plan, index)->effect;
    return "resample";
}

AgStatus ag_draw_layer(AgRun *run, AgLayer root, AgBox box, const int sides[2]) {
    int piece[] = {ag_min(sides[0], ag_box_side(box, 0)), ag_min(sides[1], ag_box_side(box, 1))};
    for (AgLayer large; run->tiled && (large = ag_try_piece(run, root, box, piece));) {
        int axis = longer_axis(ag_storage(run, large)->need);
        if (piece[axis] < 2)
            return AG_FAIL(ag_error_of(run->plan.renderer), AG_ERROR_LIMIT,
                           "effect \"%s\" reads further than the largest texture, of %d pixels a "
                           "side; use a smaller size",
                           name_of_reader(&run->plan, large),
                           ag_renderer_driver(run->plan.renderer)->max_size);
        piece[axis] = ag_ceil_div(piece[axis], 2);
    }
    for (int y = box.low[1]; y < box.high[1]; y += piece[1]) {
        for (int x = box.low[0]; x < box.high[0]; x += piece[0]) {
            AgBox part = {{x, y},
                          {ag_min(x + piece[0], box.high[0]), ag_min(y + piece[1], box.high[1])}};
            AG_TRY(draw_piece(run, root, part));
            bool ends_tile =
                root == run->output && part.high[0] == box.high[0] && part.high[1] == box.high[1];
            if (run->after_piece && !ends_tile)
                AG_TRY(run->after_piece(run->user));
        }
    }
    return AG_OK;
}

AgStatus ag_draw_output(AgRun *run, AgBox box, const AgRenderTarget *target) {
    ag_run_reserve(run, run->output, target, box);
    return ag_draw_layer(run, run->output, box, (int[]){ag_box_side(box, 0), ag_box_side(box, 1)});
}
