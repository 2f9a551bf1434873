/* The host's textures and framebuffers. Nothing about them is cached, since the host may change or
 * delete them at any time. */
#ifndef AG_RENDERER_HOST_H
#define AG_RENDERER_HOST_H

#include "renderer/services.h"
#include "renderer/storage.h"

AgStatus ag_describe_host_texture(const AgTexture *texture, AgTextureInfo *info, AgError *error);
/* 16 or 24 for fixed-point depth and 0 for float, as far as GL will say; otherwise 24. */
int ag_host_depth_bits(AgGl *gl, const AgTexture *texture);
/* Compares the description with what GL holds, as far as GL will say. */
AgStatus ag_check_host_texture(AgGl *gl, const AgTexture *texture, AgError *error);
/* Checks the framebuffer in the same way, and describes it in `storage`. */
AgStatus ag_wrap_framebuffer(AgGl *gl, const AgRenderTarget *target, AgTargetStorage *storage,
                             AgError *error);
/* Whether drawing into the host's target would write this texture of the host's. */
bool ag_is_attached(AgGl *gl, const AgTexture *texture, const AgRenderTarget *target);

#endif
