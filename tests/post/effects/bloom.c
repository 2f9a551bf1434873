#include "support/formula.h"

#include <stdlib.h>

/* A light of one pixel on black. */
static AgImage light_at(int width, int height, int x, int y, float level) {
    AgImage image = flat_image(width, height, 0, 0, 0, 1);
    floats_at(&image, x, y)[0] = level;
    return image;
}

typedef struct Moments {
    double total, x, variance;
} Moments;

static Moments moments_of(const AgImage *image) {
    Moments sums = {0};
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            double red = *floats_at(image, x, y);
            sums = (Moments){sums.total + red, sums.x + red * x, sums.variance + red * x * x};
        }
    }
    double mean = sums.x / sums.total;
    return (Moments){sums.total, mean, sums.variance / sums.total - mean * mean};
}

TEST(leaves_dim_and_flat_pictures_alone) {
    open_renderer();
    const AgImage images[] = {noise_image(61, 37, AG_FORMAT_RGBA32F, 0.7f, false),
                              flat_image(61, 37, 9, 4, 0.1f, 1), flat_image(1, 1, 3, 2, 1, 1),
                              flat_image(5, 3, 0, 0, 0, 0)};
    for (int i = 0; i < AG_COUNT(images); i++) {
        AgImage result = apply(effect_of("bloom threshold=0.7 radius=30%"), images[i]);
        ASSERT_NEAR(worst_difference(&result, &images[i]), 0, 1e-4);
    }
}

TEST(moves_a_share_of_the_light_above_the_threshold_and_loses_none) {
    open_renderer();
    const int places[][2] = {{70, 41}, {0, 0}, {150, 50}, {31, 100}, {3, 97}};
    for (int i = 0; i < AG_COUNT(places); i++) {
        AgImage result = apply(effect_of("bloom threshold=20 intensity=0.75 radius=40%"),
                               light_at(151, 101, places[i][0], places[i][1], 100));
        /* On the very edge, half a pixel changes how much of the glow falls outside. */
        ASSERT_NEAR(moments_of(&result).total, 100, i == 0 ? 0.1 : 4);
    }
    AgImage kept = apply(effect_of("bloom threshold=20 intensity=0.75 radius=16"),
                         light_at(151, 101, 70, 41, 100));
    /* The glow at a light is nearly that beside it. */
    ASSERT_NEAR(*floats_at(&kept, 70, 41) - *floats_at(&kept, 71, 41), 100 - 0.75 * 80, 0.5);
    AgImage added = apply(effect_of("bloom threshold=20 intensity=3 radius=8"),
                          light_at(151, 101, 70, 41, 100));
    ASSERT_NEAR(moments_of(&added).total, 20 + 3 * 80, 0.1);
}

TEST(is_as_wide_as_six_gaussians_an_octave_apart) {
    open_renderer();
    AgImage light = light_at(601, 401, 290, 200, 1000);
    AgEffect effect = effect_of("bloom threshold=0 intensity=1");
    for (int radius = 16; radius <= 64; radius += 12) {
        ASSERT_OK(ag_effect_set(&effect, "radius", ag_pixels((float)radius), &error));
        AgImage result = apply(effect, light);
        double variance = 0;
        for (int octave = 0; octave < 6; octave++)
            variance += pow(ldexp(radius, -octave), 2) / 6;
        ASSERT_NEAR(sqrt(moments_of(&result).variance / variance), 1, 0.13);
    }
}

TEST(a_small_moving_light_does_not_flicker) {
    open_renderer();
    AgEffect effect = effect_of("bloom threshold=1 intensity=1 radius=128");
    double least[2] = {INFINITY, INFINITY};
    double most[2] = {0};
    for (int step = 0; step < 16; step++) {
        int x = 192 + step;
        int y = 90 + step / 2;
        AgImage result = apply(effect, light_at(401, 201, x, y, 3));
        ASSERT_NEAR(moments_of(&result).x, x, 0.5);
        ASSERT_NEAR(moments_of(&result).total, 3, 0.01);
        const double glows[] = {*floats_at(&result, x - 9, y) + *floats_at(&result, x + 9, y),
                                *floats_at(&result, x, y - 40) + *floats_at(&result, x, y + 40)};
        for (int i = 0; i < 2; i++) {
            least[i] = fmin(least[i], glows[i]);
            most[i] = fmax(most[i], glows[i]);
        }
    }
    for (int i = 0; i < 2; i++)
        ASSERT_NEAR((most[i] - least[i]) / (most[i] + least[i]), 0, 0.06);
}

/* Antialiasing splits such a light among four pixels, and a threshold would take from each. */
TEST(by_default_a_light_between_pixels_glows_as_much_as_one_on_a_pixel) {
    open_renderer();
    double first = 0;
    for (int step = 0; step < 12; step++) {
        int x = 100 + step / 4, y = 90 + step / 6;
        float right = (float)(step % 4) / 4, down = (float)(step % 6) / 6;
        AgImage image = light_at(201, 181, x, y, (1 - right) * (1 - down));
        *floats_at(&image, x + 1, y) = right * (1 - down);
        *floats_at(&image, x, y + 1) = (1 - right) * down;
        *floats_at(&image, x + 1, y + 1) = right * down;
        AgImage result = apply(ag_effect("bloom"), image);
        double glow = 0;
        for (int turn = 0; turn < 16; turn++)
            glow += filtered_at(&result, x + 0.5 + right + 7 * cos(0.3927 * turn),
                                y + 0.5 + down + 7 * sin(0.3927 * turn), 0);
        first = step ? first : glow;
        ASSERT_NEAR(glow / first, 1, 0.03);
    }
}

TEST(by_default_a_window_in_ordinary_footage_glows_and_stays_as_bright) {
    open_renderer();
    AgImage image = flat_image(201, 181, 0.02f, 0, 0, 1);
    for (int i = 0; i < 60 * 181; i++)
        *floats_at(&image, i % 60, i / 60) = (float)to_linear(220 / 255.0);
    AgImage result = apply(ag_effect("bloom"), image);
    ck_assert_double_gt(255 * (to_srgb(*floats_at(&result, 65, 90)) - to_srgb(0.02)), 25);
    ASSERT_NEAR(*floats_at(&result, 59, 90), *floats_at(&image, 59, 90), 1e-6);
    ASSERT_NEAR(*floats_at(&result, 160, 90), 0.02, 1e-4);
}

TEST(a_halo_over_nothing_has_alpha_and_ends) {
    open_renderer();
    AgImage image = flat_image(151, 61, 0, 0, 0, 0);
    memcpy(floats_at(&image, 20, 25), (float[]){200, 100, 0, 1}, 4 * sizeof(float));
    AgEffect effect = ag_effect("bloom");
    AgPicture picture = picture_of(image, &effect, 1);
    AgView view = ag_view(151, 61);
    AgImage result = render_bytes(&picture, &view);
    const uint8_t *halo = bytes_at(&result, 27, 25);
    ck_assert(halo[3] > 5 && halo[3] < 100);
    ck_assert(halo[0] == 255 && abs(halo[1] - 188) <= 1 && halo[2] == 0);
    ck_assert_mem_eq(bytes_at(&result, 120, 25), (uint8_t[4]){0}, 4);
}

TEST(the_thinly_covered_rim_of_a_light_is_no_fainter_than_its_halo) {
    open_renderer();
    AgImage image = flat_image(41, 31, 0, 0, 0, 0);
    memcpy(floats_at(&image, 20, 15), (float[]){20, 20, 20, 0.1f}, 4 * sizeof(float));
    AgImage result = apply(ag_effect("bloom"), image);
    ck_assert(floats_at(&result, 20, 15)[3] >= floats_at(&result, 21, 15)[3]);
}

TEST(one_broken_pixel_spoils_nothing) {
    open_renderer();
    const float broken[] = {NAN, INFINITY, -INFINITY, 1e6f};
    assert_contains_broken_pixels(ag_effect("bloom"), awkward_image());
    AgEffect effect = effect_of("bloom threshold=0.7");
    AgView view = ag_view(61, 37);
    for (int i = 0; i < AG_COUNT(broken); i++) {
        AgImage image = flat_image(61, 37, 0.5f, 0.5f, 0.5f, 1);
        *floats_at(&image, 20, 10) = broken[i];
        AgPicture picture = picture_of(image, &effect, 1);
        AgImage floats = render_floats(&picture, &view);
        ck_assert(ag_all_finite(floats.pixels, 61 * 37 * 4));
        AgImage bytes = render_bytes(&picture, &view);
        for (int at = 0; at < 61 * 37; at++)
            ck_assert(at == 10 * 61 + 20 || *bytes_at(&bytes, at % 61, at / 61) >= 187);
    }
}

/* The finest of the six Gaussians has a sigma of 34 pixels here. */
TEST(one_pixel_glows_in_a_poster) {
    open_renderer();
    AgEffect effect = ag_effect("bloom");
    AgPicture picture = picture_of(light_at(301, 9001, 151, 4003, 6e4f), &effect, 1);
    AgView view = ag_view(301, 9001);
    AgImage result = render_tiles(&picture, &view, 2048);
    double expected = 0;
    for (int octave = 0; octave < 6; octave++) {
        double variance = pow(ldexp(0.12 * 9001, -octave), 2);
        expected += 0.4 * 6e4 / 6 * exp(-100 * 100 / (2 * variance)) / (6.2832 * variance);
    }
    ASSERT_NEAR(to_linear(*bytes_at(&result, 151, 4103) / 255.0) / expected, 1, 0.2);
}

TEST(tiles_match_the_whole_and_parameters_compile_nothing) {
    open_renderer();
    AgEffect effect = ag_effect("bloom");
    AgPicture picture = picture_of(noise_image(97, 61, AG_FORMAT_RGBA32F, 3, false), &effect, 1);
    AgView view = ag_view(97, 61);
    render_bytes(&picture, &view);
    uint64_t compiled = ag_renderer_stats(renderer).programs_compiled;
    const char *const settings[] = {"bloom radius=0", "bloom radius=100% threshold=0",
                                    "bloom radius=9 intensity=2"};
    for (int i = 0; i < AG_COUNT(settings); i++) {
        effect = effect_of(settings[i]);
        AgImage whole = render_bytes(&picture, &view);
        AgImage tiled = render_tiles(&picture, &view, 23);
        ASSERT_NEAR(worst_difference(&whole, &tiled), 0, 1);
    }
    ck_assert_uint_eq(ag_renderer_stats(renderer).programs_compiled, compiled);
}
