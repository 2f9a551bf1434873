#ifndef AG_POST_PROGRAM_H
#define AG_POST_PROGRAM_H

#include "post/pass.h"

/* Finds or builds the program for the stages that ag_pass_begin listed. It is built again if
 * anything but the values of their uniforms changes. */
AgStatus ag_pass_program(const AgRun *run, AgLayer layer, const char *label, AgProgram **program);

#endif
