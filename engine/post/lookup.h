/* The lookup textures that effects have asked a view's state to keep. */
#ifndef AG_POST_LOOKUP_H
#define AG_POST_LOOKUP_H

#include "base/list.h"

#include <afterglow/renderer.h>

typedef struct AgLookupEntry {
    uint64_t key; /* of its description and arguments */
    uint64_t last_run;
    AgTexture texture;
} AgLookupEntry;

typedef AG_LIST(AgLookupEntry) AgLookups;

void ag_lookups_free(AgRenderer *renderer, AgLookups *lookups);

#endif
