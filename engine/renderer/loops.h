/* llvmpipe allows a pixel 65,535 turns in all its loops together, and then runs each loop once,
 * with no error. A loop of two turns at a shader's end shows that, and discards the pixel, which a
 * query counts. Reading the count waits for the draw, so only exports do it. */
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
