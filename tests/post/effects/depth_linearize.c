#include "support/post.h"

TEST_EACH(gives_the_distance_of_a_plane_under_every_projection, 6) {
    open_renderer();
    AgCamera camera = run / 2 == 1 ? ag_orthographic_camera(2, 0.1f, 100)
                                   : ag_perspective_camera(40, 0.1f, run < 2 ? 100 : INFINITY);
    camera.reversed_depth = run % 2;
    camera.position[2] = 10;
    const float corners[] = {-50, -50, 0, 50, -50, 0, 0, 50, 0};
    AgGeometry plane = ag_geometry(AG_TRIANGLES, 3);
    ag_geometry_set_attribute(&plane, "position", 3, corners);
    AgMaterial material = ag_unlit_material(ag_hex(0xffffff));
    AgNode node = ag_node(&plane, &material);
    AgScene scene = ag_scene(&node, 1);

    AgEffect effect = effect_of("depth-linearize near=0 far=1");
    AgPicture picture = ag_scene_picture(&scene, &camera);
    picture.chain = ag_chain(&effect, 1);
    AgView view = ag_view(7, 5);
    AgImage result = render_floats(&picture, &view);
    AgImage ten = flat_image(7, 5, 10, 10, 10, 1);
    ASSERT_NEAR(worst_difference(&result, &ten), 0, 5e-4);

    effect = effect_of("depth-linearize near=8 far=16");
    result = render_floats(&picture, &view);
    ASSERT_NEAR(*floats_at(&result, 3, 2), 0.25, 1e-4);
}

TEST(an_image_of_distances_needs_no_camera_and_is_never_averaged) {
    open_renderer();
    float distances[] = {2, 5};
    AgEffect effect = effect_of("depth-linearize far=1");
    AgPicture picture = picture_of(flat_image(10, 5, 0, 0, 0, 1), &effect, 1);
    picture.depth = ag_texture_from_image((AgImage){2, 1, AG_FORMAT_R32F, distances});
    AgView view = ag_view(10, 5);
    AgImage result = render_floats(&picture, &view);
    for (int x = 0; x < 10; x++)
        ASSERT_NEAR(*floats_at(&result, x, 3), distances[x / 5], 1e-6);
}

TEST(says_when_there_is_no_depth) {
    open_renderer();
    AgEffect effect = ag_effect("depth-linearize");
    AgPicture picture = picture_of(flat_image(3, 3, 0, 0, 0, 1), &effect, 1);
    AgRenderTarget target = ag_render_target(3, 3);
    REFUSES(ag_render_picture(renderer, &picture, NULL, &target), AG_ERROR_INVALID,
            "\"depth-linearize\": it needs depth");
}
