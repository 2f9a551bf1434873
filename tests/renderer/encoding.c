/* Float storage that holds sRGB values keeps light above white. */
#include "support/gl.h"

static const AgColor bright = {4, 2, 0.5f, 1};

/* Four runs cover both float formats in both sRGB encodings. */
static AgRenderTarget encoded_target(int run) {
    open_renderer();
    AgRenderTarget target = ag_color_target(5, 3, run % 2 ? AG_FORMAT_RGBA16F : AG_FORMAT_RGBA32F);
    target.encoding = run / 2 ? AG_ENCODING_DISPLAY : AG_ENCODING_SRGB;
    return target;
}

static void assert_holds(const AgRenderTarget *target, double r, double g, double b) {
    AgImage image = read_floats(target);
    const double expected[] = {r, g, b, 1};
    for (int c = 0; c < 4; c++)
        ASSERT_NEAR(floats_at(&image, 2, 1)[c], expected[c], 0.003 * expected[c]);
}

static void assert_holds_bright(const AgRenderTarget *target) {
    assert_holds(target, to_srgb(4), to_srgb(2), to_srgb(0.5));
    ASSERT_PIXEL(target, 2, 1, 255, 255, 188, 255);
}

TEST_EACH(a_clear_keeps_light_above_white, 4) {
    AgRenderTarget target = encoded_target(run);
    RENDERS(ag_clear(renderer, bright, &target));
    assert_holds_bright(&target);
}

TEST_EACH(a_copy_keeps_it_both_ways, 4) {
    AgRenderTarget target = encoded_target(run);
    AgRenderTarget linear = ag_color_target(5, 3, AG_FORMAT_RGBA32F);
    RENDERS(ag_clear(renderer, bright, &linear));
    RENDERS(ag_copy(renderer, ag_target_color(&linear), &target));
    assert_holds_bright(&target);
    RENDERS(ag_clear(renderer, ag_hex(0), &linear));
    RENDERS(ag_copy(renderer, ag_target_color(&target), &linear));
    assert_holds(&linear, 4, 2, 0.5);
}

TEST(a_float_image_of_srgb_values_keeps_it) {
    open_renderer();
    float pixel[] = {(float)to_srgb(4), (float)to_srgb(2), (float)to_srgb(0.5), 1};
    AgImage image = new_image(1, 1, AG_FORMAT_RGBA32F);
    memcpy(image.pixels, pixel, sizeof pixel);
    AgTexture texture = ag_texture_from_image(image);
    texture.encoding = AG_ENCODING_SRGB;
    AgRenderTarget linear = ag_color_target(5, 3, AG_FORMAT_RGBA32F);
    RENDERS(ag_copy(renderer, texture, &linear));
    assert_holds(&linear, 4, 2, 0.5);
}

TEST_EACH(a_mesh_keeps_it, 4) {
    AgRenderTarget target = encoded_target(run);
    static const float corners[] = {-3, -2, 3, -2, -3, 2, 3, 2};
    AgGeometry strip = ag_geometry(AG_TRIANGLE_STRIP, 4);
    ag_geometry_set_attribute(&strip, "position", 2, corners);
    AgMaterial material = ag_unlit_material(bright);
    material.blend = target.format == AG_FORMAT_RGBA16F ? AG_BLEND_OVER : AG_BLEND_NONE;
    AgNode node = ag_node(&strip, &material);
    AgScene scene = ag_scene(&node, 1);
    AgCamera camera = ag_orthographic_camera(3, 1, 9);
    RENDERS(ag_render(renderer, &scene, &camera, &target));
    assert_holds_bright(&target);
}
