/* Copies of framebuffers. A host's cannot be sampled, so this is a blit and not a pass. */
#include "gl/formats.h"
#include "renderer/readback.h"
#include "renderer/renderer.h"
#include "renderer/targets.h"

static void blit_all(AgGl *gl, GLuint from, GLuint to, const AgRenderTarget *size) {
    gl->api.BindFramebuffer(GL_READ_FRAMEBUFFER, from);
    gl->api.BindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    gl->api.BlitFramebuffer(0, 0, size->width, size->height, 0, 0, size->width, size->height,
                            GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

/* For the framebuffer that is bound. GLES resolves samples only into their own format, and many
 * windows have no alpha. */
static bool needs_rgb_resolve(AgGl *gl) {
    return gl->driver.gles && ag_gl_integer(gl, GL_SAMPLES) > 0 &&
           ag_gl_integer(gl, GL_ALPHA_BITS) == 0;
}

static void blit_through_rgb(AgGl *gl, GLuint from, GLuint to, const AgRenderTarget *size) {
    AgGlFormat rgb = {.internal = GL_RGB8, .bytes = 3};
    AgGlObject color = ag_gl_renderbuffer(gl, rgb, size->width, size->height, 1);
    AgGlObject between = ag_gl_create(gl, AG_GL_FRAMEBUFFER);
    gl->api.BindFramebuffer(GL_FRAMEBUFFER, between.name);
    gl->api.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                    color.name);
    blit_all(gl, from, between.name, size);
    blit_all(gl, between.name, to, size);
    ag_gl_delete(gl, &between);
    ag_gl_delete(gl, &color);
}

static AgStatus blit(AgRenderer *renderer, const AgRenderTarget *source,
                     const AgRenderTarget *copy) {
    AgGl *gl = &renderer->gl;
    GLuint from = source->host_framebuffer;
    AgTargetStorage *host, *storage;
    AG_TRY(ag_target_prepare(renderer, source, &host));
    AG_TRY(ag_target_prepare(renderer, copy, &storage));
    ag_storage_bind(gl, storage, 0, 1);
    ag_storage_bind(gl, host, 0, 1);

    /* Which buffer is read belongs to the host's framebuffer, so it is put back. */
    GLenum read_buffer = (GLenum)ag_gl_integer(gl, GL_READ_BUFFER);
    ag_gl_forget_errors(gl);
    gl->api.ReadBuffer((GLenum)ag_gl_integer(gl, GL_DRAW_BUFFER0));
    (needs_rgb_resolve(gl) ? blit_through_rgb : blit_all)(gl, from, storage->framebuffer.name,
                                                          copy);
    bool copied = gl->api.GetError() == GL_NO_ERROR;
    gl->api.BindFramebuffer(GL_READ_FRAMEBUFFER, from);
    gl->api.ReadBuffer(read_buffer);
    if (copied)
        return AG_OK;
    return AG_FAIL(&renderer->error, AG_ERROR_INVALID,
                   "the driver cannot copy target \"%s\" as %s; describe it by its own format",
                   ag_label(source->label), ag_format_name(source->format));
}

static AgStatus preserve(AgRenderer *renderer, const AgRenderTarget *source, AgRenderTarget *copy) {
    if (copy->hosted || copy->id == source->id)
        return AG_FAIL(&renderer->error, AG_ERROR_INVALID,
                       "the copy of target \"%s\" needs pixels of its own; make it with "
                       "ag_color_target()",
                       ag_label(source->label));
    *copy = (AgRenderTarget){.id = copy->id,
                             .label = copy->label,
                             .width = ag_level_size(source->width, source->level),
                             .height = ag_level_size(source->height, source->level),
                             .format = source->format,
                             .samples = 1,
                             .encoding = source->encoding};
    return source->hosted ? blit(renderer, source, copy)
                          : ag_copy(renderer, ag_target_color(source), copy);
}

AgStatus ag_preserve(AgRenderer *renderer, const AgRenderTarget *source, AgRenderTarget *copy) {
    source = ag_destination(renderer, source);
    /* A minimised window has no pixels, so the copy keeps the last that were seen. */
    if (!source || source->width == 0 || source->height == 0)
        return AG_OK;
    ag_enter(renderer);
    return ag_leave(renderer, preserve(renderer, source, copy));
}

AgStatus ag_readable_color(AgRenderer *renderer, const AgRenderTarget *target,
                           AgRenderTarget *spare, AgTexture *color) {
    if (target->hosted)
        AG_TRY(preserve(renderer, target, spare));
    *color = ag_target_color(target->hosted ? spare : target);
    return AG_OK;
}
