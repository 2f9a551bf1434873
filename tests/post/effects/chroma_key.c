#include "support/formula.h"

static const float *keyed(const char *effect, uint32_t srgb) {
    AgColor color = ag_hex(srgb);
    AgImage result = apply(effect_of(effect), flat_image(3, 2, color.r, color.g, color.b, 1));
    return floats_at(&result, 1, 1);
}

TEST(the_defaults_clear_real_screens_and_keep_people) {
    open_renderer();
    const uint32_t screens[] = {0x00b140, 0x00ff00, 0x3ca046, 0x6ebe3c, 0x0a6428, 0x50dc82};
    for (int i = 0; i < AG_COUNT(screens); i++)
        ck_assert_mem_eq(keyed("chroma-key", screens[i]), (float[4]){0}, 4 * sizeof(float));
    const uint32_t subjects[] = {0xffffff, 0x000000, 0xe0ac8a, 0x5a3825, 0xf0d020, 0x2040a0};
    for (int i = 0; i < AG_COUNT(subjects); i++) {
        AgColor color = ag_hex(subjects[i]);
        const float *result = keyed("chroma-key", subjects[i]);
        ASSERT_NEAR(fabsf(result[0] - color.r) + fabsf(result[1] - color.g) +
                        fabsf(result[2] - color.b) + fabsf(result[3] - 1),
                    0, 1e-6);
    }
    ASSERT_NEAR(keyed("chroma-key", 0x020803)[3], 1, 0);
    ASSERT_NEAR(keyed("chroma-key color=#0047bb", 0x1050d0)[3], 0, 0);
    ASSERT_NEAR(keyed("chroma-key color=#0047bb", 0x00b140)[3], 1, 0);
}

TEST(for_pure_green_the_key_is_its_excess_over_red_and_blue) {
    open_renderer();
    AgImage image = awkward_image();
    AgImage result = apply(
        effect_of("chroma-key color=#00ff00 tolerance=0.2 softness=0.5 shadows=3 despill=0.7"),
        image);
    for (int i = 0; i < image.width * image.height; i++) {
        const float *in = floats_at(&image, i % image.width, i / image.width);
        double rgb[3] = {0};
        for (int c = 0; c < 3 && in[3] > 0; c++)
            rgb[c] = fmax(in[c] / in[3], 0);
        double excess = fmax(rgb[1] - fmax(rgb[0], rgb[2]), 0);
        double share = excess / fmax(rgb[1], 0.125);
        double alpha = in[3] * clamp_to((1 - share - 0.2) / 0.5, 0, 1);
        double gain = alpha / (1 - 0.7 * share);
        assert_floats(
            &result, i % image.width, i / image.width,
            (double[]){rgb[0] * gain, (rgb[1] - 0.7 * excess) * gain, rgb[2] * gain, alpha}, 1e-4);
    }
}

TEST(a_grey_veil_is_recovered_from_a_screen_of_any_hue) {
    open_renderer();
    const uint32_t screens[] = {0x20b150, 0x1047bb, 0xe030c0};
    AgEffect effect = effect_of("chroma-key tolerance=0 softness=1 shadows=0");
    for (int i = 0; i < AG_COUNT(screens); i++) {
        AgColor screen = ag_hex(screens[i]);
        ASSERT_OK(ag_effect_set(&effect, "color", ag_color(screen), &error));
        AgImage image = flat_image(11, 1, 0, 0, 0, 1);
        for (int x = 0; x <= 10; x++) {
            float alpha = (float)x / 10, veil = 0.3f * alpha;
            memcpy(floats_at(&image, x, 0),
                   (float[]){veil + (1 - alpha) * screen.r, veil + (1 - alpha) * screen.g,
                             veil + (1 - alpha) * screen.b},
                   3 * sizeof(float));
        }
        AgImage result = apply(effect, image);
        for (int x = 0; x <= 10; x++)
            assert_floats(&result, x, 0, (double[]){0.03 * x, 0.03 * x, 0.03 * x, 0.1 * x}, 1e-5);
    }
}

TEST(despill_makes_a_greenish_white_shirt_neutral) {
    open_renderer();
    const float *shirt = keyed("chroma-key color=#00ff00", 0xc8e1c8);
    ASSERT_NEAR(shirt[0], shirt[1], 1e-5);
    ASSERT_NEAR(shirt[3], 1, 0);
    ASSERT_NEAR(keyed("chroma-key despill=0", 0xc8e1c8)[0], to_linear(0xc8 / 255.0), 1e-5);
}

TEST(a_grey_screen_is_refused) {
    open_renderer();
    AgEffect effect = effect_of("chroma-key color=#808080");
    AgPicture picture = picture_of(flat_image(3, 2, 0, 0, 0, 1), &effect, 1);
    AgRenderTarget target = ag_color_target(3, 2, AG_FORMAT_SRGBA8);
    REFUSES(ag_render_picture(renderer, &picture, NULL, &target), AG_ERROR_INVALID, "no hue");
}

TEST(a_broken_pixel_stays_one_pixel) {
    open_renderer();
    assert_contains_broken_pixels(ag_effect("chroma-key"), awkward_image());
}
