/* The host's textures and framebuffers. Asking GL about them makes many drivers wait for the GPU,
 * so each is checked only when its description is new. */
#ifndef AG_RENDERER_HOST_H
#define AG_RENDERER_HOST_H

#include "renderer/services.h"
#include "renderer/storage.h"

enum { AG_HOST_CHECKS = 128 };

/* The latest descriptions that were found to be true, by their hashes. */
typedef struct AgHostChecks {
    uint64_t keys[AG_HOST_CHECKS];
    int depth_bits[AG_HOST_CHECKS];
    int next;
} AgHostChecks;

AgStatus ag_describe_host_texture(const AgTexture *texture, AgTextureInfo *info, AgError *error);
/* 16 or 24 for fixed-point depth and 0 for float, as far as GL will say; otherwise 24. */
int ag_host_depth_bits(AgGl *gl, AgHostChecks *checks, const AgTexture *texture);
/* Compares the description with what GL holds, as far as GL will say. */
AgStatus ag_check_host_texture(AgGl *gl, AgHostChecks *checks, const AgTexture *texture,
                               AgError *error);
/* Checks the framebuffer in the same way, and describes it in `storage`. */
AgStatus ag_wrap_framebuffer(AgGl *gl, AgHostChecks *checks, const AgRenderTarget *target,
                             AgTargetStorage *storage, AgError *error);
/* Whether drawing into the host's target would write this texture of the host's. */
bool ag_is_attached(AgGl *gl, AgHostChecks *checks, const AgTexture *texture,
                    const AgRenderTarget *target);

/* GL leaves it undefined to sample a texture that is attached, even if the draw does not write it,
 * and WebGL refuses the draw. These take a host's depth off its framebuffer, and put it back. */
typedef struct AgDetachedDepth {
    GLuint framebuffer;
    AgTexture texture;
    bool points[2]; /* depth, then stencil */
    int level;
} AgDetachedDepth;

AgDetachedDepth ag_detach_host_depth(AgGl *gl, AgHostChecks *checks, const AgTexture *texture,
                                     const AgRenderTarget *target);
void ag_reattach_host_depth(AgGl *gl, const AgDetachedDepth *detached);

#endif
