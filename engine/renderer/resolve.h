/* Bringing a target's textures up to date for sampling. This happens while draws are being listed,
 * so it lists none itself. */
#ifndef AG_RENDERER_RESOLVE_H
#define AG_RENDERER_RESOLVE_H

#include "renderer/storage.h"

/* Fills the texture of an attachment, or of AG_DEPTH_SLOT, from its samples. */
AgStatus ag_target_resolve(AgRenderer *renderer, AgTargetStorage *storage, int slot);
/* A 2D copy of the texture's layer and level. The pointer lasts until the next call. */
AgStatus ag_target_slice(AgRenderer *renderer, AgTargetStorage *storage, int slot,
                         const AgTexture *texture, AgStoredTexture **copy);

#endif
