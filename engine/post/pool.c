#include "post/pool.h"

#include "base/fail.h"
#include "renderer/services.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_IDLE_RUNS = 120, MAX_IDLE_BYTES = 512 << 20 };

uint64_t ag_target_bytes(const AgRenderTarget *target) {
    return (uint64_t)target->width * (uint64_t)target->height * ag_format_size(target->format);
}

void ag_pool_recall(AgPool *pool) {
    for (int i = 0; i < pool->count; i++)
        pool->items[i].lent = pool->items[i].used = false;
}

void ag_pool_next_tile(AgPool *pool) {
    for (int i = 0; i < pool->count; i++)
        pool->items[i].used = pool->items[i].lent;
}

static bool same_storage(const AgRenderTarget *a, const AgRenderTarget *b) {
    return a->width == b->width && a->height == b->height && a->format == b->format &&
           memcmp(a->extra, b->extra, sizeof a->extra) == 0 && a->depth == b->depth &&
           a->samples == b->samples && a->hdr_resolve == b->hdr_resolve &&
           a->stencil == b->stencil && a->shape == b->shape;
}

static void drop(AgRenderer *renderer, AgPool *pool, int index) {
    ag_release(renderer, pool->items[index].target.id);
    pool->items[index] = pool->items[--pool->count];
}

/* Frees idle targets before a new one is made. Other chains may share the state and still want
 * theirs, so it frees only when tiling, after a resize, or past the limit on idle memory. */
static void make_room(AgRenderer *renderer, AgPool *pool, const AgBorrower *borrower) {
    uint64_t idle_bytes = 0;
    for (int i = pool->count - 1; i >= 0; i--) {
        const AgScratch *scratch = &pool->items[i];
        if (scratch->used)
            continue;
        const AgBorrower *last = &scratch->borrower;
        bool resized = last->destination == borrower->destination &&
                       (last->width != borrower->width || last->height != borrower->height);
        idle_bytes += ag_target_bytes(&scratch->target);
        if (borrower->tiled || resized || idle_bytes > MAX_IDLE_BYTES)
            drop(renderer, pool, i);
    }
}

AgStatus ag_pool_lend(AgRenderer *renderer, AgPool *pool, const AgBorrower *borrower,
                      AgRenderTarget *target) {
    int i = 0;
    while (i < pool->count &&
           (pool->items[i].lent || !same_storage(&pool->items[i].target, target)))
        i++;
    if (i == pool->count) {
        make_room(renderer, pool, borrower);
        i = pool->count;
        if (!AG_PUSH(*pool, (AgScratch){.target = ag_target_clone(target)}))
            return AG_OUT_OF_MEMORY(ag_error_of(renderer));
    }
    target->id = pool->items[i].target.id;
    pool->items[i] = (AgScratch){*target, *borrower, .lent = true, .used = true};
    return AG_OK;
}

void ag_pool_return(AgPool *pool, AgId id) {
    for (int i = 0; i < pool->count; i++)
        if (pool->items[i].target.id == id)
            pool->items[i].lent = false;
}

void ag_pool_trim(AgRenderer *renderer, AgPool *pool, uint64_t run) {
    for (int i = pool->count - 1; i >= 0; i--)
        if (run - pool->items[i].borrower.run > MAX_IDLE_RUNS)
            drop(renderer, pool, i);
}

void ag_pool_free(AgRenderer *renderer, AgPool *pool) {
    while (pool->count)
        drop(renderer, pool, 0);
    free(pool->items);
}
