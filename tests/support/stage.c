#include "support/stage.h"

static void free_square(void *geometry) {
    ag_geometry_free(geometry);
}

Stage *new_stage(const AgEffect *effects, int count) {
    static Stage stage;
    if (!stage.square.id) {
        ASSERT_OK(ag_plane_geometry(&stage.square, 1, 1, &error));
        after_test(free_square, &stage.square);
    }
    stage.scene = ag_scene(stage.nodes, 0);
    stage.camera = ag_perspective_camera(90, 0.5f, 200);
    stage.camera.position[2] = 0;
    stage.camera.look_at[2] = -5;
    stage.picture = ag_scene_picture(&stage.scene, &stage.camera);
    stage.picture.chain = ag_chain(effects, count);
    return &stage;
}

AgNode *add_square(Stage *stage, uint32_t rgb, float side, float distance) {
    int index = stage->scene.node_count++;
    stage->materials[index] = ag_unlit_material(ag_hex(rgb));
    AgNode *node = &stage->nodes[index];
    *node = ag_node(&stage->square, &stage->materials[index]);
    node->scale[0] = node->scale[1] = side;
    node->position[2] = -distance;
    return node;
}
