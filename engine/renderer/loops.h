/* llvmpipe allows a pixel 65,535 loop iterations in all. After that it silently runs each loop only
 * once. To detect this, a two-iteration loop at the end of the shader discards the pixel if it was
 * cut short, and a query counts the pixels. Reading the count stalls, so only exports do it. */
#ifndef AG_RENDERER_LOOPS_H
#define AG_RENDERER_LOOPS_H

#include "renderer/programs.h"

/* Whether the program has that loop from ag_add_with_loop_check, and an export is under way. */
bool ag_checks_loops(const AgRenderer *renderer, const AgProgram *program);
/* These bracket a pass. The first gives the uniform that turns the check on, and the second says
 * whether every pixel's loops ran to their end. */
AgUniform ag_begin_loop_check(AgGl *gl, AgGlObject *query);
bool ag_end_loop_check(AgGl *gl, AgGlObject query, AgRect area);

#endif
