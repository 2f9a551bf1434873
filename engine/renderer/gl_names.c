/* The GL names of the renderer's objects, for a host's own draws. */
#include "gl/context_state.h"
#include "renderer/renderer.h"
#include "renderer/targets.h"
#include "renderer/textures.h"

#include <afterglow/host.h>

static uint32_t lend(AgTargetStorage *storage) {
    int last = storage->surface_count - 1;
    ag_storage_note_drawing(storage, last);
    /* The host draws into the samples alone. */
    if (last > 0)
        storage->unresolved |= 1U << AG_DEPTH_SLOT;
    storage->lent_version = storage->version;
    return storage->surfaces[last].framebuffer;
}

/* Whether the framebuffer is just as the host last had it. Reading from one of several attachments
 * would have changed it. */
static bool is_still_ready(const AgTargetStorage *storage, const AgRenderTarget *target) {
    return storage && storage->lent_version == storage->version &&
           storage->surfaces[storage->surface_count - 1].attachments <= 1 &&
           ag_storage_matches(storage, target) && !ag_borrows_depth(target) &&
           storage->description.layer == target->layer &&
           storage->description.level == target->level && ag_check_viewport(target, NULL) == AG_OK;
}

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
    *framebuffer = lend(storage);
    return AG_OK;
}

AgStatus ag_target_gl_framebuffer(AgRenderer *renderer, const AgRenderTarget *target,
                                  uint32_t *framebuffer) {
    target = target ? target : &renderer->window;
    AgTargetStorage *storage = target->hosted ? NULL : ag_target_find(renderer, target->id);
    /* A steady frame needs no GL here, and so no saving of the host's state. */
    if (!renderer->gl.lost && is_still_ready(storage, target)) {
        *framebuffer = lend(storage);
        return AG_OK;
    }
    *framebuffer = 0;
    ag_enter(renderer);
    return ag_leave(renderer, lend_framebuffer(renderer, target, framebuffer));
}

static AgStatus lend_texture(AgRenderer *renderer, const AgTexture *texture, uint32_t *name) {
    AgSampled sampled;
    AG_TRY(ag_prepare_texture(renderer, texture, ag_whole_sampler(renderer, texture), &sampled));
    ag_gl_bind_unit(&renderer->gl, 0, sampled.binding, sampled.texture, 0);
    if (!texture->hosted && texture->samples <= 1)
        ag_set_texture_sampling(&renderer->gl, sampled.binding, sampled.sampling);
    *name = sampled.texture;
    return AG_OK;
}

AgStatus ag_texture_gl_name(AgRenderer *renderer, AgTexture texture, uint32_t *name) {
    *name = 0;
    ag_enter(renderer);
    return ag_leave(renderer, lend_texture(renderer, &texture, name));
}
