#include "support/formula.h"

enum { WIDTH = 101, HEIGHT = 83, MARGIN = 13 };

static AgImage edge_image(double degrees, const float colors[2][4], int samples) {
    return sampled_shape(WIDTH, HEIGHT, half_plane, degrees, colors, samples);
}

TEST(halves_the_error_against_a_supersampled_edge) {
    open_renderer();
    const float colors[][2][4] = {{{0, 0, 0, 1}, {1, 1, 1, 1}},
                                  {{9, 4, 1, 1}, {0.1f, 0.2f, 2, 1}},
                                  {{0, 0, 0, 0}, {0, 0, 0, 1}}};
    const double angles[] = {3, 10, 21, 33, 58, 77, 95, 118, 165, 187, 250, 340};
    for (int i = 0; i < AG_COUNT(angles); i++) {
        AgImage jagged = edge_image(angles[i], colors[i % 3], 1);
        AgImage exact = edge_image(angles[i], colors[i % 3], 12);
        AgImage result = apply(ag_effect("fxaa"), jagged);
        double ratio =
            sqrt(squared_error(&result, &exact, MARGIN) / squared_error(&jagged, &exact, MARGIN));
        ASSERT_NEAR(ratio, 0, 0.5);
    }
}

TEST(leaves_faint_edges_and_level_ones_alone) {
    open_renderer();
    AgImage faint =
        edge_image(10, (const float[2][4]){{0.5f, 0.5f, 0.5f, 1}, {0.55f, 0.55f, 0.55f, 1}}, 1);
    AgImage result = apply(ag_effect("fxaa"), faint);
    ASSERT_NEAR(worst_difference(&result, &faint), 0, 0);
    result = apply(effect_of("fxaa threshold=0.05"), faint);
    ASSERT_NEAR(worst_difference(&result, &faint), 0.025, 0.01);

    AgImage level = edge_image(0, (const float[2][4]){{0, 0, 0, 0}, {1, 1, 1, 1}}, 1);
    result = apply(effect_of("fxaa subpixel=0"), level);
    ASSERT_NEAR(worst_difference(&result, &level), 0, 0);
}

TEST(softens_a_lone_pixel_and_spreads_no_broken_one) {
    open_renderer();
    AgImage image = flat_image(21, 9, 0, 0, 0, 1);
    *floats_at(&image, 4, 4) = 1;
    *floats_at(&image, 12, 3) = NAN;
    *floats_at(&image, 17, 5) = INFINITY;
    AgImage result = apply(effect_of("fxaa subpixel=0.6"), image);
    ASSERT_NEAR(*floats_at(&result, 4, 4), 0.4, 1e-5);
    int broken = 0;
    for (int i = 0; i < 21 * 9; i++)
        broken += !ag_all_finite(floats_at(&result, i % 21, i / 21), 4);
    ck_assert_int_le(broken, 2);
}
