#include "support/post.h"

enum { WIDTH = 48, HEIGHT = 32 };
static const AgRect crop = {6, 14, 22, 12};

static const AgShader shader = AG_SHADER("vec4 effect(vec4 color, vec2 uv) {"
                                         "    return vec4(ag_view_position(uv, depth(uv).r).xy, "
                                         "color.r + velocity(uv).x * ag_size.x, 1.0);"
                                         "}");
static const AgEffectType places = {"places", .shader = &shader, .uses_depth = true,
                                    .uses_velocity = true};

static AgCamera camera_for(int kind) {
    if (kind == 0)
        return ag_perspective_camera(50, 0.1f, 100);
    if (kind == 1)
        return ag_orthographic_camera(3, 0.1f, 100);
    return ag_pinhole_camera((AgIntrinsics){90, 80, 40, 35, 96, 64}, 0.1f, 100);
}

TEST_EACH(each_pixel_keeps_its_colour_its_place_in_space_and_its_speed, 3) {
    open_renderer();
    AgEffect effect = ag_custom_effect(&places);
    AgCamera camera = camera_for(run);
    AgPicture picture =
        picture_of(noise_image(WIDTH, HEIGHT, AG_FORMAT_RGBA32F, 1, true), &effect, 1);
    picture.depth = ag_texture_from_image(noise_image(WIDTH, HEIGHT, AG_FORMAT_RGBA32F, 1, true));
    picture.velocity = ag_texture_from_image(flat_image(WIDTH / 2, HEIGHT / 2, 0.125f, 0, 0, 1));
    picture.depth_range[0] = 2;
    picture.depth_range[1] = 6;
    picture.camera = &camera;
    AgView view = ag_view(WIDTH, HEIGHT);
    AgImage whole = render_floats(&picture, &view);
    picture.crop = crop;
    view = ag_view(crop.width, crop.height);
    AgImage part = render_floats(&picture, &view), expected = ag_image_crop(&whole, crop);
    ASSERT_NEAR(worst_difference(&part, &expected), 0, 1e-3);

    picture.crop.x = WIDTH - crop.width + 1;
    AgRenderTarget target = ag_render_target(4, 4);
    REFUSES(ag_render_picture(renderer, &picture, NULL, &target), AG_ERROR_INVALID,
            "within the image's 48x32");
}
