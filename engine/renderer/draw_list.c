#include "renderer/draw_list.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

void ag_draw_list_empty(AgDrawList *list) {
    list->draws.count = list->deferred.count = list->bindings.count = list->merged.count = 0;
    list->reprojections.count = list->setups.count = 0;
}

void ag_draw_list_free(AgGl *gl, AgDrawList *list) {
    ag_gl_delete(gl, &list->merged_buffer.object);
    free(list->merged.items);
    free(list->reprojections.items);
    free(list->setups.items);
    free(list->draws.items);
    free(list->deferred.items);
    free(list->spare.items);
    free(list->bindings.items);
}

/* A merge sort: stable, so that flat layers keep their order, and unlike qsort it never allocates.
 */
static void sort_by_depth(AgDeferredDraw *draws, AgDeferredDraw *spare, int count) {
    for (int run = 1; run < count; run *= 2) {
        for (int start = 0; start < count; start += 2 * run) {
            int middle = ag_min(start + run, count);
            int end = ag_min(middle + run, count);
            for (int i = start, left = start, right = middle; i < end; i++) {
                bool take_left =
                    right == end || (left < middle && draws[left].depth <= draws[right].depth);
                spare[i] = draws[take_left ? left++ : right++];
            }
        }
        memcpy(draws, spare, (size_t)count * sizeof *draws);
    }
}

bool ag_draw_list_sort(AgDrawList *list) {
    if (!AG_RESERVE(list->spare, list->deferred.count))
        return false;
    sort_by_depth(list->deferred.items, list->spare.items, list->deferred.count);
    return true;
}
