/* What a view keeps between runs. Its lists keep their memory, so steady frames allocate nothing.
 */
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
    AgRenderTarget tiles[2]; /* for ag_render_tiles: the latest, and the one before it */
    uint64_t runs;
    bool busy;
    AgChainState *inner; /* for chains that this one's drawing runs */
};

/* These bracket a run. The first resolves NULL to the renderer's own state, and a busy state to its
 * inner one. The second returns `status`. */
AgStatus ag_state_begin(AgRenderer *renderer, AgChainState *wanted, AgChainState **state);
AgStatus ag_state_end(AgChainState *state, AgStatus status);
/* For the engine's own chains, so that the passes on record stay those of the user's. */
AgStatus ag_spare_state(AgRenderer *renderer, AgChainState **state);

#endif
