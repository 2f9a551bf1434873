/* What effects keep from one frame to the next. */
#ifndef AG_POST_HISTORY_H
#define AG_POST_HISTORY_H

#include "post/graph.h"

#include <afterglow/ping_pong.h>

/* What one target of a pair holds. */
typedef struct AgMoment {
    AgGrid grid;
    int64_t frame;
    double time;
} AgMoment;

typedef struct AgHistory {
    AgId effect;
    int repeat; /* how many copies of the effect come before it in the chain */
    int slot;
    int64_t frame;
    AgPingPong pair; /* `read` is the frame before, and `write` this one */
    AgMoment read, write;
    bool written;     /* on this frame */
    int unkept_width; /* of the view, if this frame was too large to keep */
    uint64_t last_run;
} AgHistory;

typedef AG_LIST(AgHistory) AgHistories;

/* Whether a tiled picture can keep a layer of this size. */
bool ag_history_fits(const AgPlan *plan, AgBox bounds);
/* Gives the target that a kept layer is drawn into. False if this frame is not to be stored. */
bool ag_history_target(AgPlan *plan, const AgLayerSpec *layer, bool tiled, AgRenderTarget *target);
void ag_history_written(AgPlan *plan, const AgLayerSpec *layer, const AgRenderTarget *target);

/* Bounds the histories of effects that are not in the chain, forgetting the oldest. */
void ag_histories_trim(AgPlan *plan);
AgStatus ag_histories_copy(AgRenderer *renderer, const AgHistories *from, AgHistories *to);
void ag_histories_forget(AgRenderer *renderer, AgHistories *histories);

#endif
