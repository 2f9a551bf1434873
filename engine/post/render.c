/* The calls that draw a picture into a target, or ask about it without drawing. */
#include "base/fail.h"
#include "post/draw.h"
#include "post/prepass.h"
#include "post/source.h"
#include "post/state.h"

#include <afterglow/host.h>

#include <stdio.h>

static AgStatus draw(AgRun *run, const AgPicture *picture, const AgView *view,
                     const AgRenderTarget *target) {
    bool is_tile = view->tile.width < view->width || view->tile.height < view->height;
    AgBox box = ag_box_of_rect(view->tile, view->height);
    AG_TRY(ag_run_plan(run, picture, view, (AgDestination){target, .supersample = 1}, is_tile));
    AG_TRY(ag_prepass(run, box, (int[]){view->tile.width, view->tile.height}));
    return ag_draw_output(run, box, target);
}

static AgStatus render_picture(AgRenderer *renderer, const AgPicture *picture, const AgView *wanted,
                               const AgRenderTarget *target) {
    if (!target->id || target->width < 1 || target->height < 1)
        return ag_clear(renderer, (AgColor){0}, target); /* for its message */
    if (target->format == AG_FORMAT_ID)
        return AG_FAIL(ag_error_of(renderer), AG_ERROR_INVALID,
                       "a picture makes colour, and target \"%s\" holds ids",
                       ag_label(target->label));
    AgView view;
    AgChainState *state;
    AG_TRY(ag_resolve_view(renderer, wanted, target, &view));
    AG_TRY(ag_state_begin(renderer, view.state, &state));
    return ag_state_end(state, draw(&state->run, picture, &view, target));
}

AgStatus ag_render_picture(AgRenderer *renderer, const AgPicture *picture, const AgView *view,
                           const AgRenderTarget *target) {
    target = ag_destination(renderer, target);
    if (!target)
        return AG_OK;
    ag_enter(renderer);
    return ag_leave(renderer, render_picture(renderer, picture, view, target));
}

AgStatus ag_render_chain(AgRenderer *renderer, const AgChain *chain, AgTexture source,
                         const AgView *view, const AgRenderTarget *target) {
    AgPicture picture = ag_image_picture(source);
    picture.chain = *chain;
    return ag_render_picture(renderer, &picture, view, target);
}

static AgStatus present(AgRenderer *renderer, const AgRenderTarget *window) {
    AgView view = ag_view(window->width, window->height);
    AG_TRY(ag_spare_state(renderer, &view.state));
    AgRenderTarget screen = ag_host_target(0, window->width, window->height, AG_FORMAT_RGBA8);
    AgPicture picture = ag_image_picture(ag_target_color(window));
    return render_picture(renderer, &picture, &view, &screen);
}

AgStatus ag_present(AgRenderer *renderer) {
    const AgRenderTarget *window = ag_destination(renderer, NULL);
    if (!window)
        return AG_OK;
    ag_enter(renderer);
    return ag_leave(renderer, present(renderer, window));
}

/* Plans the picture in a state of its own. Destroy that even if this fails. */
static AgStatus plan_only(AgRenderer *renderer, const AgPicture *picture, const AgView *view,
                          AgChainState **state) {
    static const AgRenderTarget target = {.format = AG_FORMAT_RGBA16F};
    AG_TRY(ag_chain_state_create(renderer, state));
    (*state)->run.plan.dry = true;
    AgView whole = view ? *view : ag_view(1, 1);
    return ag_run_plan(&(*state)->run, picture, &whole, (AgDestination){&target, .supersample = 1},
                       false);
}

AgStatus ag_layers_read(AgRenderer *renderer, const AgPicture *picture, const AgView *view,
                        unsigned *contents) {
    AgChainState *state;
    AgStatus status = plan_only(renderer, picture, view, &state);
    *contents = 0;
    for (int content = 0; state && content < AG_CONTENT_COUNT; content++)
        *contents |= state->run.plan.source.layers[content] ? 1U << content : 0;
    ag_chain_state_destroy(renderer, state);
    return status;
}

static bool remembers(const AgChainState *state) {
    return state->histories.count > 0 || state->motion.now.has_camera;
}

/* An effect at a mix of 0 may come back with what it kept on earlier frames. */
static bool skipped_effect_remembers(AgRenderer *renderer, AgPicture picture, const AgView *view) {
    AgChain chain = picture.chain;
    bool keeps = false;
    for (int i = 0; i < chain.count && !keeps; i++) {
        if (chain.effects[i].mix != 0)
            continue;
        AgEffect effect = chain.effects[i];
        effect.mix = 1;
        picture.chain = ag_chain(&effect, 1);
        AgChainState *state;
        keeps = plan_only(renderer, &picture, view, &state) == AG_OK && remembers(state);
        ag_chain_state_destroy(renderer, state);
    }
    return keeps;
}

AgStatus ag_picture_keeps_history(AgRenderer *renderer, const AgPicture *picture,
                                  const AgView *view, bool *keeps) {
    AgChainState *state;
    AgStatus status = plan_only(renderer, picture, view, &state);
    *keeps =
        status == AG_OK && (remembers(state) || skipped_effect_remembers(renderer, *picture, view));
    /* Chains that a `draw` callback runs are not in the plan. Their history shows only in the inner
     * states of an earlier run. */
    const AgChainState *used = view && view->state ? view->state : ag_own_state(renderer)->state;
    for (; picture->draw && used && used->inner; used = used->inner)
        *keeps |= remembers(used->inner);
    ag_chain_state_destroy(renderer, state);
    return status;
}

static AgStatus show_next(AgRun *run, AgPicture *picture, AgPassInfo *shown) {
    AgChain *chain = &picture->chain;
    AgLayer pass = chain->show_layer ? 0 : ag_run_nth_pass(run, chain->show_pass + 1);
    if (pass && pass != run->output) {
        AgBox bounds = ag_layer(&run->plan, pass)->grid.bounds;
        AG_TRY(ag_pass_begin(run, pass));
        *shown = ag_describe_pass(run, bounds, ag_run_scratch(run, pass, bounds).format);
        chain->show_pass++;
        return AG_OK;
    }
    chain->show_pass = 0;
    do
        chain->show_layer = (chain->show_layer + 1) % AG_CONTENT_COUNT;
    while (chain->show_layer && !ag_source_has(picture, chain->show_layer));
    *shown = (AgPassInfo){"", run->plan.view->width, run->plan.view->height, .milliseconds = -1};
    snprintf(shown->label, sizeof shown->label, "%s",
             chain->show_layer ? ag_content_name(chain->show_layer) : "result");
    return AG_OK;
}

AgStatus ag_picture_show_next(AgRenderer *renderer, AgPicture *picture, const AgView *view,
                              AgPassInfo *shown) {
    AgPicture plain = *picture;
    plain.chain.show_layer = AG_CONTENT_COLOR;
    plain.chain.show_pass = 0;
    AgChainState *state;
    AgStatus status = plan_only(renderer, &plain, view, &state);
    if (status == AG_OK)
        status = show_next(&state->run, picture, shown);
    ag_chain_state_destroy(renderer, state);
    return status;
}
