/* How headless.c makes contexts on each system. egl.c, wgl.c and cgl.c each implement this. */
#ifndef AG_GL_CONTEXT_H
#define AG_GL_CONTEXT_H

#include <afterglow/renderer.h>

enum { AG_MAX_DEVICES = 32 };

/* A context, and the display and surfaces to make it current on. A NULL handle means no context. */
typedef struct AgGlContext {
    void *display, *draw, *read, *handle;
} AgGlContext;

int ag_context_device_count(void);
/* Tries OpenGL 3.3 or later, and then OpenGL ES 3.0. It does not change the current context. */
AgGlContext ag_context_create(int device, bool only_gles);
void ag_context_destroy(AgGlContext context);
AgGlContext ag_context_current(void);
/* With no handle, it leaves the thread without a context. */
bool ag_context_bind(AgGlContext context);
/* The end of a message that no context could be made, or NULL if there is nothing to add. */
const char *ag_context_advice(void);
AgGlFunction ag_headless_loader(const char *name);

#endif
