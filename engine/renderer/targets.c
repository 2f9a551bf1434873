#include "renderer/targets.h"

#include "gl/formats.h"
#include "gl/state.h"
#include "renderer/host.h"
#include "renderer/renderer.h"

typedef struct TargetEntry {
    AgEntry entry;
    AgTargetStorage storage;
} TargetEntry;

static void free_storage(AgGl *gl, AgTargetStorage *storage) {
    ag_gl_delete(gl, &storage->framebuffer);
    ag_gl_delete(gl, &storage->sample_framebuffer);
    ag_gl_delete(gl, &storage->depth);
    ag_gl_delete(gl, &storage->sample_depth);
    for (int slot = 0; slot < AG_MAX_ATTACHMENTS; slot++) {
        ag_gl_delete(gl, &storage->colors[slot].object);
        ag_gl_delete(gl, &storage->sample_colors[slot]);
    }
}

static void release_entry(AgGl *gl, AgEntry *entry) {
    free_storage(gl, &((TargetEntry *)entry)->storage);
}

static const AgEntryKind target_kind = {sizeof(TargetEntry), release_entry};

AgFormat ag_attachment_format(const AgRenderTarget *target, int slot) {
    AgFormat format = target->format;
    for (int i = 0; i < slot && (i == 0 || format != AG_FORMAT_NONE); i++)
        format = target->extra[i];
    return format;
}

int ag_id_attachment(const AgRenderTarget *target) {
    for (int slot = 0; slot < AG_MAX_ATTACHMENTS; slot++)
        if (ag_attachment_format(target, slot) == AG_FORMAT_ID)
            return slot;
    return -1;
}

static bool weighs_samples(const AgRenderTarget *target) {
    return target->hdr_resolve && target->samples > 1;
}

static bool same_storage(const AgRenderTarget *a, const AgRenderTarget *b) {
    for (int slot = 0; slot < AG_MAX_ATTACHMENTS; slot++)
        if (ag_attachment_format(a, slot) != ag_attachment_format(b, slot))
            return false;
    return a->width == b->width && a->height == b->height && a->depth == b->depth &&
           ag_max(a->samples, 1) == ag_max(b->samples, 1) &&
           weighs_samples(a) == weighs_samples(b) &&
           (a->samples <= 1 || a->multisample_data == b->multisample_data);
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
    if (target->width > driver->max_size || target->height > driver->max_size)
        return AG_FAIL(error, AG_ERROR_LIMIT,
                       "target \"%s\" is %dx%d, past the driver's limit of %d a side", label,
                       target->width, target->height, driver->max_size);
    if (target->samples > driver->max_samples)
        return AG_FAIL(error, AG_ERROR_LIMIT,
                       "target \"%s\" has %d samples, past the driver's limit of %d", label,
                       target->samples, driver->max_samples);
    if (weighs_samples(target) && driver->gles)
        return AG_FAIL(error, AG_ERROR_UNSUPPORTED,
                       "target \"%s\": hdr_resolve needs multisample textures, which OpenGL ES 3.0 "
                       "lacks; turn it off",
                       label);
    if ((unsigned)target->depth > AG_DEPTH_TEXTURE)
        return AG_FAIL(error, AG_ERROR_INVALID, "target \"%s\": its depth is not an AgDepth",
                       label);
    for (int slot = 0; slot < AG_MAX_ATTACHMENTS; slot++)
        AG_TRY(check_format(gl, label, ag_attachment_format(target, slot), error));
    return AG_OK;
}

static const char *incompleteness(GLenum status) {
    switch (status) {
    case GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT:
        return "it has no attachment; give it a format or depth";
    case GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT:
        return "the driver cannot draw into one of its attachments";
    case GL_FRAMEBUFFER_INCOMPLETE_MULTISAMPLE:
        return "its formats allow different numbers of samples; use fewer";
    case GL_FRAMEBUFFER_UNSUPPORTED:
        return "the driver does not support these formats together";
    default:
        return "the driver gives no known cause";
    }
}

AgStatus ag_check_complete(AgGl *gl, const char *label, AgError *error) {
    GLenum status = gl->api.CheckFramebufferStatus(GL_FRAMEBUFFER);
    if (status == GL_FRAMEBUFFER_COMPLETE)
        return AG_OK;
    return AG_FAIL(error, AG_ERROR_INCOMPLETE, "target \"%s\" is incomplete (0x%04x): %s",
                   ag_label(label), status, incompleteness(status));
}

static void attach(AgGl *gl, GLenum point, AgGlObject object, GLenum texture_kind) {
    if (object.kind == AG_GL_TEXTURE)
        gl->api.FramebufferTexture2D(GL_FRAMEBUFFER, point, texture_kind, object.name, 0);
    else
        gl->api.FramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, object.name);
}

void ag_open_attachments(AgGl *gl, unsigned attachments) {
    GLenum buffers[AG_MAX_ATTACHMENTS];
    for (int slot = 0; slot < AG_MAX_ATTACHMENTS; slot++)
        buffers[slot] = attachments >> slot & 1 ? ag_color_point(slot) : GL_NONE;
    gl->api.DrawBuffers(AG_MAX_ATTACHMENTS, buffers);
}

/* Before GL 4.1, a framebuffer is incomplete if it draws to or reads from a missing attachment. */
static AgGlObject begin_framebuffer(AgGl *gl) {
    AgGlObject framebuffer = ag_gl_create(gl, AG_GL_FRAMEBUFFER);
    gl->api.BindFramebuffer(GL_FRAMEBUFFER, framebuffer.name);
    gl->api.ReadBuffer(GL_NONE);
    ag_open_attachments(gl, 0);
    return framebuffer;
}

static AgStatus build_textures(AgGl *gl, AgTargetStorage *storage, bool needs_depth,
                               AgError *error) {
    const AgRenderTarget *target = &storage->description;
    storage->framebuffer = begin_framebuffer(gl);
    for (int slot = 0; slot < AG_MAX_ATTACHMENTS; slot++) {
        if (storage->formats[slot] == AG_FORMAT_NONE)
            continue;
        storage->colors[slot].object =
            ag_gl_texture(gl, ag_gl_format(storage->formats[slot]), target->width, target->height);
        attach(gl, ag_color_point(slot), storage->colors[slot].object, GL_TEXTURE_2D);
    }
    if (target->depth == AG_DEPTH_TEXTURE)
        storage->depth = ag_gl_texture(gl, ag_gl_depth_format, target->width, target->height);
    else if (target->depth == AG_DEPTH_RENDERBUFFER && needs_depth)
        storage->depth =
            ag_gl_renderbuffer(gl, ag_gl_depth_format, target->width, target->height, 1);
    attach(gl, GL_DEPTH_ATTACHMENT, storage->depth, GL_TEXTURE_2D);
    AG_TRY(ag_gl_check_storage(gl, "target", target->label, error));
    return ag_check_complete(gl, target->label, error);
}

static AgStatus build_samples(AgGl *gl, AgTargetStorage *storage, unsigned attachments,
                              AgError *error) {
    const AgRenderTarget *target = &storage->description;
    storage->sample_framebuffer = begin_framebuffer(gl);
    for (int slot = 0; slot < AG_MAX_ATTACHMENTS; slot++) {
        if (!(attachments & 1U << slot))
            continue;
        storage->sample_colors[slot] =
            ag_gl_sample_storage(gl, ag_gl_format(storage->formats[slot]), target->width,
                                 target->height, target->samples);
        attach(gl, ag_color_point(slot), storage->sample_colors[slot], GL_TEXTURE_2D_MULTISAMPLE);
    }
    if (target->depth != AG_DEPTH_NONE)
        storage->sample_depth = ag_gl_sample_storage(gl, ag_gl_depth_format, target->width,
                                                     target->height, target->samples);
    attach(gl, GL_DEPTH_ATTACHMENT, storage->sample_depth, GL_TEXTURE_2D_MULTISAMPLE);
    AG_TRY(ag_gl_check_storage(gl, "target", target->label, error));
    return ag_check_complete(gl, target->label, error);
}

bool ag_is_data(AgFormat format) {
    return format == AG_FORMAT_ID || format == AG_FORMAT_R32F || format == AG_FORMAT_RGBA8;
}

static bool multisamples_data(const AgGl *gl, const AgRenderTarget *target) {
    return target->multisample_data && target->samples > 1 && !gl->driver.gles &&
           (ag_id_attachment(target) < 0 || target->samples <= gl->max_id_samples);
}

static AgStatus build(AgGl *gl, AgTargetStorage *storage, AgError *error) {
    const AgRenderTarget *target = &storage->description;
    unsigned sampled = 0;
    unsigned single = 0;
    bool draws_once = multisamples_data(gl, target);
    for (int slot = 0; slot < AG_MAX_ATTACHMENTS; slot++) {
        AgFormat format = storage->formats[slot] = ag_attachment_format(target, slot);
        unsigned bit = format == AG_FORMAT_NONE ? 0 : 1U << slot;
        if (draws_once || (target->samples > 1 && !ag_is_data(format)))
            sampled |= bit;
        else
            single |= bit;
    }
    bool draws_single = !draws_once && (!sampled || single || target->depth == AG_DEPTH_TEXTURE);
    storage->samples = sampled || draws_once ? ag_gl_real_samples(gl, target->samples) : 1;
    ag_gl_forget_errors(gl);
    AG_TRY(build_textures(gl, storage, draws_single, error));
    if (draws_single)
        storage->surfaces[storage->surface_count++] =
            (AgSurface){storage->framebuffer.name, single};
    if (storage->samples > 1) {
        AG_TRY(build_samples(gl, storage, sampled, error));
        storage->surfaces[storage->surface_count++] =
            (AgSurface){storage->sample_framebuffer.name, sampled};
    }
    for (int surface = 0; surface < storage->surface_count; surface++)
        ag_target_clear(gl, storage, surface, (const float[4]){0}, 1, (AgRect){0});
    return AG_OK;
}

AgTargetStorage *ag_target_find(AgRenderer *renderer, AgId id) {
    TargetEntry *entry = ag_cache_find(&renderer->objects, id, &target_kind);
    return entry ? &entry->storage : NULL;
}

AgStatus ag_target_prepare(AgRenderer *renderer, const AgRenderTarget *target,
                           AgTargetStorage **storage) {
    if (target->hosted) {
        *storage = &renderer->host_storage;
        AG_TRY(check_description(&renderer->gl, target, &renderer->error));
        return ag_wrap_framebuffer(&renderer->gl, target, *storage, &renderer->error);
    }
    *storage = ag_target_find(renderer, target->id);
    if (*storage && same_storage(&(*storage)->description, target))
        return AG_OK;

    AgGl *gl = &renderer->gl;
    AG_TRY(check_description(gl, target, &renderer->error));
    AgTargetStorage fresh = {.description = *target};
    AgStatus status = build(gl, &fresh, &renderer->error);
    TargetEntry *entry =
        status == AG_OK ? ag_cache_get(&renderer->objects, gl, target->id, &target_kind) : NULL;
    if (!entry) {
        free_storage(gl, &fresh);
        return status != AG_OK ? status : AG_OUT_OF_MEMORY(&renderer->error);
    }
    free_storage(gl, &entry->storage);
    entry->storage = fresh;
    entry->storage.description.label = NULL;
    *storage = &entry->storage;
    return AG_OK;
}

void ag_target_bind(AgGl *gl, AgTargetStorage *storage, int surface, unsigned written) {
    const AgRenderTarget *target = &storage->description;
    gl->api.BindFramebuffer(GL_FRAMEBUFFER, storage->surfaces[surface].framebuffer);
    ag_gl_convert_srgb(gl, !target->hosted || target->format == AG_FORMAT_SRGBA8);
    if (!target->hosted)
        ag_open_attachments(gl, storage->surfaces[surface].attachments & written);
    if (storage->samples > 1 && surface == storage->surface_count - 1)
        storage->unresolved |=
            storage->surfaces[surface].attachments | (surface == 0 ? 1U << AG_DEPTH_SLOT : 0);
    for (int slot = 0; slot < AG_MAX_ATTACHMENTS; slot++)
        storage->colors[slot].mipmaps_current = false;
}

void ag_target_clear(AgGl *gl, AgTargetStorage *storage, int surface, const float color[4],
                     float depth, AgRect area) {
    ag_target_bind(gl, storage, surface, ~0U);
    ag_gl_enable(gl, GL_SCISSOR_TEST, area.width > 0);
    gl->api.Scissor(area.x, area.y, area.width, area.height);
    for (int slot = 0; slot < AG_MAX_ATTACHMENTS; slot++) {
        if (!(storage->surfaces[surface].attachments >> slot & 1))
            continue;
        if (storage->formats[slot] == AG_FORMAT_ID)
            gl->api.ClearBufferuiv(GL_COLOR, slot, (const GLuint[4]){0});
        else
            gl->api.ClearBufferfv(GL_COLOR, slot, slot == 0 ? color : (const float[4]){0});
    }
    gl->api.DepthMask(GL_TRUE);
    gl->api.ClearBufferfv(GL_DEPTH, 0, &depth);
    gl->api.Disable(GL_SCISSOR_TEST);
}

int ag_sample_count(AgRenderer *renderer, int wanted) {
    ag_enter(renderer);
    int samples = ag_gl_real_samples(&renderer->gl, wanted);
    ag_leave(renderer, AG_OK);
    return samples;
}
