/* The GL names of the renderer's objects, for a host's own draws. */
#include "gl/context_state.h"
#include "renderer/renderer.h"
#include "renderer/targets.h"
#include "renderer/textures.h"

#include <afterglow/host.h>

static AgStatus lend_framebuffer(AgRenderer *renderer, const AgRenderTarget *target,
                                 uint32_t *framebuffer) {
    AgTargetStorage *storage;
    AG_TRY(ag_target_prepare(renderer, target, &storage));
    int last = storage->surface_count - 1;
    if (last > 0 && storage->surfaces[0].attachments)
        return AG_FAIL(&renderer->error, AG_ERROR_UNSUPPORTED,
                       "target \"%s\" has both samples and data attachments, which no one "
                       "framebuffer holds; set samples to 1",
                       ag_label(target->label));
    ag_storage_bind(&renderer->gl, storage, last, ~0U);
    if (!target->hosted && storage->surfaces[last].attachments & 1)
        renderer->gl.api.ReadBuffer(GL_COLOR_ATTACHMENT0);
    /* The host draws into the samples alone. */
    if (last > 0)
        storage->unresolved |= 1U << AG_DEPTH_SLOT;
    *framebuffer = storage->surfaces[last].framebuffer;
    return AG_OK;
}

AgStatus ag_target_gl_framebuffer(AgRenderer *renderer, const AgRenderTarget *target,
                                  uint32_t *framebuffer) {
    *framebuffer = 0;
    ag_enter(renderer);
    return ag_leave(renderer,
                    lend_framebuffer(renderer, target ? target : &renderer->window, framebuffer));
}

static AgStatus lend_texture(AgRenderer *renderer, const AgTexture *texture, uint32_t *name) {
    AgSampled sampled;
    AG_TRY(ag_prepare_texture(renderer, texture, ag_whole_sampler(renderer, texture), &sampled));
    ag_gl_bind_unit(&renderer->gl, 0, sampled.binding, sampled.texture, 0);
    if (!texture->hosted && texture->samples <= 1)
        ag_copy_sampler(&renderer->gl, sampled.sampler, sampled.binding);
    *name = sampled.texture;
    return AG_OK;
}

AgStatus ag_texture_gl_name(AgRenderer *renderer, AgTexture texture, uint32_t *name) {
    *name = 0;
    ag_enter(renderer);
    return ag_leave(renderer, lend_texture(renderer, &texture, name));
}
