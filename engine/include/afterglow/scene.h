/* Scenes: a hierarchy of nodes in the caller's own arrays. Everything that they point to is
 * borrowed. */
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

typedef struct AgNode {
    const char *label;
    float position[3];
    float rotation[4]; /* a quaternion: x, y, z, w */
    float scale[3];
    bool visible; /* false hides its children too */
    uint32_t id;  /* what id attachments record; with 0, its parent's. The background is 0. */
    AgMesh mesh;  /* without geometry, the node only groups its children */
    const struct AgNode *children;
    int child_count;
    /* 16 floats by column, in place of position, rotation and scale; or NULL. */
    const float *matrix;
    /* A bit for each layer that it is in: see AgCamera's layer_mask. With 0 it is in its parent's,
     * and at the top in layer 1. */
    uint32_t layers;
    /* Draws the mesh once for each vertex of this second geometry, all in one draw; or NULL. Its
     * attributes feed the vertex shader's inputs, with one value for each instance. The standard
     * shader takes `color`, and places instances within the node by `instance_position`,
     * `instance_rotation` (a quaternion), `instance_scale` (1 or 3 floats) and `instance_matrix`.
     */
    const AgGeometry *instances;
} AgNode;

AgNode ag_node(const AgGeometry *geometry, const AgMaterial *material);
AgNode ag_group(const AgNode *children, int count);
/* Sets the rotation to `degrees` anticlockwise about an axis. */
void ag_node_rotate(AgNode *node, float degrees, float x, float y, float z);

typedef struct AgLight {
    float direction[3]; /* towards the light */
    AgColor color, ambient;
    /* For shadows: a target's depth, and the camera that the scene was drawn into it with. While
     * that target is being drawn into, there are no shadows, so one scene serves both draws. */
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
    const AgMaterial *override_material; /* draws every mesh, in place of its own; or NULL */
    AgStencil stencil;                   /* for each material that has none of its own */
    bool clear_depth;                    /* without `clear`, clears depth alone */
} AgScene;

/* Cleared to opaque black, with a white light from above and in front. */
AgScene ag_scene(const AgNode *nodes, int count);

AG_API_END

#endif
