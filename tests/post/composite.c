#include <afterglow/composite.h>

#include "support/gl.h"

TEST(layers_of_any_encoding_meet_in_linear_light_in_one_pass) {
    open_renderer();
    AgRenderTarget shown = ag_color_target(9, 5, AG_FORMAT_RGBA8), result = ag_target_clone(&shown);
    shown.encoding = AG_ENCODING_DISPLAY;
    result.encoding = AG_ENCODING_SRGB;
    paint(&shown, "result = vec4(0.4, 0, 0, 0);");
    AgRenderTarget labels = ag_color_target(9, 5, AG_FORMAT_RGBA16F);
    paint(&labels, "result = uv.y > 0.6 ? vec4(0, 0.5, 0, 0.5) : vec4(0);");
    AgImage hud = noise_image(9, 5, AG_FORMAT_SRGBA8, 1, false);
    AgTexture layers[] = {ag_target_color(&shown), ag_target_color(&labels),
                          ag_texture_from_image(hud)};

    for (int count = 2; count <= 3; count++) {
        uint64_t passes = ag_renderer_stats(renderer).passes;
        RENDERS(ag_composite(renderer, layers, count, &result));
        ck_assert_uint_eq(ag_renderer_stats(renderer).passes, passes + 1);
        AgImage image = read_bytes(&result);
        for (int i = 0; i < 9 * 5; i++) {
            double label = i / 9 < 2 ? 0.5 : 0, under[] = {to_linear(0.4) * (1 - label), label, 0};
            const uint8_t *top = bytes_at(&hud, i % 9, i / 9),
                          *got = bytes_at(&image, i % 9, i / 9);
            double alpha = count == 3 ? top[3] / 255.0 : 0;
            for (int c = 0; c < 3; c++)
                ASSERT_NEAR(
                    got[c],
                    255 * to_srgb(to_linear(top[c] / 255.0) * alpha + under[c] * (1 - alpha)), 1);
            ASSERT_NEAR(got[3], 255, 0);
        }
    }
}

TEST(a_layer_of_another_size_is_fitted) {
    open_renderer();
    AgRenderTarget wide = ag_render_target(21, 7), square = ag_render_target(3, 3);
    AgRenderTarget result = ag_target_clone(&wide);
    RENDERS(ag_clear(renderer, ag_hex(0x204060), &wide));
    RENDERS(ag_clear(renderer, ag_hex(0xff8000), &square));
    AgTexture layers[] = {ag_target_color(&wide), ag_target_color(&square)};
    RENDERS(ag_composite(renderer, layers, 2, &result));
    ASSERT_PIXEL(&result, 5, 0, 0x20, 0x40, 0x60, 255);
    ASSERT_PIXEL(&result, 10, 0, 255, 128, 0, 255);
    REFUSES(ag_composite(renderer, layers, 0, &result), AG_ERROR_LIMIT, "from 1 to 8");
    REFUSES(ag_composite(renderer, layers, 2, &wide), AG_ERROR_SELF_SAMPLING, "");
}
