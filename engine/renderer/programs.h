/* The program cache. */
#ifndef AG_RENDERER_PROGRAMS_H
#define AG_RENDERER_PROGRAMS_H

#include "gl/program.h"
#include "renderer/bands.h"
#include "renderer/cache.h"
#include "renderer/services.h"
#include "renderer/variant.h"

struct AgProgram {
    AgEntry entry;
    AgGlProgram linked;
    AgId serial;
    uint64_t input_layout; /* the same for programs that can share a vertex array */
    uint64_t last_call;
    AgPace pace;
    unsigned outputs; /* one bit for each attachment that it writes */
    /* The uniforms that change with each node, and the inputs that do in a merged draw; or -1. */
    GLint model, normal_matrix, node_id, reprojection;
    GLint merged_world, merged_color;
};

/* The program that draws a material into a target. It fills in what follows from those two. */
AgStatus ag_material_program(AgRenderer *renderer, const AgMaterial *material, AgVariant variant,
                             const AgRenderTarget *target, AgProgram **program);
/* Frees the programs that have gone unused longest, while there are too many. */
void ag_evict_programs(AgRenderer *renderer);

#endif
