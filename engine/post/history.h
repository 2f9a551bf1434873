/* What effects keep from one frame to the next. */
#ifndef AG_POST_HISTORY_H
#define AG_POST_HISTORY_H

#include "post/graph.h"

#include <afterglow/ping_pong.h>

/* Describes the frame that one target of a history's pair holds. */
typedef struct AgKeptFrame {
    AgGrid grid;
    int64_t frame;
    double time;
} AgKeptFrame;

typedef struct AgHistory {
    AgId effect;
    int repeat; /* how many copies of the effect come before it in the chain */
    int slot;
    int64_t frame, first_frame;
    AgPingPong pair; /* `read` is the frame before, and `write` this one */
    AgKeptFrame read, write;
    bool written;     /* `write` has been drawn on this frame */
    int unkept_width; /* the view's width, if this frame was too large to keep; or 0 */
    uint64_t last_run;
} AgHistory;

typedef AG_LIST(AgHistory) AgHistories;

/* Whether a tiled picture can keep a layer of this size. */
bool ag_history_fits(const AgPlan *plan, AgBox bounds);
/* Gives the target that a kept layer is drawn into. False if this frame is not to be stored. */
bool ag_history_target(AgPlan *plan, const AgLayerSpec *layer, bool tiled, AgRenderTarget *target);
void ag_history_written(AgPlan *plan, const AgLayerSpec *layer, const AgRenderTarget *target);

/* Frees the oldest histories of effects that have left the chain, once there are too many. */
void ag_histories_trim(AgPlan *plan);
AgStatus ag_histories_copy(AgRenderer *renderer, const AgHistories *from, AgHistories *to);
void ag_histories_forget(AgRenderer *renderer, AgHistories *histories);

#endif
