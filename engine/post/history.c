#include "post/history.h"

#include "base/fail.h"
#include "post/state.h"
#include "renderer/services.h"

#include <math.h>

enum {
    MAX_TILED_TEXELS = 1 << 25, /* an 8K frame */
    MAX_ABSENT = 64,
    MAX_ABSENT_BYTES = 1 << 30,
};

static int count_repeats(const AgPlan *plan) {
    int repeats = 0;
    /* One effect may be used several times, and each use needs its own history. Uses in the chain
     * are numbered from 0 up, and uses as a texture from -1 down. */
    for (int i = 0; plan->nesting && i < plan->effect_layers.count; i++)
        repeats -= plan->effect_layers.items[i].effect->id == plan->effect->id;
    if (plan->nesting)
        return repeats - 1;
    for (const AgEffect *other = plan->picture->chain.effects; other != plan->effect; other++)
        repeats += other->id == plan->effect->id;
    return repeats;
}

static void advance(AgPlan *plan, AgHistory *history) {
    if (history->unkept_width && plan->full_view.width >= history->unkept_width) {
        ag_plan_fail(plan, AG_ERROR_LIMIT,
                     "its history cannot be carried from frame to frame at this size, which is "
                     "past 33 megapixels or the largest texture; run the frames at a smaller one");
        return;
    }
    if (history->written) {
        ag_ping_pong_swap(&history->pair);
        history->read = history->write;
    }
    history->written = false;
    history->frame = plan->full_view.frame;
    if (history->pair.read.width == 0 || history->frame < history->first_frame)
        history->first_frame = history->frame;
}

/* The effect's history as of this frame; NULL once the run has failed. */
static AgHistory *find(AgPlan *plan, int slot) {
    AgHistories *histories = &plan->state->histories;
    AgHistory wanted = {plan->effect->id, count_repeats(plan), slot, plan->full_view.frame};
    int i = 0;
    while (i < histories->count &&
           (histories->items[i].effect != wanted.effect ||
            histories->items[i].repeat != wanted.repeat || histories->items[i].slot != slot))
        i++;
    if (i == histories->count) {
        wanted.first_frame = wanted.frame;
        wanted.pair = ag_ping_pong(0, 0, AG_FORMAT_NONE);
        wanted.pair.read.label = wanted.pair.write.label = "history";
        ag_plan_got_memory(plan, AG_PUSH(*histories, wanted));
    } else if (histories->items[i].frame != plan->full_view.frame) {
        advance(plan, &histories->items[i]);
    }
    if (plan->status != AG_OK)
        return NULL;
    histories->items[i].last_run = plan->state->runs;
    return &histories->items[i];
}

/* Half floats would stall a slow decay. */
static AgFormat kept_format(AgFormat wanted) {
    return wanted == AG_FORMAT_NONE ? AG_FORMAT_RGBA32F : wanted;
}

AgLayer ag_plan_history(AgPlan *plan, int slot, AgStep step) {
    const AgHistory *history = find(plan, slot);
    AgLayer layer = history ? ag_plan_texture(plan, ag_target_color(&history->pair.read)) : 0;
    if (!layer)
        return 0;
    if (history->pair.read.width > 0)
        ag_layer(plan, layer)->grid = history->read.grid;
    ag_layer(plan, layer)->unbounded = false;

    AgGrid grid = ag_plan_grid(plan, &step);
    if (!step.cube && !ag_same_grid(&grid, &ag_layer(plan, layer)->grid)) {
        AgStep rescale = ag_copy_step("history", layer);
        rescale.format = kept_format(step.format);
        layer = ag_plan_step_on(plan, rescale, grid);
        if (!layer)
            return 0;
        ag_layer(plan, layer)->verbatim = true;
    }
    ag_layer(plan, layer)->step.encoding = step.encoding;
    return layer;
}

bool ag_plan_has_history(AgPlan *plan, int slot, AgStep step) {
    const AgHistory *history = find(plan, slot);
    AgGrid grid = ag_plan_grid(plan, &step);
    return history && history->read.frame == plan->state->motion.frame_before &&
           ag_same_grid(&grid, &history->read.grid);
}

double ag_plan_history_age(AgPlan *plan, int slot) {
    const AgHistory *history = find(plan, slot);
    double delta = fabs(plan->full_view.delta);
    if (!history || history->pair.read.width == 0 ||
        history->read.frame + 1 >= plan->full_view.frame)
        return delta;
    return fmax(delta, plan->full_view.time - history->read.time);
}

int64_t ag_plan_history_frames(AgPlan *plan, int slot) {
    const AgHistory *history = find(plan, slot);
    return history ? history->frame - history->first_frame : 0;
}

void ag_plan_keep(AgPlan *plan, int slot) {
    const AgHistory *history = ag_plan_has(plan, plan->latest) ? find(plan, slot) : NULL;
    if (!history)
        return;
    AgLayerSpec *layer = ag_layer(plan, plan->latest);
    layer->history = 1 + (int)(history - plan->state->histories.items);
    layer->step.format = kept_format(layer->step.format);
}

static AgHistory *history_of(const AgPlan *plan, const AgLayerSpec *layer) {
    return &plan->state->histories.items[layer->history - 1];
}

bool ag_history_fits(const AgPlan *plan, AgBox bounds) {
    return ag_box_area(bounds) <= MAX_TILED_TEXELS && ag_plan_fits(plan, bounds, 1);
}

bool ag_history_target(AgPlan *plan, const AgLayerSpec *layer, bool tiled, AgRenderTarget *target) {
    AgHistory *history = history_of(plan, layer);
    AgBox bounds = layer->grid.bounds;
    /* A poster of a frame that is already kept has no need to keep it again. */
    if (tiled && history->written && !ag_same_grid(&history->write.grid, &layer->grid))
        return false;
    if (tiled && !ag_history_fits(plan, bounds)) {
        history->unkept_width = plan->full_view.width;
        return false;
    }
    *target = history->pair.write;
    target->width = ag_box_side(bounds, 0);
    target->height = ag_box_side(bounds, 1);
    target->format = layer->step.format;
    target->shape = layer->step.cube ? AG_SHAPE_CUBE : AG_SHAPE_2D;
    return true;
}

void ag_history_written(AgPlan *plan, const AgLayerSpec *layer, const AgRenderTarget *target) {
    AgHistory *history = history_of(plan, layer);
    history->pair.write = *target;
    history->write = (AgKeptFrame){layer->grid, plan->full_view.frame, plan->full_view.time};
    history->written = true;
    history->unkept_width = 0;
}

static void drop(AgRenderer *renderer, AgHistories *histories, int index) {
    ag_ping_pong_release(renderer, &histories->items[index].pair);
    histories->items[index] = histories->items[--histories->count];
}

void ag_histories_trim(AgPlan *plan) {
    AgHistories *histories = &plan->state->histories;
    for (;;) {
        int absent = 0, oldest = 0;
        uint64_t bytes = 0;
        for (int i = 0; i < histories->count; i++) {
            const AgHistory *history = &histories->items[i];
            if (history->last_run == plan->state->runs)
                continue;
            absent++;
            bytes += ag_target_bytes(&history->pair.read) + ag_target_bytes(&history->pair.write);
            if (history->last_run < histories->items[oldest].last_run)
                oldest = i;
        }
        if (absent <= 1 || (absent <= MAX_ABSENT && bytes <= MAX_ABSENT_BYTES))
            return;
        drop(plan->renderer, histories, oldest);
    }
}

static AgStatus copy_target(AgRenderer *renderer, const AgRenderTarget *from,
                            const AgRenderTarget *to) {
    AgTexture texture = ag_target_color(from);
    texture.filter = AG_FILTER_NEAREST;
    AgRenderTarget face = *to;
    int faces = from->width == 0 ? 0 : from->shape == AG_SHAPE_CUBE ? 6 : 1;
    for (; face.layer < faces; texture.layer = ++face.layer)
        AG_TRY(ag_copy(renderer, texture, &face));
    return AG_OK;
}

AgStatus ag_histories_copy(AgRenderer *renderer, const AgHistories *from, AgHistories *to) {
    for (int i = 0; i < from->count; i++) {
        const AgPingPong *pair = &from->items[i].pair;
        AgHistory copy = from->items[i];
        copy.pair = (AgPingPong){ag_target_clone(&pair->read), ag_target_clone(&pair->write)};
        if (!AG_PUSH(*to, copy))
            return AG_OUT_OF_MEMORY(ag_error_of(renderer));
        AG_TRY(copy_target(renderer, &pair->read, &copy.pair.read));
        AG_TRY(copy_target(renderer, &pair->write, &copy.pair.write));
    }
    return AG_OK;
}

void ag_histories_forget(AgRenderer *renderer, AgHistories *histories) {
    while (histories->count)
        drop(renderer, histories, 0);
}
