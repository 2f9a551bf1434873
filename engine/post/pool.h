/* A pool of scratch targets. Each is lent to a layer from the pass that draws it until the last
 * pass that reads it. */
#ifndef AG_POST_POOL_H
#define AG_POST_POOL_H

#include "base/list.h"

#include <afterglow/renderer.h>

/* The run that a target is lent to. */
typedef struct AgBorrower {
    uint64_t run;
    AgId destination;  /* 0 for a host's framebuffer */
    int width, height; /* of its view */
    bool tiled;
} AgBorrower;

typedef struct AgScratch {
    AgRenderTarget target;
    AgBorrower borrower; /* the latest */
    bool lent, used;     /* it is lent now; it has been lent during this tile */
} AgScratch;

typedef AG_LIST(AgScratch) AgPool;

/* Takes back everything that is lent. */
void ag_pool_recall(AgPool *pool);
/* Marks the targets that are not lent as unused, so that they may be freed to make room. */
void ag_pool_next_tile(AgPool *pool);
/* Gives `target` the id of a free one with the same storage. */
AgStatus ag_pool_lend(AgRenderer *renderer, AgPool *pool, const AgBorrower *borrower,
                      AgRenderTarget *target);
void ag_pool_return(AgPool *pool, AgId id);
/* Frees targets that have not been used for many runs. */
void ag_pool_trim(AgRenderer *renderer, AgPool *pool, uint64_t run);
void ag_pool_free(AgRenderer *renderer, AgPool *pool);

uint64_t ag_target_bytes(const AgRenderTarget *target);

#endif
