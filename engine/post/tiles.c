/* Draws a whole frame in tiles: it is planned once, and its shared work is done once. */
#include <afterglow/tiles.h>

#include "base/fail.h"
#include "base/numbers.h"
#include "post/chain.h"
#include "post/draw.h"
#include "post/prepass.h"
#include "post/source.h"
#include "post/state.h"
#include "post/tiling.h"

enum { STILL_SAMPLES = 16, MAX_STILL_TEXELS = 1 << 25 };

typedef struct Frame {
    AgRenderer *renderer;
    AgChainState *state;
    AgPicture picture;
    AgView view;
    AgTiles tiles;
    AgTiling tiling;
    int tiles_done;
} Frame;

static AgStatus report_progress(void *user) {
    const Frame *frame = user;
    if (!frame->tiles.progress)
        return AG_OK;
    int depth = ag_suspend(frame->renderer);
    bool goes_on = frame->tiles.progress(
        &frame->view, (double)frame->tiles_done / frame->tiling.count, frame->tiles.user);
    ag_resume(frame->renderer, depth);
    return goes_on ? AG_OK
                   : AG_FAIL(ag_error_of(frame->renderer), AG_ERROR_CANCELLED,
                             "the export was cancelled");
}

static AgStatus hand_over(const Frame *frame, const AgTile *tile) {
    if (!frame->tiles.take) {
        /* With no read to hold it back, drawing would be queued without bound. */
        ag_finish(frame->renderer);
        return AG_OK;
    }
    ag_before_callback(frame->renderer);
    int depth = ag_suspend(frame->renderer);
    AgStatus status = frame->tiles.take(frame->renderer, tile, frame->tiles.user);
    ag_resume(frame->renderer, depth);
    return ag_callback_status(frame->renderer, status, "take");
}

static AgStatus plan_at(Frame *frame, int still_factor) {
    AgRenderTarget *target = frame->state->tiles[frame->tiles.content];
    AgTiles enlarged = frame->tiles;
    enlarged.supersample *= ag_max(still_factor, 1);
    frame->tiling =
        ag_choose_tiling(&frame->view, &enlarged, ag_renderer_driver(frame->renderer)->max_size);
    *target = (AgRenderTarget){target->id,
                               "tile",
                               frame->tiling.tile_width,
                               frame->tiling.tile_height,
                               frame->tiles.format,
                               .samples = 1,
                               .encoding = frame->tiles.encoding};
    AgDestination destination = {target, frame->tiles.content, frame->tiles.supersample,
                                 still_factor};
    return ag_run_plan(&frame->state->run, &frame->picture, &frame->view, destination,
                       frame->tiling.count > 1);
}

/* Supersampling and multisampling count towards a still's samples. */
static int wanted_still_factor(const Frame *frame) {
    const AgTiles *tiles = &frame->tiles;
    if (tiles->in_sequence || !tiles->take || tiles->content != AG_CONTENT_COLOR ||
        !ag_is_drawn(&frame->picture) || !ag_accumulating_effect(&frame->picture.chain))
        return 0;
    double wanted = sqrt((double)STILL_SAMPLES / ag_max(frame->picture.samples, 1));
    int room = AG_MAX_VIEW_SIDE / ag_max(frame->view.width, frame->view.height);
    return ag_max(ag_min((int)ceil(wanted / tiles->supersample), room / tiles->supersample), 1);
}

/* Whether a layer of a still's enlarged part must be held whole, and is too large for that. */
static bool holds_too_much(const AgRun *run) {
    const AgPlan *plan = &run->plan;
    for (AgLayer index = 1; index < run->output; index++) {
        const AgLayerSpec *layer = ag_layer(plan, index);
        AgBox bounds = layer->grid.bounds;
        if (layer->view == &plan->source_view && layer->origin != AG_FROM_TEXTURE &&
            (layer->history || ag_fusion(run, index)->whole_for) &&
            (ag_box_area(bounds) > MAX_STILL_TEXELS || !ag_plan_fits(plan, bounds, layer->block)))
            return true;
    }
    return false;
}

static AgStatus plan(Frame *frame) {
    int factor = wanted_still_factor(frame);
    AG_TRY(plan_at(frame, factor));
    while (factor > 1 && holds_too_much(&frame->state->run))
        AG_TRY(plan_at(frame, --factor));
    return AG_OK;
}

/* A callback's own chains cannot be seen, so they are taken to keep history at the view's size. */
static bool history_fits(const AgPlan *plan) {
    for (AgLayer index = 1; index < plan->layers.count; index++) {
        const AgLayerSpec *layer = ag_layer(plan, index);
        bool keeps = layer->history || (layer->origin == AG_FROM_DRAWING && plan->picture->draw);
        if (keeps && !ag_history_fits(plan, layer->grid.bounds))
            return false;
    }
    return true;
}

static AgStatus draw_tile(Frame *frame) {
    AgRenderTarget *targets = frame->state->tiles[frame->tiles.content];
    AgId idle = targets[1].id;
    targets[1] = targets[0];
    targets[0].id = idle;
    AgTile tile = ag_tile_at(&frame->tiling, frame->tiles_done);
    tile.target = &targets[0];
    AgRect drawn = {tile.place.x - tile.part.x, tile.place.y - tile.part.y, tile.target->width,
                    tile.target->height};
    frame->view.tile = frame->tiling.count > 1 ? drawn : (AgRect){0};
    AG_TRY(
        ag_draw_output(&frame->state->run, ag_box_of_rect(drawn, frame->view.height), tile.target));
    AG_TRY(hand_over(frame, &tile));
    frame->tiles_done++;
    return report_progress(frame);
}

static AgStatus draw_frame(Frame *frame) {
    AgRun *run = &frame->state->run;
    AG_TRY(plan(frame));
    if (!frame->tiles.take && !history_fits(&run->plan)) {
        frame->view = ag_untiled_view(frame->view, ag_renderer_driver(frame->renderer)->max_size);
        frame->tiles.supersample = 1;
        frame->tiles.side = 0;
        AG_TRY(plan(frame));
    }
    run->after_piece = report_progress;
    run->user = frame;
    AgBox all = {.high = {frame->view.width, frame->view.height}};
    AG_TRY(ag_prepass(run, all, (int[]){frame->tiling.tile_width, frame->tiling.tile_height}));
    while (frame->tiles_done < frame->tiling.count)
        AG_TRY(draw_tile(frame));
    return AG_OK;
}

AgStatus ag_check_tiles(const AgTiles *tiles, AgError *error) {
    if (!ag_content_name(tiles->content))
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "the content must be colour, depth, ids, normals or velocity");
    if (!ag_format_size(tiles->format) ||
        (tiles->format == AG_FORMAT_ID) != (tiles->content == AG_CONTENT_IDS))
        return AG_FAIL(error, AG_ERROR_INVALID, "tiles of %s cannot have the format %s",
                       ag_content_name(tiles->content), ag_format_name(tiles->format));
    if (tiles->supersample < 0 || tiles->supersample > AG_MAX_SUPERSAMPLE)
        return AG_FAIL(error, AG_ERROR_INVALID, "supersample must be from 1 to %d, not %d",
                       AG_MAX_SUPERSAMPLE, tiles->supersample);
    if (tiles->side != 0 && tiles->side < AG_MIN_TILE_SIDE)
        return AG_FAIL(error, AG_ERROR_INVALID, "a tile must be at least %d pixels a side, not %d",
                       AG_MIN_TILE_SIDE, tiles->side);
    return AG_OK;
}

static AgStatus render_tiles(Frame *frame) {
    AG_TRY(ag_check_tiles(&frame->tiles, ag_error_of(frame->renderer)));
    frame->view.tile = (AgRect){0};
    AgRenderTarget whole = {.width = frame->view.width, .height = frame->view.height};
    AG_TRY(ag_resolve_view(frame->renderer, &frame->view, &whole, &(AgView){0}));
    bool is_color = frame->tiles.content == AG_CONTENT_COLOR;
    frame->tiles.supersample = is_color ? ag_max(frame->tiles.supersample, 1) : 1;
    if (!is_color) {
        frame->picture.samples = 1;
        frame->tiles.encoding = AG_ENCODING_LINEAR;
    }
    AG_TRY(ag_state_begin(frame->renderer, frame->view.state, &frame->state));
    return ag_state_end(frame->state, draw_frame(frame));
}

AgStatus ag_render_tiles(AgRenderer *renderer, const AgPicture *picture, const AgView *view,
                         const AgTiles *tiles) {
    ag_enter(renderer);
    bool was_exporting = ag_set_exporting(renderer, true);
    AgStatus status = render_tiles(&(Frame){renderer, NULL, *picture, *view, *tiles});
    ag_set_exporting(renderer, was_exporting);
    return ag_leave(renderer, status);
}
