/* A run draws one frame of a picture. It holds the frame's graph, and tracks where each layer's
 * texels are stored. A large frame is drawn in tiles, and a tile or a shared layer may be split
 * further into pieces that fit the driver's limits. */
#ifndef AG_POST_RUN_H
#define AG_POST_RUN_H

#include "post/fuse.h"
#include "post/output.h"
#include "post/pool.h"

#include <afterglow/tiles.h>

typedef struct AgStorage {
    AgBox need;     /* the texels that the current tile or piece needs */
    AgBox shared;   /* those that all tiles together need, during the pre-pass */
    int reads_left; /* at 0, its scratch target goes back to the pool */
    int depth;      /* how many passes lead up to it, during the pre-pass */
    bool reserved;  /* its target outlasts the tile: history, the destination or a shared layer */
    bool finished;  /* `texture` already holds everything that is needed of it */
    AgRenderTarget target;
    AgTexture texture;
    AgBox held; /* the texels that `target` and `texture` hold */
} AgStorage;

typedef struct AgRun {
    AgPlan plan;
    AgDestination destination;
    AgLayer output;
    bool tiled; /* layers are computed a part at a time */
    AgBorrower borrower;
    AG_LIST(AgFusion) fusions; /* both have one item for each layer */
    AG_LIST(AgStorage) storages;
    /* If set, it is called after each piece that is not a whole tile. A failure ends the run. */
    AgStatus (*after_piece)(void *user);
    void *user;
} AgRun;

static inline const AgFusion *ag_fusion(const AgRun *run, AgLayer layer) {
    return &run->fusions.items[layer];
}

static inline AgStorage *ag_storage(const AgRun *run, AgLayer layer) {
    return &run->storages.items[layer];
}

/* Plans and fuses a frame, without drawing. `tiled` says that it will not be drawn all at once. */
AgStatus ag_run_plan(AgRun *run, const AgPicture *picture, const AgView *view,
                     AgDestination destination, bool tiled);
/* The n-th layer that has a pass of its own, counted from 1, or 0 if there are fewer. */
AgLayer ag_run_nth_pass(const AgRun *run, int n);
/* Describes a target for these texels of a layer. The pool gives it an id. */
AgRenderTarget ag_run_scratch(const AgRun *run, AgLayer layer, AgBox box);
/* Makes the layer be drawn into `target`, which holds the texels `held`, and not into scratch. */
void ag_run_reserve(AgRun *run, AgLayer layer, const AgRenderTarget *target, AgBox held);
/* If the layer is kept as history, and can be on this frame, reserves the history's target. */
void ag_run_reserve_history(AgRun *run, AgLayer layer);
void ag_run_free(AgRun *run);

#endif
