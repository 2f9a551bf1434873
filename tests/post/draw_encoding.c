/* A `draw` callback that writes sRGB values, as most hosts' shaders do. */
#include "support/gl.h"

#include <afterglow/chain.h>

enum { WIDTH = 13, HEIGHT = 7 };

/* Values from black to above white, with an alpha that means nothing. */
static AgStatus draw_ramp(AgRenderer *unused, const AgView *view, const AgRenderTarget *target,
                          void *user) {
    (void)unused, (void)view, (void)user;
    AG_TRY(ag_clear(renderer, (AgColor){0}, target));
    paint(target, "result = vec4(1.5 * uv.x, uv.y, 0.5, 0.25);");
    return AG_OK;
}

/* Fog reads depth, so with samples it runs once for each. With no density it changes nothing. */
TEST_EACH(its_values_are_decoded_before_the_effects, 4) {
    open_renderer();
    AgEffect effects[] = {ag_effect("fog"), ag_effect("exposure")};
    ASSERT_OK(ag_effect_parse(&effects[0], "density", "0", &error));
    ASSERT_OK(ag_effect_parse(&effects[1], "stops", "-1", &error));
    AgCamera camera = ag_perspective_camera(45, 0.1f, 100);
    AgPicture picture = ag_drawn_picture(draw_ramp, NULL);
    picture.draw_encoding = AG_ENCODING_DISPLAY;
    picture.camera = &camera;
    picture.samples = run % 2 ? 4 : 1;
    picture.chain = ag_chain(effects, run < 2 ? 2 : 0);
    /* A linear source could be drawn straight into this. */
    AgRenderTarget target = ag_render_target(WIDTH, HEIGHT);
    target.format = AG_FORMAT_RGBA16F;
    RENDERS(ag_render_picture(renderer, &picture, NULL, &target));

    AgImage image = read_floats(&target);
    double gain = run < 2 ? 0.5 : 1;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            double values[] = {1.5 * (x + 0.5) / WIDTH, 1 - (y + 0.5) / HEIGHT, 0.5};
            for (int channel = 0; channel < 3; channel++)
                ASSERT_NEAR(floats_at(&image, x, y)[channel], gain * to_linear(values[channel]),
                            0.01);
            ASSERT_NEAR(floats_at(&image, x, y)[3], 1, 0);
        }
}

TEST(an_unknown_encoding_is_refused) {
    open_renderer();
    AgPicture picture = ag_drawn_picture(draw_ramp, NULL);
    picture.draw_encoding = AG_ENCODING_DISPLAY + 1;
    AgRenderTarget target = ag_render_target(WIDTH, HEIGHT);
    REFUSES(ag_render_picture(renderer, &picture, NULL, &target), AG_ERROR_INVALID,
            "draw_encoding");
}
