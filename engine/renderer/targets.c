#include "renderer/targets.h"

#include "renderer/host.h"
#include "renderer/renderer.h"

typedef struct TargetEntry {
    AgEntry entry;
    AgTargetStorage storage;
} TargetEntry;

static void release_entry(AgGl *gl, AgEntry *entry) {
    ag_storage_free(gl, &((TargetEntry *)entry)->storage);
}

static const AgEntryKind target_kind = {sizeof(TargetEntry), release_entry};

AgTargetStorage *ag_target_find(AgRenderer *renderer, AgId id) {
    TargetEntry *entry = ag_cache_find(&renderer->objects, id, &target_kind);
    return entry ? &entry->storage : NULL;
}

static AgStatus check_format(const AgGl *gl, const char *label, AgFormat format, AgError *error) {
    if (format != AG_FORMAT_NONE && !ag_gl_format(format).internal)
        return AG_FAIL(error, AG_ERROR_INVALID, "target \"%s\": %s is not a format to draw into",
                       label, ag_format_name(format));
    const char *missing = ag_gl_missing_for_target(gl, format);
    if (missing)
        return AG_FAIL(error, AG_ERROR_UNSUPPORTED,
                       "target \"%s\": the driver cannot draw into %s without %s", label,
                       ag_format_name(format), missing);
    return AG_OK;
}

static AgGlExtent extent_of(const AgRenderTarget *target) {
    return (AgGlExtent){target->shape, target->width, target->height,
                        ag_layer_count(target->shape, target->layers), ag_max(target->levels, 1)};
}

static const char *conflict_in(const AgRenderTarget *target) {
    bool is_flat = target->shape == AG_SHAPE_2D && target->levels <= 1;
    if ((unsigned)target->depth > AG_DEPTH_TEXTURE)
        return "its depth is not an AgDepth";
    if (target->samples > 1 && !is_flat)
        return "only a 2D target with one level can have samples; draw into one, and ag_copy() "
               "that here";
    if (target->shape == AG_SHAPE_3D && target->depth == AG_DEPTH_TEXTURE)
        return "a 3D target's depth cannot be sampled; use AG_SHAPE_ARRAY";
    if (target->hosted && (!is_flat || ag_borrows_depth(target)))
        return "a host's framebuffer has only what the host attaches, so no shape, levels or "
               "depth_from";
    return NULL;
}

static AgStatus check_description(const AgGl *gl, const AgRenderTarget *target, AgError *error) {
    const char *label = ag_label(target->label);
    const AgDriverInfo *driver = &gl->driver;
    if (!target->id)
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "target \"%s\" has no id; make it with ag_render_target()", label);
    if (target->width < 1 || target->height < 1)
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "target \"%s\" is %dx%d; it needs at least one pixel", label, target->width,
                       target->height);
    AG_TRY(ag_gl_check_extent(gl, extent_of(target), "target", label, error));
    if (target->samples > driver->max_samples)
        return AG_FAIL(error, AG_ERROR_LIMIT,
                       "target \"%s\" has %d samples, past the driver's limit of %d", label,
                       target->samples, driver->max_samples);
    if (target->hdr_resolve && target->samples > 1 && driver->gles)
        return AG_FAIL(error, AG_ERROR_UNSUPPORTED,
                       "target \"%s\": hdr_resolve needs multisample textures, which OpenGL ES 3.0 "
                       "lacks; turn it off",
                       label);
    const char *conflict = conflict_in(target);
    if (conflict)
        return AG_FAIL(error, AG_ERROR_INVALID, "target \"%s\": %s", label, conflict);
    for (int slot = 0; slot < AG_MAX_ATTACHMENTS; slot++)
        AG_TRY(check_format(gl, label, ag_attachment_format(target, slot), error));
    return AG_OK;
}

static AgStatus check_samples(AgGl *gl, const AgRenderTarget *target, AgError *error) {
    unsigned multisampled, single;
    ag_split_attachments(gl, target, &multisampled, &single);
    for (int slot = 0; slot < AG_MAX_ATTACHMENTS; slot++) {
        AgFormat format = ag_attachment_format(target, slot);
        int most = multisampled >> slot & 1 ? ag_gl_max_samples(gl, format) : target->samples;
        if (target->samples > most)
            return AG_FAIL(error, AG_ERROR_LIMIT,
                           "target \"%s\" has %d samples, past the driver's limit of %d for %s; "
                           "use fewer, or a smaller format",
                           ag_label(target->label), target->samples, most, ag_format_name(format));
    }
    return AG_OK;
}

static const char *sharing_fault(AgGl *gl, const AgRenderTarget *target, int samples,
                                 const AgTargetStorage *owner) {
    if (!owner)
        return "names no target that has been drawn into; draw into that one first";
    const AgRenderTarget *fields = &owner->description;
    if ((fields->depth == AG_DEPTH_NONE && !fields->stencil) || fields->shape != AG_SHAPE_2D ||
        fields->levels > 1)
        return "must be a 2D target with one level, and with depth or stencil of its own";
    if (fields->width != target->width || fields->height != target->height)
        return "has another size; after resizing both, draw into that one first";
    unsigned multisampled, single;
    ag_split_attachments(gl, target, &multisampled, &single);
    if (owner->samples != (multisampled ? samples : 1))
        return "has another number of samples";
    return multisampled && single ? "cannot serve both samples and a second draw of data; set "
                                    "multisample_data, or samples to 1"
                                  : NULL;
}

static AgStatus borrow_depth(AgGl *gl, AgTargetStorage *storage, AgTargetStorage *owner,
                             const char *label, AgError *error) {
    bool has_samples = owner->samples > 1;
    owner->unresolved |= has_samples ? 1U << AG_DEPTH_SLOT : 0;
    if (storage->depth_serial == owner->serial)
        return AG_OK;
    gl->api.BindFramebuffer(GL_FRAMEBUFFER, storage->surfaces[0].framebuffer);
    ag_gl_attach(gl, GL_DEPTH_STENCIL_ATTACHMENT, (AgGlObject){0}, 0, 0, 0);
    ag_gl_attach(gl, ag_storage_point(owner, AG_DEPTH_SLOT),
                 has_samples ? owner->multisampled[AG_DEPTH_SLOT]
                             : owner->textures[AG_DEPTH_SLOT].object,
                 has_samples ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D, 0, 0);
    AgStatus status = ag_gl_check_complete(gl, label, error);
    storage->depth_serial = status == AG_OK ? owner->serial : 0;
    return status;
}

/* A driver that runs out of memory may only call the framebuffer incomplete, or refuse its storage.
 * If the same target works at one pixel, its size was the cause. */
static AgStatus blame_size(AgGl *gl, const AgRenderTarget *target, AgStatus status,
                           AgError *error) {
    AgRenderTarget tiny = *target;
    tiny.width = tiny.height = tiny.layers = tiny.levels = 1;
    AgTargetStorage trial;
    if (status != AG_ERROR_MEMORY) {
        if (ag_storage_build(gl, &tiny, &trial, NULL) != AG_OK)
            return status;
        ag_storage_free(gl, &trial);
    }
    return AG_FAIL(error, AG_ERROR_MEMORY,
                   "target \"%s\": the driver is out of memory for %dx%d pixels; make it smaller, "
                   "or use fewer samples or a smaller format",
                   ag_label(target->label), target->width, target->height);
}

static AgStatus rebuild(AgRenderer *renderer, const AgRenderTarget *target,
                        AgTargetStorage **storage) {
    AgGl *gl = &renderer->gl;
    AG_TRY(check_samples(gl, target, &renderer->error));
    AgTargetStorage fresh;
    AgStatus status = ag_storage_build(gl, target, &fresh, &renderer->error);
    if (status != AG_OK)
        return blame_size(gl, target, status, &renderer->error);
    TargetEntry *entry = ag_cache_get(&renderer->objects, gl, target->id, &target_kind);
    if (!entry) {
        ag_storage_free(gl, &fresh);
        return AG_OUT_OF_MEMORY(&renderer->error);
    }
    ag_storage_free(gl, &entry->storage);
    entry->storage = fresh;
    *storage = &entry->storage;
    return AG_OK;
}

AgStatus ag_target_prepare(AgRenderer *renderer, const AgRenderTarget *target,
                           AgTargetStorage **storage) {
    AgGl *gl = &renderer->gl;
    AgError *error = &renderer->error;
    *storage = target->hosted ? &renderer->host_storage : ag_target_find(renderer, target->id);
    bool is_current = !target->hosted && *storage && ag_storage_matches(*storage, target);
    if (!is_current)
        AG_TRY(check_description(gl, target, error));
    AG_TRY(
        ag_gl_check_slice(extent_of(target), target->layer, target->level, target->label, error));
    AG_TRY(ag_check_viewport(target, error));
    if (target->hosted)
        return ag_wrap_framebuffer(gl, &renderer->host_checks, target, *storage, error);

    AgTargetStorage *owner = NULL;
    if (ag_borrows_depth(target)) {
        owner = ag_target_find(renderer, target->depth_from);
        int samples;
        AG_TRY(ag_gl_real_samples(gl, target->samples, &samples, error));
        const char *fault = sharing_fault(gl, target, samples, owner);
        if (fault)
            return AG_FAIL(error, AG_ERROR_INVALID, "the depth_from of target \"%s\" %s",
                           ag_label(target->label), fault);
    }
    if (!is_current)
        AG_TRY(rebuild(renderer, target, storage));
    ag_storage_select(gl, *storage, target->layer, target->level);
    return owner ? borrow_depth(gl, *storage, owner, target->label, error) : AG_OK;
}

bool ag_target_has_stencil(AgRenderer *renderer, const AgRenderTarget *target) {
    if (!ag_borrows_depth(target))
        return target->stencil;
    /* A missing owner has an error of its own. */
    const AgTargetStorage *owner = ag_target_find(renderer, target->depth_from);
    return !owner || owner->description.stencil;
}

AgStatus ag_sample_count(AgRenderer *renderer, int wanted, int *samples) {
    ag_enter(renderer);
    return ag_leave(renderer, ag_gl_real_samples(&renderer->gl, wanted, samples, &renderer->error));
}
