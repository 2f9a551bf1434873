/* A mock of a host program: a context of its own, which the test calls GL in. */
#ifndef TESTS_SUPPORT_HOST_H
#define TESTS_SUPPORT_HOST_H

#include "gl/gl.h"
#include "support/gl.h"

#include <afterglow/host.h>

typedef enum HostKind { HOST_CORE, HOST_COMPATIBILITY, HOST_GLES, HOST_KINDS } HostKind;
enum { HOST_WIDTH = 13, HOST_HEIGHT = 7 };

extern GladGLContext host;

/* Makes a context current, with a default framebuffer of the size above. It replaces any other. */
void open_host(HostKind kind, bool srgb_window);
void close_host(void);
AgGlFunction host_loader(const char *name);
/* Makes `renderer` in the current context. */
void open_hosted_renderer(AgGlLoader loader, bool exclusive);

/* Sets every piece of state that could spoil the renderer's picture. */
void spoil_host_state(void);
/* The answer to every query that the driver knows. */
typedef struct HostState HostState;
HostState *query_host_state(void);
void assert_host_state(const HostState *expected);

#endif
