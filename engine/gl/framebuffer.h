/* Making framebuffers. Unless they bind one, these are about the framebuffer that is bound. */
#ifndef AG_GL_FRAMEBUFFER_H
#define AG_GL_FRAMEBUFFER_H

#include "gl/gl.h"

static inline GLenum ag_color_point(int slot) {
    return GL_COLOR_ATTACHMENT0 + (GLenum)slot;
}

/* Creates one that neither draws nor reads colour, and leaves it bound. */
AgGlObject ag_gl_framebuffer(AgGl *gl);
/* Binds one that is kept for brief jobs, which must leave it empty. */
GLuint ag_gl_bind_spare_framebuffer(AgGl *gl);
/* Attaches a renderbuffer, or part of a texture that binds to `binding`. No object detaches. */
void ag_gl_attach(AgGl *gl, GLenum point, AgGlObject object, GLenum binding, int layer, int level);
/* Lets draws write the colour attachments that have a bit here. */
void ag_gl_open_attachments(AgGl *gl, unsigned attachments);
AgStatus ag_gl_check_complete(AgGl *gl, const char *label, AgError *error);

#endif
