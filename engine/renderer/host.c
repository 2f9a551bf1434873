#include "renderer/host.h"

#include "base/fail.h"
#include "base/numbers.h"
#include "gl/context_state.h"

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

static int find_check(const AgHostChecks *checks, uint64_t key) {
    for (int i = 0; i < AG_HOST_CHECKS; i++)
        if (checks->keys[i] == key)
            return i;
    return -1;
}

static int add_check(AgHostChecks *checks, uint64_t key) {
    checks->next = (checks->next + 1) % AG_HOST_CHECKS;
    checks->keys[checks->next] = key;
    return checks->next;
}

static uint64_t key_of_texture(const AgTexture *texture) {
    const AgImage *image = &texture->image;
    const int fields[] = {
        (int)texture->host_texture, image->width,        image->height,   (int)image->format,
        (int)texture->kind,         (int)texture->shape, texture->samples};
    return ag_hash_bytes(1, fields, sizeof fields);
}

static GLuint attachment_setting(AgGl *gl, GLenum point, GLenum name) {
    GLint value = 0;
    gl->api.GetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, point, name, &value);
    return (GLuint)value;
}

static GLenum binding_of(const AgTexture *texture) {
    return texture->samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : ag_gl_binding(texture->shape);
}

static int level_setting(AgGl *gl, const AgTexture *texture, GLenum name) {
    GLint value = 0;
    gl->api.GetTexLevelParameteriv(texture->shape == AG_SHAPE_CUBE ? GL_TEXTURE_CUBE_MAP_POSITIVE_X
                                                                   : binding_of(texture),
                                   0, name, &value);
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
    ag_gl_bind_unit(gl, 0, binding_of(texture), texture->host_texture, 0);
    return gl->api.GetError() == GL_NO_ERROR;
}

/* The bits of a texture's depth, negative if they are a float's, or 0 if it holds no depth.
 * GLES 3.0 tells that only of a framebuffer's attachment. */
static int depth_size(AgGl *gl, const AgTexture *texture) {
    if (!gl->driver.gles) {
        int bits = level_setting(gl, texture, GL_TEXTURE_DEPTH_SIZE);
        return level_setting(gl, texture, GL_TEXTURE_DEPTH_TYPE) == GL_FLOAT ? -bits : bits;
    }
    ag_gl_bind_spare_framebuffer(gl);
    ag_gl_attach(gl, GL_DEPTH_ATTACHMENT, (AgGlObject){texture->host_texture, AG_GL_TEXTURE},
                 binding_of(texture), 0, 0);
    int bits =
        (int)attachment_setting(gl, GL_DEPTH_ATTACHMENT, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
    if (bits && attachment_setting(gl, GL_DEPTH_ATTACHMENT,
                                   GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT)
        bits = -bits;
    ag_gl_attach(gl, GL_DEPTH_ATTACHMENT, (AgGlObject){0}, 0, 0, 0);
    return bits;
}

static AgStatus check_texture(AgGl *gl, const AgTexture *texture, AgError *error) {
    static const char *const kinds[] = {"2D", "CUBE_MAP", "2D_ARRAY", "3D"};
    const char *label = ag_label(texture->label);
    GLuint name = texture->host_texture;
    bool is_texture = bind_if_texture(gl, texture);
    /* Textures and renderbuffers are numbered apart, so an unrelated texture may have this name. */
    if (gl->api.IsRenderbuffer(name) &&
        (!is_texture || (texture->kind == AG_TEXTURE_DEPTH && !depth_size(gl, texture))))
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "texture \"%s\": %u is no texture but a renderbuffer, which cannot be "
                       "sampled; attach a texture to your framebuffer in its place",
                       label, name);
    if (!is_texture)
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "texture \"%s\": %u is not a GL_TEXTURE_%s of this context", label, name,
                       texture->samples > 1 ? "2D_MULTISAMPLE" : kinds[texture->shape]);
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

AgStatus ag_check_host_texture(AgGl *gl, AgHostChecks *checks, const AgTexture *texture,
                               AgError *error) {
    uint64_t key = key_of_texture(texture);
    if (find_check(checks, key) >= 0)
        return AG_OK;
    AG_TRY(check_texture(gl, texture, error));
    int bits = texture->kind == AG_TEXTURE_DEPTH ? depth_size(gl, texture) : 0;
    checks->depth_bits[add_check(checks, key)] = bits < 0 ? 0 : bits == 16 ? 16 : 24;
    return AG_OK;
}

int ag_host_depth_bits(AgGl *gl, AgHostChecks *checks, const AgTexture *texture) {
    /* A wrong description is reported when the texture is sampled. */
    if (ag_check_host_texture(gl, checks, texture, NULL) != AG_OK)
        return 24;
    return checks->depth_bits[find_check(checks, key_of_texture(texture))];
}

static bool bind_if_framebuffer(AgGl *gl, GLuint name) {
    bool exists = !name || gl->api.IsFramebuffer(name);
    if (exists)
        gl->api.BindFramebuffer(GL_FRAMEBUFFER, name);
    return exists;
}

/* GL_NONE if the bound framebuffer draws no colour. */
static GLenum drawn_point(AgGl *gl) {
    GLenum point = (GLenum)ag_gl_integer(gl, GL_DRAW_BUFFER0);
    return point && attachment_setting(gl, point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) ? point
                                                                                         : GL_NONE;
}

static AgStatus check_framebuffer(AgGl *gl, const AgRenderTarget *target, AgError *error) {
    GLuint name = target->host_framebuffer;
    if (!bind_if_framebuffer(gl, name))
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "target \"%s\": %u is not a framebuffer of this context",
                       ag_label(target->label), name);
    AG_TRY(ag_gl_check_complete(gl, target->label, error));
    if (target->stencil && !attachment_setting(gl, name ? GL_STENCIL_ATTACHMENT : GL_STENCIL,
                                               GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE))
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "target \"%s\" is described with a stencil, but its framebuffer has none",
                       ag_label(target->label));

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

AgStatus ag_wrap_framebuffer(AgGl *gl, AgHostChecks *checks, const AgRenderTarget *target,
                             AgTargetStorage *storage, AgError *error) {
    GLuint name = target->host_framebuffer;
    const int fields[] = {(int)name, target->width, target->height, (int)target->format,
                          target->stencil};
    uint64_t key = ag_hash_bytes(2, fields, sizeof fields);
    if (find_check(checks, key) < 0) {
        AG_TRY(check_framebuffer(gl, target, error));
        add_check(checks, key);
    }
    *storage = (AgTargetStorage){.description = *target,
                                 .formats = {target->format},
                                 .surfaces = {{name, 1}},
                                 .surface_count = 1,
                                 .samples = 1};
    storage->description.label = NULL;
    return AG_OK;
}

/* For the framebuffer that is bound. */
static bool is_attached_at(AgGl *gl, GLenum point, const AgTexture *texture) {
    return point &&
           attachment_setting(gl, point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_TEXTURE &&
           attachment_setting(gl, point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME) ==
               texture->host_texture;
}

/* Only a texture that was not attached is remembered. Acting on a stale answer of the other kind
 * would refuse a sound draw, or rearrange the host's framebuffer. */
static uint64_t key_of_pair(const AgTexture *texture, const AgRenderTarget *target, bool as_depth) {
    const int fields[] = {(int)target->host_framebuffer, target->width, target->height, as_depth};
    return ag_hash_bytes(key_of_texture(texture), fields, sizeof fields);
}

bool ag_is_attached(AgGl *gl, AgHostChecks *checks, const AgTexture *texture,
                    const AgRenderTarget *target) {
    uint64_t key = key_of_pair(texture, target, false);
    if (!target->host_framebuffer || find_check(checks, key) >= 0 ||
        !bind_if_framebuffer(gl, target->host_framebuffer))
        return false;
    bool is_attached = is_attached_at(gl, drawn_point(gl), texture);
    if (!is_attached)
        add_check(checks, key);
    return is_attached;
}

static const GLenum depth_points[] = {GL_DEPTH_ATTACHMENT, GL_STENCIL_ATTACHMENT};

AgDetachedDepth ag_detach_host_depth(AgGl *gl, AgHostChecks *checks, const AgTexture *texture,
                                     const AgRenderTarget *target) {
    AgDetachedDepth detached = {target->host_framebuffer, *texture};
    uint64_t key = key_of_pair(texture, target, true);
    if (!detached.framebuffer || find_check(checks, key) >= 0 ||
        !bind_if_framebuffer(gl, detached.framebuffer))
        return detached;
    for (int i = 0; i < AG_COUNT(depth_points); i++) {
        detached.points[i] = is_attached_at(gl, depth_points[i], texture);
        if (!detached.points[i])
            continue;
        detached.level =
            (int)attachment_setting(gl, depth_points[i], GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL);
        ag_gl_attach(gl, depth_points[i], (AgGlObject){0}, 0, 0, 0);
    }
    if (!detached.points[0] && !detached.points[1])
        add_check(checks, key);
    return detached;
}

void ag_reattach_host_depth(AgGl *gl, const AgDetachedDepth *detached) {
    const AgTexture *texture = &detached->texture;
    for (int i = 0; i < AG_COUNT(depth_points); i++)
        if (detached->points[i] && bind_if_framebuffer(gl, detached->framebuffer))
            ag_gl_attach(gl, depth_points[i], (AgGlObject){texture->host_texture, AG_GL_TEXTURE},
                         binding_of(texture), 0, detached->level);
}
