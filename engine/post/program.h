#ifndef AG_POST_PROGRAM_H
#define AG_POST_PROGRAM_H

#include "post/pass.h"

/* The program for the stages that ag_pass_begin listed. Only their values may change for free. */
AgStatus ag_pass_program(const AgRun *run, AgLayer layer, const char *label, AgProgram **program);

#endif
