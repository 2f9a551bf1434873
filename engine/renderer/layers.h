/* The values behind shaders/materials/layers.glsl, which writes a scene's normals and velocity. */
#ifndef AG_RENDERER_LAYERS_H
#define AG_RENDERER_LAYERS_H

#include "renderer/built_ins.h"
#include "renderer/services.h"
#include "scene/walk.h"

typedef struct AgLayerMatrices {
    AgMatrix clip_to_world, world_to_previous_clip;
} AgLayerMatrices;

/* Checks the layers against the target, and starts the draw list's reprojections. */
AgStatus ag_begin_layers(AgRenderer *renderer, const AgSceneLayers *layers, const AgCamera *camera,
                         const AgView *view, const AgRenderTarget *target,
                         AgLayerMatrices *matrices, AgBuiltIns *built_ins);
/* Finds or lists a mesh's reprojection. Call it for every mesh, in the order of the walk. */
AgStatus ag_list_reprojection(AgRenderer *renderer, const AgLayerMatrices *matrices,
                              const AgVisit *visit, int *index);

#endif
