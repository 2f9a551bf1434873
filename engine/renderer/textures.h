/* Turning any AgTexture, an image or an attachment, into something to bind. */
#ifndef AG_RENDERER_TEXTURES_H
#define AG_RENDERER_TEXTURES_H

#include "renderer/draw_list.h"

/* The kind of sampler that reads all of the texture, as it describes itself. */
AgGlSampler ag_whole_sampler(AgRenderer *renderer, const AgTexture *texture);
/* Uploads, resolves and makes mipmaps as needed, so it disturbs bindings. NULL gives zeros. */
AgStatus ag_prepare_texture(AgRenderer *renderer, const AgTexture *texture, AgGlSampler sampler,
                            AgSampled *sampled);
/* Whether a draw into the target would write what the sampler reads. `writes_depth` covers stencil
 * too. */
bool ag_is_feedback(AgRenderer *renderer, const AgTexture *texture, AgGlSampler sampler,
                    const AgRenderTarget *target, bool writes_depth);

#endif
