/* The uniforms that a scene's camera and light give every material. */
#ifndef AG_RENDERER_BUILT_INS_H
#define AG_RENDERER_BUILT_INS_H

#include "renderer/variant.h"

#include <afterglow/renderer.h>

typedef struct AgBuiltIns {
    AgUniform uniforms[24];
    int count;
    unsigned features; /* those of AgFeature that the camera and the light call for */
    float view_matrix[16];
    bool mirrored; /* the camera turns faces inside out */
} AgBuiltIns;

AgStatus ag_scene_built_ins(AgRenderer *renderer, const AgLight *light, const AgCamera *camera,
                            const AgView *view, const AgRenderTarget *target,
                            AgBuiltIns *built_ins);

static inline void ag_add_built_in(AgBuiltIns *built_ins, const char *name, AgValue value) {
    built_ins->uniforms[built_ins->count++] = (AgUniform){name, value};
}

#endif
