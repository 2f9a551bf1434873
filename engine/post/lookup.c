#include "post/lookup.h"

#include "post/state.h"

#include <stdlib.h>

/* With this many, a new texture replaces the one that has gone unused longest. A large one
 * replaces another large one at once, as it may be a new frame of a video. */
enum { ENOUGH = 8, LARGE_TEXELS = 1 << 16 };

static bool is_large(int width, int height) {
    return (int64_t)width * height > LARGE_TEXELS;
}

static uint64_t key_of(const AgLookup *lookup) {
    const uint64_t shape[] = {(uint64_t)lookup->width, (uint64_t)lookup->height, lookup->format,
                              (uintptr_t)lookup->fill};
    return ag_hash_bytes(ag_hash_bytes(0, shape, sizeof shape), lookup->arguments,
                         lookup->arguments_size);
}

/* The entry with this key, or else one that is free to take it. NULL if memory runs out. */
static AgLookupEntry *find(AgLookups *lookups, uint64_t key, bool large, uint64_t run) {
    AgLookupEntry *oldest = NULL;
    for (int i = 0; i < lookups->count; i++) {
        AgLookupEntry *entry = &lookups->items[i];
        if (entry->key == key)
            return entry;
        const AgImage *image = &entry->texture.image;
        if (is_large(image->width, image->height) == large &&
            entry->last_run < (oldest ? oldest->last_run : run))
            oldest = entry;
    }
    if (oldest && (large || lookups->count >= ENOUGH))
        return oldest;
    AgLookupEntry fresh = {.texture = ag_texture(0, 0, AG_FORMAT_NONE)};
    return AG_PUSH(*lookups, fresh) ? &lookups->items[lookups->count - 1] : NULL;
}

static AgStatus fill(AgTexture *texture, const AgLookup *lookup, AgError *error) {
    AgImage *image = &texture->image;
    if (image->width != lookup->width || image->height != lookup->height ||
        image->format != lookup->format || !image->pixels) {
        ag_image_free(image);
        AG_TRY(ag_image_create(image, lookup->width, lookup->height, lookup->format, error));
    }
    lookup->fill(image, lookup->arguments);
    ag_texture_changed(texture);
    return AG_OK;
}

AgLayer ag_plan_lookup(AgPlan *plan, AgLookup lookup) {
    if (!lookup.fill || (lookup.arguments_size && !lookup.arguments))
        return ag_plan_fail(plan, AG_ERROR_INVALID, "a lookup needs its `fill` and its arguments");
    if (plan->dry || plan->status != AG_OK)
        return ag_plan_texture(plan, ag_texture(lookup.width, lookup.height, lookup.format));
    uint64_t key = key_of(&lookup);
    AgLookupEntry *entry =
        find(&plan->state->lookups, key, is_large(lookup.width, lookup.height), plan->state->runs);
    if (!ag_plan_got_memory(plan, entry))
        return 0;
    if (entry->key != key) {
        entry->key = 0;
        if (!ag_plan_try(plan, fill(&entry->texture, &lookup, ag_error_of(plan->renderer))))
            return 0;
    }
    entry->key = key;
    entry->last_run = plan->state->runs;
    return ag_plan_texture(plan, entry->texture);
}

void ag_lookups_free(AgRenderer *renderer, AgLookups *lookups) {
    for (int i = 0; i < lookups->count; i++) {
        ag_release(renderer, lookups->items[i].texture.id);
        ag_image_free(&lookups->items[i].texture.image);
    }
    free(lookups->items);
}
