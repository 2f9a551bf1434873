#include "renderer/storage.h"

#include "base/fail.h"
#include "base/id.h"
#include "base/numbers.h"
#include "gl/context_state.h"
#include "gl/state.h"

#include <stdlib.h>

/* Clears the fields that would make no difference to the storage. */
static AgRenderTarget essentials(const AgRenderTarget *target) {
    AgRenderTarget kept = *target;
    kept.label = NULL;
    kept.layer = kept.level = 0;
    kept.samples = ag_max(target->samples, 1);
    kept.levels = ag_max(target->levels, 1);
    kept.layers = ag_layer_count(target->shape, target->layers);
    kept.hdr_resolve &= kept.samples > 1;
    kept.multisample_data &= kept.samples > 1;
    kept.depth_from = ag_borrows_depth(target) ? target->depth_from : 0;
    kept.depth = kept.depth_from ? AG_DEPTH_NONE : target->depth;
    kept.stencil &= !kept.depth_from;
    return kept;
}

bool ag_storage_matches(const AgTargetStorage *storage, const AgRenderTarget *target) {
    const AgRenderTarget *a = &storage->description;
    AgRenderTarget b = essentials(target);
    for (int slot = 0; slot < AG_MAX_ATTACHMENTS; slot++)
        if (storage->formats[slot] != ag_attachment_format(target, slot))
            return false;
    return a->width == b.width && a->height == b.height && a->depth == b.depth &&
           a->stencil == b.stencil && !a->depth_from == !b.depth_from && a->samples == b.samples &&
           a->hdr_resolve == b.hdr_resolve && a->multisample_data == b.multisample_data &&
           a->shape == b.shape && a->layers == b.layers && a->levels == b.levels;
}

static bool multisamples_data(const AgGl *gl, const AgRenderTarget *target) {
    return target->multisample_data && target->samples > 1 && !gl->driver.gles &&
           (ag_id_attachment(target) < 0 || target->samples <= gl->max_id_samples);
}

void ag_split_attachments(const AgGl *gl, const AgRenderTarget *target, unsigned *multisampled,
                          unsigned *single) {
    *multisampled = *single = 0;
    for (int slot = 0; slot < AG_MAX_ATTACHMENTS; slot++) {
        AgFormat format = ag_attachment_format(target, slot);
        bool has_samples =
            target->samples > 1 && (!ag_is_data(format) || multisamples_data(gl, target));
        *(has_samples ? multisampled : single) |= format == AG_FORMAT_NONE ? 0 : 1U << slot;
    }
}

AgGlFormat ag_storage_slot_format(const AgTargetStorage *storage, int slot) {
    return slot == AG_DEPTH_SLOT ? ag_gl_depth_format(storage->description.stencil)
                                 : ag_gl_format(storage->formats[slot]);
}

GLenum ag_storage_point(const AgTargetStorage *storage, int slot) {
    if (slot != AG_DEPTH_SLOT)
        return ag_color_point(slot);
    if (!storage->description.stencil)
        return GL_DEPTH_ATTACHMENT;
    return storage->description.depth == AG_DEPTH_NONE ? GL_STENCIL_ATTACHMENT
                                                       : GL_DEPTH_STENCIL_ATTACHMENT;
}

/* GL has no 3D depth textures. */
static AgGlExtent extent_of(const AgTargetStorage *storage, int slot) {
    AgGlExtent extent = storage->extent;
    if (slot == AG_DEPTH_SLOT && extent.shape == AG_SHAPE_3D)
        extent.shape = AG_SHAPE_ARRAY;
    return extent;
}

static void attach_textures(AgGl *gl, const AgTargetStorage *storage) {
    for (int slot = 0; slot < AG_SLOTS; slot++)
        if (storage->textures[slot].object.name)
            ag_gl_attach(gl, ag_storage_point(storage, slot), storage->textures[slot].object,
                         ag_gl_binding(extent_of(storage, slot).shape), storage->description.layer,
                         storage->description.level);
}

void ag_storage_select(AgGl *gl, AgTargetStorage *storage, int layer, int level) {
    if (layer == storage->description.layer && level == storage->description.level)
        return;
    storage->description.layer = layer;
    storage->description.level = level;
    gl->api.BindFramebuffer(GL_FRAMEBUFFER, storage->framebuffer.name);
    attach_textures(gl, storage);
}

static AgStatus build_textures(AgGl *gl, AgTargetStorage *storage, unsigned slots,
                               const char *label, AgError *error) {
    const AgRenderTarget *target = &storage->description;
    bool hides_depth =
        target->depth != AG_DEPTH_TEXTURE && target->shape == AG_SHAPE_2D && target->levels == 1;
    storage->framebuffer = ag_gl_framebuffer(gl);
    for (int slot = 0; slot < AG_SLOTS; slot++) {
        if (!(slots >> slot & 1))
            continue;
        AgGlFormat format = ag_storage_slot_format(storage, slot);
        storage->textures[slot].object =
            slot == AG_DEPTH_SLOT && hides_depth
                ? ag_gl_renderbuffer(gl, format, target->width, target->height, 1)
                : ag_gl_texture(gl, format, extent_of(storage, slot));
    }
    AG_TRY(ag_gl_check_storage(gl, "target", label, error));
    attach_textures(gl, storage);
    return ag_gl_check_complete(gl, label, error);
}

static AgStatus build_samples(AgGl *gl, AgTargetStorage *storage, unsigned slots, const char *label,
                              AgError *error) {
    const AgRenderTarget *target = &storage->description;
    AG_TRY(ag_gl_real_samples(gl, target->samples, &storage->samples, error));
    storage->sample_framebuffer = ag_gl_framebuffer(gl);
    for (int slot = 0; slot < AG_SLOTS; slot++) {
        if (!(slots >> slot & 1))
            continue;
        storage->multisampled[slot] =
            ag_gl_sample_storage(gl, ag_storage_slot_format(storage, slot), target->width,
                                 target->height, target->samples);
        ag_gl_attach(gl, ag_storage_point(storage, slot), storage->multisampled[slot],
                     GL_TEXTURE_2D_MULTISAMPLE, 0, 0);
    }
    AG_TRY(ag_gl_check_storage(gl, "target", label, error));
    return ag_gl_check_complete(gl, label, error);
}

static void clear_everything(AgGl *gl, AgTargetStorage *storage) {
    AgClear clear = {~0U, .value = (const float[4]){0}, .depth = true,
                     .stencil = storage->description.stencil, .depth_value = 1};
    for (int level = 0; level < storage->extent.levels; level++) {
        for (int layer = 0; layer < ag_gl_layers_at(storage->extent, level); layer++) {
            ag_storage_select(gl, storage, layer, level);
            for (int surface = 0; surface < storage->surface_count; surface++)
                ag_storage_clear(gl, storage, surface, &clear);
        }
    }
}

static AgStatus build(AgGl *gl, AgTargetStorage *storage, const char *label, AgError *error) {
    const AgRenderTarget *target = &storage->description;
    unsigned multisampled, single;
    ag_split_attachments(gl, target, &multisampled, &single);
    unsigned depth = target->depth != AG_DEPTH_NONE || target->stencil ? 1U << AG_DEPTH_SLOT : 0;
    bool samples_depth = target->depth == AG_DEPTH_TEXTURE;
    bool draws_once = multisamples_data(gl, target);
    bool draws_single = !draws_once && (!multisampled || single || samples_depth);
    bool holds_depth = draws_single || samples_depth || !(multisampled | single);
    ag_gl_forget_errors(gl);
    AG_TRY(build_textures(gl, storage, multisampled | single | (holds_depth ? depth : 0), label,
                          error));
    if (draws_single)
        storage->surfaces[storage->surface_count++] =
            (AgSurface){storage->framebuffer.name, single};
    if (multisampled || draws_once) {
        AG_TRY(build_samples(gl, storage, multisampled | depth, label, error));
        storage->surfaces[storage->surface_count++] =
            (AgSurface){storage->sample_framebuffer.name, multisampled};
    }
    clear_everything(gl, storage);
    return AG_OK;
}

AgStatus ag_storage_build(AgGl *gl, const AgRenderTarget *target, AgTargetStorage *storage,
                          AgError *error) {
    AgRenderTarget kept = essentials(target);
    *storage = (AgTargetStorage){kept,
                                 {kept.shape, kept.width, kept.height, kept.layers, kept.levels},
                                 .samples = 1,
                                 .serial = ag_new_id()};
    for (int slot = 0; slot < AG_MAX_ATTACHMENTS; slot++)
        storage->formats[slot] = ag_attachment_format(target, slot);
    AgStatus status = build(gl, storage, target->label, error);
    if (status != AG_OK)
        ag_storage_free(gl, storage);
    return status;
}

void ag_storage_free(AgGl *gl, AgTargetStorage *storage) {
    ag_gl_delete(gl, &storage->framebuffer);
    ag_gl_delete(gl, &storage->sample_framebuffer);
    for (int slot = 0; slot < AG_SLOTS; slot++) {
        ag_gl_delete(gl, &storage->textures[slot].object);
        ag_gl_delete(gl, &storage->multisampled[slot]);
    }
    for (int i = 0; i < storage->slices.count; i++)
        ag_gl_delete(gl, &storage->slices.items[i].texture.object);
    free(storage->slices.items);
}

void ag_storage_bind(AgGl *gl, AgTargetStorage *storage, int surface, unsigned written) {
    const AgRenderTarget *target = &storage->description;
    gl->api.BindFramebuffer(GL_FRAMEBUFFER, storage->surfaces[surface].framebuffer);
    ag_gl_convert_srgb(gl, !target->hosted || target->format == AG_FORMAT_SRGBA8);
    if (!target->hosted)
        ag_gl_open_attachments(gl, storage->surfaces[surface].attachments & written);
    ag_storage_note_drawing(storage, surface);
}

void ag_storage_note_drawing(AgTargetStorage *storage, int surface) {
    unsigned attachments = storage->surfaces[surface].attachments;
    if (storage->samples > 1 && surface == storage->surface_count - 1)
        storage->unresolved |= attachments | (surface == 0 ? 1U << AG_DEPTH_SLOT : 0);
    storage->version++;
    for (int slot = 0; slot < AG_MAX_ATTACHMENTS; slot++)
        storage->textures[slot].mipmaps_current = false;
}

void ag_storage_clear(AgGl *gl, AgTargetStorage *storage, int surface, const AgClear *clear) {
    static const float zeros[4];
    const GladGLContext *api = &gl->api;
    ag_storage_bind(gl, storage, surface, ~0U);
    ag_gl_scissor(gl, clear->area);
    api->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    for (int slot = 0; slot < AG_MAX_ATTACHMENTS; slot++) {
        if (!((storage->surfaces[surface].attachments & clear->attachments) >> slot & 1))
            continue;
        const void *value = slot == clear->slot ? clear->value : zeros;
        if (storage->formats[slot] == AG_FORMAT_ID)
            api->ClearBufferuiv(GL_COLOR, slot, value);
        else
            api->ClearBufferfv(GL_COLOR, slot, value);
    }
    api->DepthMask(GL_TRUE);
    if (clear->stencil) {
        ag_gl_save_stencil(gl);
        api->StencilMask(255);
        api->ClearBufferfi(GL_DEPTH_STENCIL, 0, clear->depth_value, 0);
    } else if (clear->depth) {
        api->ClearBufferfv(GL_DEPTH, 0, &clear->depth_value);
    }
    ag_gl_scissor(gl, (AgRect){0});
}
