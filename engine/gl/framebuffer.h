/* Making framebuffers. Functions that do not bind one act on the one that is bound. */
#ifndef AG_GL_FRAMEBUFFER_H
#define AG_GL_FRAMEBUFFER_H

#include "gl/gl.h"

static inline GLenum ag_color_point(int slot) {
    return GL_COLOR_ATTACHMENT0 + (GLenum)slot;
}

/* Creates one that neither draws nor reads colour, and leaves it bound. */
AgGlObject ag_gl_framebuffer(AgGl *gl);
/* Binds a shared scratch framebuffer. Detach everything from it afterwards. */
GLuint ag_gl_bind_spare_framebuffer(AgGl *gl);
/* Attaches a renderbuffer, or part of a texture that binds to `binding`. A zeroed object
 * detaches. */
void ag_gl_attach(AgGl *gl, GLenum point, AgGlObject object, GLenum binding, int layer, int level);
/* Selects the draw buffers: one bit for each colour attachment. */
void ag_gl_open_attachments(AgGl *gl, unsigned attachments);
AgStatus ag_gl_check_complete(AgGl *gl, const char *label, AgError *error);

#endif
