#include "support/gl.h"

static AgGeometry square;
/* One unit is one pixel of an 8x4 target. */
static AgCamera camera;

static void free_square(void *geometry) {
    ag_geometry_free(geometry);
}

static void set_up(void) {
    open_renderer();
    ASSERT_OK(ag_plane_geometry(&square, 1, 1, &error));
    after_test(free_square, &square);
    camera = ag_orthographic_camera(4, 0.1f, 100);
}

/* The full height, from `left` to `right` pixels, at a distance from the camera. */
static AgNode band(const AgMaterial *material, float left, float right, float distance) {
    AgNode node = ag_node(&square, material);
    node.position[0] = (left + right) / 2 - 4;
    node.position[2] = 5 - distance;
    node.scale[0] = right - left;
    node.scale[1] = 4;
    return node;
}

TEST_EACH(the_nearer_mesh_wins_only_with_depth, 4) {
    set_up();
    camera.reversed_depth = run == 3;
    AgMaterial near = ag_unlit_material((AgColor){0.5f, 0.18f, 0, 1});
    AgMaterial far = ag_unlit_material((AgColor){0, 0, 1, 1});
    AgNode nodes[] = {band(&near, 0, 5, 2), band(&far, 3, 8, 6)};
    AgScene scene = ag_scene(nodes, 2);
    AgRenderTarget target = ag_render_target(8, 4);
    target.depth = run < 3 ? (AgDepth)run : AG_DEPTH_RENDERBUFFER;
    RENDERS(ag_render(renderer, &scene, &camera, &target));
    ck_assert_uint_eq(ag_renderer_stats(renderer).draws, 2);
    ck_assert_uint_eq(ag_renderer_stats(renderer).passes, 1);
    ASSERT_PIXEL(&target, 0, 0, 188, 118, 0, 255);
    if (target.depth == AG_DEPTH_NONE)
        ASSERT_PIXEL(&target, 4, 0, 0, 0, 255, 255);
    else
        ASSERT_PIXEL(&target, 4, 0, 188, 118, 0, 255);
}

TEST(blended_meshes_go_far_to_near_and_keep_a_target_opaque) {
    set_up();
    AgMaterial red = ag_unlit_material((AgColor){1, 0, 0, 0.5f});
    AgMaterial green = ag_unlit_material((AgColor){0, 1, 0, 0.5f});
    AgMaterial blue = ag_unlit_material((AgColor){0, 0, 1, 1});
    AgNode nodes[] = {band(&red, 0, 8, 1), band(&green, 0, 8, 2), band(&blue, 0, 8, 3)};
    AgScene scene = ag_scene(nodes, 3);
    AgRenderTarget target = ag_render_target(8, 4);
    RENDERS(ag_render(renderer, &scene, &camera, &target));
    ASSERT_PIXEL(&target, 2, 1, 188, 137, 137, 255);
}

TEST_EACH(half_covered_pixels_resolve_in_linear_light, 4) {
    set_up();
    AgMaterial white = ag_unlit_material((AgColor){1, 1, 1, 1});
    AgNode node = band(&white, 0, 2.5f, 1);
    AgScene scene = ag_scene(&node, 1);
    scene.background.a = (float)(run % 2);
    AgRenderTarget target = ag_render_target(8, 4);
    target.format = run < 2 ? AG_FORMAT_SRGBA8 : AG_FORMAT_RGBA16F;
    target.samples = 4;
    RENDERS(ag_render(renderer, &scene, &camera, &target));
    if (run % 2)
        ASSERT_PIXEL(&target, 2, 1, 188, 188, 188, 255);
    else
        ASSERT_PIXEL(&target, 2, 1, 255, 255, 255, 128);
}

TEST_EACH(the_hdr_resolve_keeps_a_bright_edge_smooth, 3) {
    set_up();
    AgMaterial lamp = ag_unlit_material((AgColor){16, 16, 16, 1});
    AgNode node = band(&lamp, 0, 2.5f, 1);
    AgScene scene = ag_scene(&node, 1);
    scene.background.a = run < 2;
    AgRenderTarget target = ag_color_target(8, 4, AG_FORMAT_RGBA16F);
    target.samples = 4;
    RENDERS(ag_render(renderer, &scene, &camera, &target));
    target.hdr_resolve = run > 0;
    if (target.hdr_resolve && ag_renderer_driver(renderer)->gles) {
        REFUSES(ag_render(renderer, &scene, &camera, &target), AG_ERROR_UNSUPPORTED, "hdr_resolve");
        return;
    }
    RENDERS(ag_render(renderer, &scene, &camera, &target));
    AgImage image = read_floats(&target);
    const float *edge = floats_at(&image, 2, 1);
    double straight = edge[0] / edge[3];
    ASSERT_NEAR(255 * to_srgb(straight / (1 + straight)), ((int[]){242, 182, 248})[run], 1);
    ASSERT_NEAR(edge[3], run < 2 ? 1 : 0.5, 0);
    ASSERT_NEAR(floats_at(&image, 1, 1)[1], 16, 0.01);
}

TEST(ids_and_depth_are_never_averaged) {
    set_up();
    AgMaterial white = ag_unlit_material((AgColor){1, 1, 1, 1});
    AgNode nodes[] = {band(&white, 0, 2.6f, 2), band(&white, 1, 5.45f, 5)};
    nodes[0].id = 10;
    nodes[1].id = 20;
    AgScene scene = ag_scene(nodes, 2);
    AgRenderTarget target = ag_render_target(8, 4);
    target.extra[0] = AG_FORMAT_ID;
    target.depth = AG_DEPTH_TEXTURE;
    target.samples = 4;
    RENDERS(ag_render(renderer, &scene, &camera, &target));
    AgImage ids = read_image(ag_target_attachment(&target, 1), 8, 4, AG_FORMAT_ID);
    AgImage depth = read_image(ag_target_depth(&target), 8, 4, AG_FORMAT_R32F);
    static const uint32_t expected_ids[] = {10, 10, 10, 20, 20, 0, 0, 0};
    static const double distances[] = {2, 2, 2, 5, 5, 100, 100, 100};
    for (int x = 0; x < 8; x++) {
        ck_assert_uint_eq(((uint32_t *)ids.pixels)[x], expected_ids[x]);
        ASSERT_NEAR(0.1 + 99.9 * *floats_at(&depth, x, 2), distances[x], 1e-4);
    }
    ASSERT_PIXEL(&target, 5, 1, 188, 188, 188, 255);
}

TEST(a_target_may_hold_ids_alone) {
    set_up();
    AgMaterial lit = ag_lit_material((AgColor){1, 1, 1, 1});
    AgNode node = band(&lit, 0, 1, 2);
    node.id = 77;
    AgScene scene = ag_scene(&node, 1);
    AgRenderTarget target = ag_color_target(8, 4, AG_FORMAT_ID);
    RENDERS(ag_render(renderer, &scene, &camera, &target));
    const uint32_t *ids = read_image(ag_target_color(&target), 8, 4, AG_FORMAT_ID).pixels;
    ck_assert(ids[0] == 77 && ids[1] == 0);
}

TEST(light_and_normals_follow_a_stretched_turned_node) {
    set_up();
    AgMaterial lit = ag_lit_material((AgColor){0.8f, 0.8f, 0.8f, 1});
    AgNode child = ag_node(&square, &lit);
    ag_node_rotate(&child, 45, 0, 1, 0);
    AgNode parent = ag_group(&child, 1);
    parent.scale[0] = parent.scale[1] = 3;
    AgScene scene = ag_scene(&parent, 1);
    scene.light = (AgLight){{2, 0, 0}, {1, 1, 1, 1}, {0.1f, 0.1f, 0.1f, 1}};
    AgRenderTarget target = ag_color_target(8, 4, AG_FORMAT_RGBA32F);
    RENDERS(ag_render(renderer, &scene, &camera, &target));
    AgImage image = read_floats(&target);
    ASSERT_NEAR(floats_at(&image, 4, 2)[0], 0.8 * (0.1 + 1 / sqrt(10)), 1e-4);
}

TEST_EACH(culling_sees_through_a_mirroring_scale, 2) {
    set_up();
    AgMaterial white = ag_unlit_material((AgColor){1, 1, 1, 1});
    white.cull = run ? AG_CULL_FRONT : AG_CULL_BACK;
    AgNode nodes[] = {band(&white, 0, 4, 1), band(&white, 8, 4, 1)};
    AgScene scene = ag_scene(nodes, 2);
    AgRenderTarget target = ag_render_target(8, 4);
    RENDERS(ag_render(renderer, &scene, &camera, &target));
    int code = run ? 0 : 255;
    ASSERT_PIXEL(&target, 1, 1, code, code, code, 255);
    ASSERT_PIXEL(&target, 6, 1, code, code, code, 255);
}

TEST_EACH(points_and_lines_follow_their_arrays_without_new_objects, 2) {
    set_up();
    float positions[] = {-3.5f, 1.5f, 3.5f, 1.5f};
    const float colors[] = {0, 1, 0, 0, 1, 0};
    AgGeometry geometry = ag_geometry(run ? AG_LINES : AG_POINTS, 2);
    ag_geometry_set_attribute(&geometry, "position", 2, positions);
    ag_geometry_set_attribute(&geometry, "color", 3, colors);
    AgMaterial white = ag_unlit_material((AgColor){1, 1, 1, 1});
    AgNode node = ag_node(&geometry, &white);
    AgScene scene = ag_scene(&node, 1);
    AgRenderTarget target = ag_render_target(8, 4);
    RENDERS(ag_render(renderer, &scene, &camera, &target));
    ASSERT_PIXEL(&target, 0, 0, 0, 255, 0, 255);
    ASSERT_PIXEL(&target, 3, 0, 0, run * 255, 0, 255);

    uint64_t created = ag_renderer_stats(renderer).objects_created;
    positions[1] = positions[3] = -1.5f;
    ag_geometry_changed(&geometry);
    RENDERS(ag_render(renderer, &scene, &camera, &target));
    ASSERT_PIXEL(&target, 0, 0, 0, 0, 0, 255);
    ASSERT_PIXEL(&target, 0, 3, 0, 255, 0, 255);
    ck_assert_uint_eq(ag_renderer_stats(renderer).objects_created, created);
}

TEST(materials_that_share_a_program_share_no_values) {
    set_up();
    AgMaterial set = ag_material((AgShader)AG_SHADER(
        "uniform float level; uniform vec2 more[2]; uniform bool on; out vec4 result;"
        "void main() { result = vec4(level, more[1].y, on, 1); }"));
    AgMaterial unset = set;
    ag_material_set(&set, "level", ag_percent(12.5f));
    const float more[] = {0, 0, 0, 0.18f};
    ag_material_set(&set, "more", ag_array(AG_TYPE_VEC2, more, 2));
    ag_material_set(&set, "on", ag_bool(true));
    AgNode nodes[] = {band(&set, 0, 4, 1), band(&unset, 4, 8, 1)};
    AgScene scene = ag_scene(nodes, 2);
    AgRenderTarget target = ag_render_target(8, 4);
    RENDERS(ag_render(renderer, &scene, &camera, &target));
    ASSERT_PIXEL(&target, 1, 1, 188, 118, 255, 255);
    ASSERT_PIXEL(&target, 6, 1, 0, 0, 0, 255);
    ck_assert_uint_eq(ag_renderer_stats(renderer).programs_compiled, 2);
}

/* Two runs of like boxes with a mirrored one between. Taking turns between two copies of the
 * geometry keeps the same boxes from merging. */
TEST_EACH(like_meshes_merge_into_one_draw_and_look_the_same, 4) {
    set_up();
    AgGeometry box;
    ASSERT_OK(ag_box_geometry(&box, 1, 1, 1, &error));
    AgGeometry boxes[] = {box, box};
    AgMaterial materials[2] = {ag_lit_material((AgColor){0.9f, 0.5f, 0.2f, 1})};
    if (run == 1)
        materials[0].fragment.source =
            "uniform mat4 ag_model; out vec4 c; void main() { c = ag_model[3]; }";
    materials[0].cull = AG_CULL_BACK;
    materials[1] = materials[0];
    ag_material_set(&materials[1], "color", ag_color((AgColor){0.1f, 2, 0.7f, 0.5f}));
    AgRenderTarget target = ag_render_target(41, 23);
    target.format = AG_FORMAT_RGBA32F;
    target.extra[0] = run == 2 ? AG_FORMAT_ID : AG_FORMAT_NONE;
    AgNode nodes[90];
    AgScene scene = ag_scene(nodes, AG_COUNT(nodes));
    AgImage images[2];
    for (int copies = 2; copies > 0; copies--) {
        seed_random(3);
        for (int i = 0; i < AG_COUNT(nodes); i++) {
            nodes[i] = ag_node(&boxes[i % copies], &materials[run == 3 && i % 3]);
            for (int axis = 0; axis < 3; axis++) {
                nodes[i].position[axis] = random_between(-2, 2);
                nodes[i].scale[axis] = random_between(0.2f, 0.9f) * (i == 40 ? -1.0f : 1.0f);
            }
            ag_node_rotate(&nodes[i], random_between(0, 360), 1, 2, 3);
        }
        uint64_t before = ag_renderer_stats(renderer).draws;
        RENDERS(ag_render(renderer, &scene, &camera, &target));
        ck_assert_uint_eq(ag_renderer_stats(renderer).draws - before,
                          copies == 1 && run % 3 == 0 ? 3 : 90);
        images[copies - 1] = read_floats(&target);
    }
    ASSERT_NEAR(worst_difference(&images[0], &images[1]), 0, 1e-5);
    ag_geometry_free(&box);
}

TEST(copies_of_one_geometry_keep_their_own_arrays_within_a_scene) {
    set_up();
    AgGeometry green = square;
    ag_geometry_set_attribute(&green, "color", 2, (const float[]){0, 1, 0, 1, 0, 1, 0, 1});
    AgMaterial white = ag_unlit_material((AgColor){1, 1, 1, 1});
    AgNode nodes[] = {band(&white, 0, 4, 1), band(&white, 4, 8, 1)};
    nodes[1].mesh.geometry = &green;
    AgScene scene = ag_scene(nodes, 2);
    AgRenderTarget target = ag_render_target(8, 4);
    RENDERS(ag_render(renderer, &scene, &camera, &target));
    ASSERT_PIXEL(&target, 1, 1, 255, 255, 255, 255);
    ASSERT_PIXEL(&target, 6, 1, 0, 255, 0, 255);
}

/* As a host's window is. Translucent meshes blend there as sRGB values, like the host's own. */
TEST_EACH(meshes_clears_and_copies_convert_to_a_targets_encoding, 2) {
    set_up();
    AgMaterial grey = ag_unlit_material((AgColor){0.5f, 0.18f, 0, 1});
    AgMaterial veil = ag_unlit_material((AgColor){0, 0, 0.5f, 0.5f});
    AgNode nodes[] = {band(&grey, 0, 4, 2), band(&veil, 2, 4, 1)};
    AgScene scene = ag_scene(nodes, 2);
    scene.background = (AgColor){0, 1, 0.36f, 0.5f};
    AgRenderTarget target = ag_color_target(8, 4, AG_FORMAT_RGBA8);
    target.encoding = run ? AG_ENCODING_DISPLAY : AG_ENCODING_SRGB;
    RENDERS(ag_render(renderer, &scene, &camera, &target));

    AgRenderTarget linear = ag_color_target(8, 4, AG_FORMAT_RGBA16F);
    AgRenderTarget again = ag_target_clone(&target);
    RENDERS(ag_copy(renderer, ag_target_color(&target), &linear));
    RENDERS(ag_copy(renderer, ag_target_color(&linear), &again));
    const AgRenderTarget *all[] = {&target, &linear, &again};
    for (int i = 0; i < AG_COUNT(all); i++) {
        ASSERT_PIXEL(all[i], 0, 1, 188, 118, 0, 255);
        ASSERT_PIXEL(all[i], 3, 1, 94, 59, 94, 255);
        if (run)
            ASSERT_PIXEL(all[i], 6, 1, 0, 188, 118, 255);
        else
            ASSERT_PIXEL(all[i], 6, 1, 0, 255, 162, 128);
    }
}
