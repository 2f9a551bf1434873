/* Scenes: a tree of nodes, a background and a light. You own the arrays of nodes, and a scene only
 * points to them, so to move something, change its node. Everything that a scene or a node points
 * to is borrowed. */
#ifndef AFTERGLOW_SCENE_H
#define AFTERGLOW_SCENE_H

#include "camera.h"
#include "geometry.h"
#include "material.h"

AG_API_BEGIN

enum { AG_MAX_NODE_DEPTH = 256, AG_MAX_NODES = 4000000 };

typedef struct AgMesh {
    const AgGeometry *geometry;
    const AgMaterial *material;
} AgMesh;

/* Places a mesh and any children, relative to the node's parent. */
typedef struct AgNode {
    const char *label;
    float position[3];
    float rotation[4]; /* a quaternion: x, y, z, w */
    float scale[3];
    bool visible; /* false hides its children too */
    /* Identifies the node for picking and for effects. With 0, it has its parent's id. The
     * background's id is 0. */
    uint32_t id;
    AgMesh mesh; /* without geometry, the node only groups its children */
    const struct AgNode *children;
    int child_count;
    /* If set, this column-major 4x4 matrix replaces position, rotation and scale. */
    const float *matrix;
    /* The layers that it is in, as bits, for AgCamera's `layer_mask`. With 0, it has its parent's
     * layers, or the value 1 if it has no parent. */
    uint32_t layers;
    /* If set, the mesh is drawn once for each vertex of this second geometry, in one draw call.
     * Each of its attributes gives the vertex shader one value per instance. The standard shader
     * reads `color`, and places instances within the node by `instance_position`,
     * `instance_rotation` (a quaternion), `instance_scale` (1 or 3 floats) and
     * `instance_matrix`. */
    const AgGeometry *instances;
} AgNode;

/* Makes a visible node at the origin. */
AgNode ag_node(const AgGeometry *geometry, const AgMaterial *material);
/* Makes a node that has children, but no mesh. */
AgNode ag_group(const AgNode *children, int count);
/* Sets the rotation to `degrees` anticlockwise about an axis. */
void ag_node_rotate(AgNode *node, float degrees, float x, float y, float z);

/* One directional light and an ambient term, for lit materials and your own shaders. */
typedef struct AgLight {
    float direction[3]; /* towards the light */
    AgColor color, ambient;
    /* For shadows, draw the scene from the light into a target, and set these to that target's
     * depth and that camera. Shadows are off while that target is being drawn into, so the same
     * scene serves for both draws. */
    AgTexture shadow_map;
    const AgCamera *shadow_camera;
} AgLight;

/* Opaque meshes are drawn first, in order, then blended ones from far to near. */
typedef struct AgScene {
    const AgNode *nodes;
    int node_count;
    bool clear; /* false draws over what the target holds */
    AgColor background;
    AgLight light;
    const AgMaterial *override_material; /* if set, every mesh is drawn with this */
    AgStencil stencil;                   /* used by materials that set none */
    bool clear_depth;                    /* with `clear` off, still clears depth */
} AgScene;

/* Makes a scene that is cleared to opaque black, with a white light from above and in front. */
AgScene ag_scene(const AgNode *nodes, int count);

AG_API_END

#endif
