/* Instances, and the other fields that choose what a node draws and how. */
#include "support/stage.h"

#include <stdio.h>

enum { W = 61, H = 45, COUNT = 5 };

static AgImage draw(const AgScene *scene, const AgCamera *camera) {
    AgRenderTarget target = ag_render_target(W, H);
    target.format = AG_FORMAT_RGBA32F;
    RENDERS(ag_render(renderer, scene, camera, &target));
    return read_floats(&target);
}

/* Rounding may move an edge across a pixel's centre. */
static void assert_alike(const AgImage *a, const AgImage *b) {
    int different = 0, covered = 0;
    for (int i = 0; i < W * H; i++) {
        AgRect pixel = {i % W, i / W, 1, 1};
        AgImage one = ag_image_crop(a, pixel), other = ag_image_crop(b, pixel);
        different += worst_difference(&one, &other) > 1e-3;
        covered += *floats_at(&one, 0, 0) > 0;
    }
    ck_assert_int_le(different, 1);
    ck_assert_int_gt(covered, 60);
}

/* Scales, turns about y, and moves. */
static void write_matrix(float m[16], const float scale[3], float degrees,
                         const float position[3]) {
    float c = cosf(degrees * acosf(-1) / 180), s = sinf(degrees * acosf(-1) / 180);
    const float columns[16] = {
        c * scale[0], 0, -s * scale[0], 0, 0,           scale[1],    0,           0,
        s * scale[2], 0, c * scale[2],  0, position[0], position[1], position[2], 1};
    memcpy(m, columns, sizeof columns);
}

typedef enum Form { BY_PARTS, BY_ONE_SIZE, BY_MATRIX, BY_NODE_MATRIX, FORMS } Form;

TEST_EACH(instances_and_matrices_draw_as_nodes_do, FORMS) {
    open_renderer();
    AgGeometry ball;
    ASSERT_OK(ag_sphere_geometry(&ball, 0.5f, 6, &error));
    float positions[COUNT][3], rotations[COUNT][4], scales[COUNT][3], sizes[COUNT];
    float colors[COUNT][4], matrices[COUNT][16];
    AgMaterial materials[COUNT], white = ag_lit_material(ag_hex(0xffffff));
    AgNode nodes[COUNT];
    for (int i = 0; i < COUNT; i++) {
        AgColor color = {random_between(0.2f, 1), random_between(0, 1), random_between(0, 1), 1};
        materials[i] = ag_lit_material(color);
        nodes[i] = ag_node(&ball, &materials[i]);
        sizes[i] = random_between(0.5f, 1.5f);
        for (int axis = 0; axis < 3; axis++) {
            nodes[i].position[axis] = positions[i][axis] = random_between(-1.5f, 1.5f);
            nodes[i].scale[axis] = scales[i][axis] =
                run == BY_ONE_SIZE ? sizes[i] : random_between(0.4f, 2);
        }
        ag_node_rotate(&nodes[i], 50 * (float)i, 0, 1, 0);
        memcpy(rotations[i], nodes[i].rotation, sizeof *rotations);
        memcpy(colors[i], &color, sizeof color);
        write_matrix(matrices[i], scales[i], 50 * (float)i, positions[i]);
    }
    AgNode root = ag_group(nodes, COUNT);
    ag_node_rotate(&root, 20, 1, 0, 1);
    AgScene scene = ag_scene(&root, 1);
    AgCamera camera = ag_perspective_camera(50, 1, 20);
    AgImage expected = draw(&scene, &camera);

    AgGeometry instances = ag_geometry(AG_POINTS, COUNT);
    ag_geometry_set_attribute(&instances, "color", 4, *colors);
    if (run == BY_MATRIX) {
        ag_geometry_set_attribute(&instances, "instance_matrix", 16, *matrices);
    } else {
        ag_geometry_set_attribute(&instances, "instance_position", 3, *positions);
        ag_geometry_set_attribute(&instances, "instance_rotation", 4, *rotations);
        ag_geometry_set_attribute(&instances, "instance_scale", run == BY_ONE_SIZE ? 1 : 3,
                                  run == BY_ONE_SIZE ? sizes : *scales);
    }
    for (int i = 0; i < COUNT; i++) {
        nodes[i] = ag_node(&ball, &materials[i]);
        nodes[i].matrix = matrices[i];
    }
    if (run != BY_NODE_MATRIX) {
        root.child_count = 0;
        root.mesh = (AgMesh){&ball, &white};
        root.instances = &instances;
    }
    uint64_t draws = ag_renderer_stats(renderer).draws;
    AgImage drawn = draw(&scene, &camera);
    /* Reading takes a draw too. */
    ck_assert_uint_eq(ag_renderer_stats(renderer).draws - draws,
                      run == BY_NODE_MATRIX ? COUNT + 1 : 2);
    assert_alike(&drawn, &expected);
    ag_geometry_free(&ball);
}

TEST(a_vertex_shader_takes_any_attribute_of_the_instances) {
    open_renderer();
    Stage *stage = new_stage(NULL, 0);
    float cells[3][2] = {{3, 4}, {60, 0}, {17, 44}};
    AgGeometry instances = ag_geometry(AG_POINTS, 3);
    ag_geometry_set_attribute(&instances, "cell", 2, *cells);
    add_square(stage, 0, 1, 1)->instances = &instances;
    add_square(stage, 0, 1, 1)->mesh.material = &stage->materials[0];
    stage->materials[0] = ag_material((AgShader)AG_SHADER(
        "flat in int number; out vec4 result; void main() { result = vec4(number + 1); }"));
    stage->materials[0].vertex = (AgShader)AG_SHADER(
        "in vec2 position, cell; uniform vec2 ag_resolution; flat out int number; void main() {"
        "number = gl_InstanceID;"
        "gl_Position = vec4((cell + 0.5 + position) / ag_resolution * 2.0 - 1.0, 0, 1); }");
    for (; instances.vertex_count >= 0; instances.vertex_count--) {
        cells[0][0]++;
        ag_geometry_changed(&instances);
        AgImage image = draw(&stage->scene, &stage->camera);
        /* The second node has no instances, so its `cell` is zero. */
        *floats_at(&image, 0, H - 1) -= 1;
        for (int i = 0; i < instances.vertex_count; i++)
            *floats_at(&image, (int)cells[i][0], H - 1 - (int)cells[i][1]) -= (float)i + 1;
        for (int i = 0; i < W * H; i++)
            ASSERT_NEAR(*floats_at(&image, i % W, i / W), 0, 0);
    }
}

static float red_in_the_middle(const Stage *stage) {
    AgImage image = draw(&stage->scene, &stage->camera);
    return *floats_at(&image, W / 2, H / 2);
}

TEST(an_override_draws_every_mesh) {
    open_renderer();
    Stage *stage = new_stage(NULL, 0);
    add_square(stage, 0x00ff00, 1, 2);
    add_square(stage, 0x0000ff, 1, 3);
    AgMaterial counting = ag_unlit_material((AgColor){1, 0, 0, 1});
    counting.blend = AG_BLEND_ADD;
    counting.depth_test = false;
    stage->scene.override_material = &counting;
    ASSERT_NEAR(red_in_the_middle(stage), 2, 0);
}

TEST(a_camera_sees_the_layers_in_its_mask) {
    open_renderer();
    Stage *stage = new_stage(NULL, 0);
    for (int i = 0; i < 3; i++) {
        add_square(stage, 0, 1, 2);
        stage->materials[i] = ag_unlit_material((AgColor){(float)(1 << i), 0, 0, 1});
        stage->materials[i].blend = AG_BLEND_ADD;
        stage->materials[i].depth_test = false;
    }
    /* The first is in layer 1 by default, the second inherits 2 and 4, and the third has its own.
     */
    AgNode top[] = {stage->nodes[0], ag_group(&stage->nodes[1], 2)};
    top[1].layers = 2 | 4;
    stage->nodes[2].layers = 8;
    stage->scene = ag_scene(top, 2);
    static const uint32_t cases[][2] = {{0, 7}, {1, 1}, {2, 2}, {4, 2}, {8, 4}, {9, 5}, {16, 0}};
    for (int i = 0; i < AG_COUNT(cases); i++) {
        stage->camera.layer_mask = cases[i][0];
        ASSERT_NEAR(red_in_the_middle(stage), cases[i][1], 0);
    }
}

TEST_EACH(a_polygon_offset_lifts_or_sinks_a_decal, 2) {
    open_renderer();
    Stage *stage = new_stage(NULL, 0);
    stage->camera.reversed_depth = run;
    for (int i = 0; i < 2; i++)
        ag_node_rotate(add_square(stage, i ? 0xff0000 : 0, i ? 1.3f : 4, 3), 50, 1, 0.3f, 0);
    for (int sign = -1; sign <= 1; sign += 2) {
        stage->materials[1].polygon_offset[0] = stage->materials[1].polygon_offset[1] = (float)sign;
        AgImage image = draw(&stage->scene, &stage->camera);
        for (int i = 0; i < 9; i++)
            ASSERT_NEAR(*floats_at(&image, W / 2 - 1 + i % 3, H / 2 - 1 + i / 3), sign < 0, 1e-6);
    }
}

TEST(meshes_take_the_id_of_their_group_unless_they_have_their_own) {
    open_renderer();
    Stage *stage = new_stage(NULL, 0);
    add_square(stage, 0, 1, 2)->position[0] = -1;
    add_square(stage, 0, 1, 2)->id = 5;
    AgNode inner = ag_group(stage->nodes, 2), outer = ag_group(&inner, 1);
    outer.id = 70;
    AgScene scene = ag_scene(&outer, 1);
    AgRenderTarget target = ag_render_target(W, H);
    target.extra[0] = AG_FORMAT_ID;
    RENDERS(ag_render(renderer, &scene, &stage->camera, &target));
    const AgNode *node;
    RENDERS(ag_pick(renderer, &scene, &target, W / 2 - 11, H / 2, &node));
    ck_assert_ptr_eq(node, &outer);
    RENDERS(ag_pick(renderer, &scene, &target, W / 2, H / 2, &node));
    ck_assert_ptr_eq(node, &stage->nodes[1]);
}

/* More materials and programs than the renderer keeps at hand, each node over one pixel. */
TEST(meshes_in_any_order_keep_their_own_material_and_vertices) {
    enum { MATERIALS = 600, SHADERS = 6 };
    static AgMaterial materials[MATERIALS];
    static AgNode nodes[W * H];
    char sources[SHADERS][256];
    uint8_t full = 255;
    AgTexture one = ag_texture_from_image((AgImage){1, 1, AG_FORMAT_R8, &full});
    open_renderer();
    AgGeometry shapes[2] = {new_stage(NULL, 0)->square, ag_geometry(AG_TRIANGLES, 3)};
    const float corners[] = {-0.4f, -0.4f, 0.4f, -0.4f, 0, 0.4f};
    ag_geometry_set_attribute(&shapes[1], "position", 2, corners);
    const float greens[] = {0, 3, 0, 0, 3, 0, 0, 3, 0};
    ag_geometry_set_attribute(&shapes[1], "color", 3, greens);
    for (int i = 0; i < MATERIALS; i++) {
        int shader = i % SHADERS;
        snprintf(sources[shader], sizeof *sources,
                 "uniform float number; uniform sampler2D shade; in vec4 tint; out vec4 result;"
                 "void main() { result = vec4(number, tint.g, %d, gl_FrontFacing);"
                 "result.b += texture(shade, vec2(0)).r; }",
                 shader);
        materials[i] = ag_material((AgShader){sources[shader]});
        if (i % 5 == 0)
            ag_material_set_texture(&materials[i], "shade", one);
        if (i % 7)
            ag_material_set(&materials[i], "number", ag_float((float)i));
    }
    for (int i = 0; i < W * H; i++) {
        int x = i % W - W / 2, y = H / 2 - i / W;
        nodes[i] = ag_node(&shapes[random_below(2)], &materials[random_below(MATERIALS)]);
        nodes[i].position[0] = (float)x;
        nodes[i].position[1] = (float)y;
        nodes[i].scale[0] = random_below(2) ? 1 : -1;
    }
    AgScene scene = ag_scene(nodes, W * H);
    AgCamera camera = ag_orthographic_camera(H, 1, 10);
    AgImage image = draw(&scene, &camera);
    for (int i = 0; i < W * H; i++) {
        const float *pixel = floats_at(&image, i % W, i / W);
        ptrdiff_t number = nodes[i].mesh.material - materials;
        ASSERT_NEAR(pixel[0], number % 7 ? number : 0, 0);
        ASSERT_NEAR(pixel[1], nodes[i].mesh.geometry == shapes ? 1 : 3, 1e-4);
        ASSERT_NEAR(pixel[2], number % SHADERS + (number % 5 == 0), 1e-6);
        ASSERT_NEAR(pixel[3], 1, 0);
    }
}
