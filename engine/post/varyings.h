#ifndef AG_POST_VARYINGS_H
#define AG_POST_VARYINGS_H

#include "renderer/services.h"

/* As ag_build_program with the vertex shader for passes, but faster on software drivers. */
AgStatus ag_build_with_varyings(AgRenderer *renderer, uint64_t key, const char *label,
                                AgSource *fragment, AgProgram **program);

#endif
