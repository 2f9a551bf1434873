/* A GL context with no window: which device it is on, and when it is current. */
#ifndef AG_GL_HEADLESS_H
#define AG_GL_HEADLESS_H

#include "gl/context.h"

/* All zeros is none, and the calls below then do nothing. */
typedef struct AgHeadless {
    AgGlContext context;
    AgGlContext displaced; /* what the thread had before this became current */
    bool runs_freely;      /* set it unless the driver is llvmpipe, whose contexts take turns */
    bool has_turn;
} AgHeadless;

/* Leaves the context current. */
AgStatus ag_headless_create(AgHeadless *headless, const AgRendererOptions *options, AgError *error);
/* False if another thread has the context, or if this one has a GLX context. */
bool ag_headless_make_current(AgHeadless *headless);
/* Follows each of those two, and gives the thread back to any context that was displaced. */
void ag_headless_yield(AgHeadless *headless);
void ag_headless_release(AgHeadless *headless);
void ag_headless_destroy(AgHeadless *headless);

#endif
