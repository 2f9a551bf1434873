#include "gl/framebuffer.h"

#include "base/fail.h"

AgGlObject ag_gl_framebuffer(AgGl *gl) {
    AgGlObject framebuffer = ag_gl_create(gl, AG_GL_FRAMEBUFFER);
    gl->api.BindFramebuffer(GL_FRAMEBUFFER, framebuffer.name);
    /* Before GL 4.1, it is incomplete if it draws to or reads from a missing attachment. */
    gl->api.ReadBuffer(GL_NONE);
    ag_gl_open_attachments(gl, 0);
    return framebuffer;
}

GLuint ag_gl_bind_spare_framebuffer(AgGl *gl) {
    if (!gl->spare_framebuffer.name)
        gl->spare_framebuffer = ag_gl_framebuffer(gl);
    gl->api.BindFramebuffer(GL_FRAMEBUFFER, gl->spare_framebuffer.name);
    return gl->spare_framebuffer.name;
}

void ag_gl_attach(AgGl *gl, GLenum point, AgGlObject object, GLenum binding, int layer, int level) {
    if (object.kind != AG_GL_TEXTURE)
        gl->api.FramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, object.name);
    else if (binding == GL_TEXTURE_2D_ARRAY || binding == GL_TEXTURE_3D)
        gl->api.FramebufferTextureLayer(GL_FRAMEBUFFER, point, object.name, level, layer);
    else
        gl->api.FramebufferTexture2D(GL_FRAMEBUFFER, point,
                                     binding == GL_TEXTURE_CUBE_MAP
                                         ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)layer
                                         : binding,
                                     object.name, level);
}

void ag_gl_open_attachments(AgGl *gl, unsigned attachments) {
    GLenum buffers[AG_MAX_ATTACHMENTS];
    for (int slot = 0; slot < AG_MAX_ATTACHMENTS; slot++)
        buffers[slot] = attachments >> slot & 1 ? ag_color_point(slot) : GL_NONE;
    gl->api.DrawBuffers(AG_MAX_ATTACHMENTS, buffers);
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

AgStatus ag_gl_check_complete(AgGl *gl, const char *label, AgError *error) {
    GLenum status = gl->api.CheckFramebufferStatus(GL_FRAMEBUFFER);
    if (status == GL_FRAMEBUFFER_COMPLETE)
        return AG_OK;
    return AG_FAIL(error, AG_ERROR_INCOMPLETE, "target \"%s\" is incomplete (0x%04x): %s",
                   ag_label(label), status, incompleteness(status));
}
