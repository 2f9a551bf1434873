#include "post/state.h"

#include "base/fail.h"
#include "base/numbers.h"
#include "renderer/services.h"

#include <stdlib.h>

AgStatus ag_chain_state_create(AgRenderer *renderer, AgChainState **state) {
    *state = calloc(1, sizeof **state);
    if (!*state)
        return AG_OUT_OF_MEMORY(ag_error_of(renderer));
    (*state)->zeros = ag_texture(1, 1, AG_FORMAT_RGBA8);
    (*state)->run.plan = (AgPlan){renderer, *state};
    for (int i = 0; i < 2 * AG_COUNT((*state)->tiles); i++)
        (*state)->tiles[i / 2][i % 2] = ag_color_target(0, 0, AG_FORMAT_NONE);
    return AG_OK;
}

static AgStatus find_idle(AgRenderer *renderer, AgChainState *wanted, AgChainState **state) {
    AgOwnState *own = ag_own_state(renderer);
    own->destroy = ag_chain_state_destroy;
    AgChainState **slot = wanted ? &wanted : &own->state;
    while (*slot && (*slot)->busy)
        slot = &(*slot)->inner;
    if (!*slot)
        AG_TRY(ag_chain_state_create(renderer, slot));
    *state = *slot;
    return AG_OK;
}

AgStatus ag_state_begin(AgRenderer *renderer, AgChainState *wanted, AgChainState **state) {
    AG_TRY(find_idle(renderer, wanted, state));
    (*state)->runs++;
    (*state)->busy = true;
    return AG_OK;
}

AgStatus ag_state_end(AgChainState *state, AgStatus status) {
    AgRenderer *renderer = state->run.plan.renderer;
    state->busy = false;
    state->run.after_piece = NULL;
    ag_pool_trim(renderer, &state->pool, state->runs);
    ag_histories_trim(&state->run.plan);
    return status;
}

AgStatus ag_spare_state(AgRenderer *renderer, AgChainState **state) {
    AgChainState *own;
    AG_TRY(find_idle(renderer, NULL, &own));
    if (!own->inner)
        AG_TRY(ag_chain_state_create(renderer, &own->inner));
    *state = own->inner;
    return AG_OK;
}

static AgStatus copy_states(AgRenderer *renderer, const AgChainState *state, AgChainState **copy) {
    do {
        AG_TRY(ag_chain_state_create(renderer, copy));
        if (!state)
            break;
        AG_TRY(ag_histories_copy(renderer, &state->histories, &(*copy)->histories));
        AG_TRY(ag_motion_copy(&(*copy)->motion, &state->motion, ag_error_of(renderer)));
        (*copy)->runs = state->runs;
        copy = &(*copy)->inner;
        state = state->inner;
    } while (state);
    return AG_OK;
}

AgStatus ag_chain_state_clone(AgRenderer *renderer, const AgChainState *state,
                              AgChainState **clone) {
    ag_enter(renderer);
    AgStatus status = copy_states(renderer, state ? state : ag_own_state(renderer)->state, clone);
    if (status != AG_OK) {
        ag_chain_state_destroy(renderer, *clone);
        *clone = NULL;
    }
    return ag_leave(renderer, status);
}

void ag_chain_state_reset(AgRenderer *renderer, AgChainState *state) {
    for (state = state ? state : ag_own_state(renderer)->state; state; state = state->inner) {
        ag_motion_forget(&state->motion);
        ag_histories_forget(renderer, &state->histories);
    }
}

void ag_chain_state_destroy(AgRenderer *renderer, AgChainState *state) {
    while (state) {
        AgChainState *inner = state->inner;
        ag_motion_forget(&state->motion);
        ag_histories_forget(renderer, &state->histories);
        ag_pool_free(renderer, &state->pool);
        ag_report_free(renderer, &state->report);
        ag_release(renderer, state->zeros.id);
        for (int i = 0; i < 2 * AG_COUNT(state->tiles); i++)
            ag_release(renderer, state->tiles[i / 2][i % 2].id);
        ag_lookups_free(renderer, &state->lookups);
        ag_run_free(&state->run);
        free(state->histories.items);
        free(state->pass.stages.items);
        free(state->pass.scopes.items);
        free(state->pass.uniforms.items);
        free(state);
        state = inner;
    }
}
