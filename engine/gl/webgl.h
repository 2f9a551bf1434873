/* WebGL 2, made to look like OpenGL ES 3.0. Only builds for the browser have it. */
#ifndef AG_GL_WEBGL_H
#define AG_GL_WEBGL_H

#include "gl/gl.h"

#ifdef __EMSCRIPTEN__
enum { AG_WEBGL = true };
#else
enum { AG_WEBGL = false };
#endif

/* Fills the table, in place of a loader. It has its own versions of the functions that WebGL lacks,
 * or that would make the page wait for the GPU. */
AgStatus ag_load_webgl(GladGLContext *api, AgError *error);

#endif
