/* All of a context's state that the engine relies on or changes: setting it, and keeping a host's.
 */
#ifndef AG_GL_CONTEXT_STATE_H
#define AG_GL_CONTEXT_STATE_H

#include "gl/gl.h"

/* Sets everything that draws and transfers rely on and do not set themselves. */
void ag_gl_reset_state(AgGl *gl);
void ag_gl_save_state(AgGl *gl);
void ag_gl_restore_state(AgGl *gl);
/* Call before changing stencil state, while a framebuffer that has a stencil is bound: GL clamps
 * the reference that it reports to that one's bits. */
void ag_gl_save_stencil(AgGl *gl);
/* The only way to bind a texture, so that the host's can be put back. `kind` is GL_TEXTURE_2D or
 * the like. The unit is left active. */
void ag_gl_bind_unit(AgGl *gl, int unit, unsigned kind, unsigned texture, unsigned sampler);

#endif
