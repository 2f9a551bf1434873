/* One frame being drawn: its graph, and where each layer's texels are at the moment. */
#ifndef AG_POST_RUN_H
#define AG_POST_RUN_H

#include "post/fuse.h"
#include "post/output.h"
#include "post/pool.h"

#include <afterglow/tiles.h>

typedef struct AgStorage {
    AgBox need;     /* the texels that the present tile or piece takes */
    AgBox shared;   /* those that all tiles take, during the pre-pass */
    int reads_left; /* before its scratch target goes back to the pool */
    int depth;      /* the passes that computing it takes, during the pre-pass */
    bool reserved;  /* its target outlasts the tile: history, the destination or a shared layer */
    bool finished;  /* all that is wanted of it is in `texture` */
    AgRenderTarget target;
    AgTexture texture;
    AgBox held; /* the texels that those hold */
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
/* The target, with no id, that suits these texels of a layer. */
AgRenderTarget ag_run_scratch(const AgRun *run, AgLayer layer, AgBox box);
/* Makes `target`, which holds these texels, the place where the layer is drawn. */
void ag_run_reserve(AgRun *run, AgLayer layer, const AgRenderTarget *target, AgBox held);
/* The same with its history's target, if it is kept and that has room for it on this frame. */
void ag_run_reserve_history(AgRun *run, AgLayer layer);
void ag_run_free(AgRun *run);

#endif
