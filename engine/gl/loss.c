/* A context that was lost, which the engine must never call again. */
#include "gl/gl.h"

#include <string.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
#include "gl/no_context.h"

void ag_gl_lose(AgGl *gl) {
    size_t first = offsetof(GladGLContext, ActiveTexture);
    memcpy((char *)&gl->api + first, (const char *)&no_context + first, sizeof no_context - first);
    gl->lost = true;
}

void ag_gl_notice_loss(AgGl *gl) {
    /* A lost context answers no query. Asking for its reset status would hide it from the host. */
    if (!gl->lost && !ag_gl_integer(gl, GL_ACTIVE_TEXTURE))
        ag_gl_lose(gl);
}

void ag_gl_notice_reset(AgGl *gl) {
    if (gl->api.GetGraphicsResetStatus && gl->api.GetGraphicsResetStatus() != GL_NO_ERROR)
        ag_gl_lose(gl);
    ag_gl_notice_loss(gl);
}
