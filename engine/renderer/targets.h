/* Finding a render target's storage: built on first use, and rebuilt on change. */
#ifndef AG_RENDERER_TARGETS_H
#define AG_RENDERER_TARGETS_H

#include "renderer/storage.h"

/* Finds, builds or rebuilds the storage, ready to draw into the target's layer and level. If that
 * fails, the old storage stays. */
AgStatus ag_target_prepare(AgRenderer *renderer, const AgRenderTarget *target,
                           AgTargetStorage **storage);
AgTargetStorage *ag_target_find(AgRenderer *renderer, AgId id);
/* Whether it has a stencil, of its own or borrowed. */
bool ag_target_has_stencil(AgRenderer *renderer, const AgRenderTarget *target);

#endif
