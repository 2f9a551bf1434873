/* The program cache. */
#ifndef AG_RENDERER_PROGRAMS_H
#define AG_RENDERER_PROGRAMS_H

#include "gl/program.h"
#include "renderer/cache.h"
#include "renderer/services.h"

struct AgProgram {
    AgEntry entry;
    AgGlProgram linked;
    AgId serial;
    uint64_t last_call;
    unsigned outputs; /* one bit for each attachment that it writes */
    GLint model, normal_matrix, node_id,
        reprojection;               /* the uniforms that change with each node, or -1 */
    GLint instance, instance_color; /* the inputs that change with each instance, or -1 */
};

typedef enum AgDrawKind { AG_DRAW_PASS, AG_DRAW_MESH, AG_DRAW_INSTANCES } AgDrawKind;

/* The program that draws a material into a target. `layers` may be NULL. */
AgStatus ag_material_program(AgRenderer *renderer, const AgMaterial *material, AgDrawKind kind,
                             const AgSceneLayers *layers, const AgRenderTarget *target,
                             AgProgram **program);
/* Frees the programs that have gone unused longest, while there are too many. */
void ag_evict_programs(AgRenderer *renderer);

#endif
