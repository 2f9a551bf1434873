#include "renderer/host.h"

#include "gl/formats.h"
#include "renderer/renderer.h"
#include "renderer/textures.h"

#include <afterglow/host.h>

AgStatus ag_describe_host_texture(const AgTexture *texture, AgTextureInfo *info, AgError *error) {
    const AgImage *image = &texture->image;
    const char *label = ag_label(texture->label);
    if (!texture->host_texture)
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "\"%s\" has no texture to sample; wrap one with ag_host_texture(), or draw "
                       "into an ag_render_target()",
                       label);
    if (image->width < 1 || image->height < 1 || !ag_gl_format(image->format).internal)
        return AG_FAIL(error, AG_ERROR_INVALID, "texture \"%s\" cannot be %dx%d in format %s",
                       label, image->width, image->height, ag_format_name(image->format));
    *info = (AgTextureInfo){image->width, image->height, image->format,
                            .samples = ag_max(texture->samples, 1)};
    return AG_OK;
}

static int level_setting(AgGl *gl, const AgTexture *texture, GLenum name) {
    GLint value = 0;
    gl->api.GetTexLevelParameteriv(ag_texture_binding(texture), 0, name, &value);
    return value;
}

static AgStatus check_srgb(const char *label, AgFormat format, bool srgb, AgError *error) {
    if (srgb == (format == AG_FORMAT_SRGBA8))
        return AG_OK;
    return AG_FAIL(error, AG_ERROR_INVALID, "\"%s\" is described as %s, but its storage is %s",
                   ag_label(label), ag_format_name(format),
                   srgb ? "sRGB; use AG_FORMAT_SRGBA8"
                        : "not sRGB; use AG_FORMAT_RGBA8 or a float format");
}

/* GL refuses to bind a texture of another kind. */
static bool bind_if_texture(AgGl *gl, const AgTexture *texture) {
    if (!gl->api.IsTexture(texture->host_texture))
        return false;
    ag_gl_forget_errors(gl);
    ag_gl_bind_unit(gl, 0, ag_texture_binding(texture), texture->host_texture, 0);
    return gl->api.GetError() == GL_NO_ERROR;
}

int ag_host_depth_bits(AgGl *gl, const AgTexture *texture) {
    if (gl->driver.gles || !bind_if_texture(gl, texture))
        return 24;
    int bits = level_setting(gl, texture, GL_TEXTURE_DEPTH_SIZE);
    if (level_setting(gl, texture, bits ? GL_TEXTURE_DEPTH_TYPE : GL_TEXTURE_RED_TYPE) == GL_FLOAT)
        return 0;
    return bits == 16 ? 16 : 24;
}

AgStatus ag_check_host_texture(AgGl *gl, const AgTexture *texture, AgError *error) {
    const char *label = ag_label(texture->label);
    if (!bind_if_texture(gl, texture))
        return AG_FAIL(error, AG_ERROR_INVALID, "texture \"%s\": %u is not a %s of this context",
                       label, texture->host_texture,
                       texture->samples > 1 ? "GL_TEXTURE_2D_MULTISAMPLE" : "GL_TEXTURE_2D");
    if (gl->driver.gles)
        return AG_OK;
    int width = level_setting(gl, texture, GL_TEXTURE_WIDTH);
    int height = level_setting(gl, texture, GL_TEXTURE_HEIGHT);
    if (width != texture->image.width || height != texture->image.height)
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "texture \"%s\" is described as %dx%d, but is %dx%d", label,
                       texture->image.width, texture->image.height, width, height);
    int samples = level_setting(gl, texture, GL_TEXTURE_SAMPLES);
    if (texture->samples > ag_max(samples, 1))
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "texture \"%s\" is described with %d samples, but has %d", label,
                       texture->samples, samples);
    int format = level_setting(gl, texture, GL_TEXTURE_INTERNAL_FORMAT);
    if (level_setting(gl, texture, GL_TEXTURE_COMPRESSED))
        return AG_OK;
    return check_srgb(label, texture->image.format, format >= GL_SRGB && format <= GL_SRGB8_ALPHA8,
                      error);
}

static bool bind_if_framebuffer(AgGl *gl, GLuint name) {
    bool exists = !name || gl->api.IsFramebuffer(name);
    if (exists)
        gl->api.BindFramebuffer(GL_FRAMEBUFFER, name);
    return exists;
}

static GLuint attachment_setting(AgGl *gl, GLenum point, GLenum name) {
    GLint value = 0;
    gl->api.GetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, point, name, &value);
    return (GLuint)value;
}

/* GL_NONE if the bound framebuffer draws no colour. */
static GLenum drawn_point(AgGl *gl) {
    GLenum point = (GLenum)ag_gl_integer(gl, GL_DRAW_BUFFER0);
    return point && attachment_setting(gl, point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) ? point
                                                                                         : GL_NONE;
}

AgStatus ag_wrap_framebuffer(AgGl *gl, const AgRenderTarget *target, AgTargetStorage *storage,
                             AgError *error) {
    GLuint name = target->host_framebuffer;
    if (!bind_if_framebuffer(gl, name))
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "target \"%s\": %u is not a framebuffer of this context",
                       ag_label(target->label), name);
    AG_TRY(ag_check_complete(gl, target->label, error));
    *storage = (AgTargetStorage){.description = *target,
                                 .formats = {target->format},
                                 .surfaces = {{name, 1}},
                                 .surface_count = 1,
                                 .samples = 1};
    storage->description.label = NULL;

    /* Where conversion can be turned off, any storage serves for RGBA8. Desktop drivers misreport
     * the default framebuffer's. */
    bool matters = !gl->srgb_control || (name && target->format == AG_FORMAT_SRGBA8);
    GLenum point = matters ? drawn_point(gl) : GL_NONE;
    if (!point)
        return AG_OK;
    return check_srgb(
        target->label, target->format,
        attachment_setting(gl, point, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB, error);
}

bool ag_is_attached(AgGl *gl, const AgTexture *texture, const AgRenderTarget *target) {
    if (!texture->hosted || !target->hosted)
        return texture->id == target->id;
    /* Passes write no depth, so the host's may stay attached while they sample it. */
    if (!target->host_framebuffer || !bind_if_framebuffer(gl, target->host_framebuffer))
        return false;
    GLenum point = drawn_point(gl);
    return point &&
           attachment_setting(gl, point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_TEXTURE &&
           attachment_setting(gl, point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME) ==
               texture->host_texture;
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
    ag_target_bind(&renderer->gl, storage, last, ~0U);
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
    static const GLenum settings[] = {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER,
                                      GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T};
    AgGl *gl = &renderer->gl;
    AgSampled sampled;
    AG_TRY(ag_prepare_texture(renderer, texture, ag_sampler_type(texture, texture->image.format),
                              &sampled));
    ag_gl_bind_unit(gl, 0, sampled.binding, sampled.texture, 0);
    for (int i = 0; !texture->hosted && texture->samples <= 1 && i < AG_COUNT(settings); i++) {
        GLint value = 0;
        gl->api.GetSamplerParameteriv(sampled.sampler, settings[i], &value);
        gl->api.TexParameteri(GL_TEXTURE_2D, settings[i], value);
    }
    *name = sampled.texture;
    return AG_OK;
}

AgStatus ag_texture_gl_name(AgRenderer *renderer, AgTexture texture, uint32_t *name) {
    *name = 0;
    ag_enter(renderer);
    return ag_leave(renderer, lend_texture(renderer, &texture, name));
}
