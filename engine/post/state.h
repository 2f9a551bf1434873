/* What a view keeps from one frame to the next. Its lists keep their memory, so a frame that is
 * like the last one allocates nothing. */
#ifndef AG_POST_STATE_H
#define AG_POST_STATE_H

#include "post/history.h"
#include "post/lookup.h"
#include "post/motion.h"
#include "post/pass.h"
#include "post/report.h"

struct AgChainState {
    AgRun run;
    AgPassLists pass;
    AgPool pool;
    AgHistories histories;
    AgMotion motion;
    AgLookups lookups;
    AgReport report;
    AgTexture zeros;
    /* For ag_render_tiles: the latest tile and the one before it. Each content has its own pair, so
     * that reading colour and depth in turn rebuilds nothing. */
    AgRenderTarget tiles[AG_CONTENT_VELOCITY + 1][2];
    uint64_t runs;
    bool busy;
    AgChainState *inner; /* for chains that this one's `draw` callback runs */
};

/* Starts a run. `*state` becomes `wanted`, or the renderer's own if that is NULL. If that state is
 * in the middle of a run, its inner state is used. */
AgStatus ag_state_begin(AgRenderer *renderer, AgChainState *wanted, AgChainState **state);
/* Ends the run, and returns `status`. */
AgStatus ag_state_end(AgChainState *state, AgStatus status);
/* Gives a state for the engine's own chains, so that ag_chain_passes still reports the user's. */
AgStatus ag_spare_state(AgRenderer *renderer, AgChainState **state);

#endif
