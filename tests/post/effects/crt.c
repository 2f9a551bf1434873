#include "support/formula.h"

enum { WIDTH = 180, HEIGHT = 120, PITCH = 6 };

static const double TURN = 6.283185307179586;

TEST(flat_glass_shows_cosine_lines_and_stripes_that_keep_the_mean) {
    open_renderer();
    const double color[] = {0.1, 0.5, 3};
    AgImage result = apply(effect_of("crt lines=20 scanlines=0.9 grille=0.5 curvature=0 corner=0"),
                           flat_image(WIDTH, HEIGHT, 0.05f, 0.25f, 1.5f, 0.5f));
    double in_pixel = sin(TURN / 2 / PITCH) / (TURN / 2 / PITCH), mean = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH, y = i / WIDTH;
        double line = 1 - 0.9 * in_pixel * cos(TURN * (y + 0.5) / PITCH), expected[4] = {[3] = 0.5};
        for (int c = 0; c < 3; c++) {
            double stripe = 1 + 0.5 * in_pixel * cos(TURN * (x + 0.5 - (2 * c + 1)) / PITCH);
            expected[c] =
                0.5 * color[c] * (1 + (line * stripe - 1) * (1 - 0.75 * fmin(color[c], 1)));
        }
        assert_floats(&result, x, y, expected, 1e-3);
        mean += (double)floats_at(&result, x, y)[1] / (WIDTH * HEIGHT);
    }
    ASSERT_NEAR(mean, 0.25, 1e-4);
}

TEST(a_line_shows_the_mean_of_its_rows) {
    open_renderer();
    AgImage image = flat_image(WIDTH, 100, 0, 0, 0, 1);
    for (int x = 0; x < WIDTH; x++)
        *floats_at(&image, x, 36) = 1;
    AgImage result = apply(effect_of("crt lines=25 scanlines=0 grille=0 curvature=0"), image);
    double sum = 0, moment = 0;
    for (int y = 0; y < 100; y++) {
        sum += *floats_at(&result, 90, y);
        moment += *floats_at(&result, 90, y) * (y + 0.5);
    }
    ASSERT_NEAR(sum, 1, 1e-3);
    ASSERT_NEAR(moment, 38, 0.04);
}

TEST(the_glass_bulges_and_has_black_round_it) {
    open_renderer();
    AgImage image = flat_image(WIDTH, HEIGHT, 0, 0, 1, 1);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH, y = i / WIDTH;
        floats_at(&image, x, y)[0] = ((float)x + 0.5f) / WIDTH;
        floats_at(&image, x, y)[1] = ((float)y + 0.5f) / HEIGHT;
    }
    AgImage result = apply(effect_of("crt lines=120 curvature=0.2 corner=0"), image);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH, y = i / WIDTH;
        double p = 2 * (x + 0.5) / WIDTH - 1, q = 2 * (y + 0.5) / HEIGHT - 1;
        double u = p * (1 + 0.2 * q * q), v = q * (1 + 0.2 * p * p);
        if (fmax(fabs(u), fabs(v)) < 0.98)
            assert_floats(&result, x, y, (double[]){0.5 + u / 2, 0.5 + v / 2, 1, 1}, 1e-4);
        if (fmax(fabs(u), fabs(v)) > 1.02)
            assert_floats(&result, x, y, (double[]){0, 0, 0, 1}, 1e-6);
    }
}

TEST(round_corners_cut_off_their_area) {
    open_renderer();
    AgImage result = apply(effect_of("crt scanlines=0 grille=0 curvature=0 corner=30"),
                           flat_image(WIDTH, HEIGHT, 1, 1, 1, 1));
    double lost = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        lost += 1 - *floats_at(&result, i % WIDTH, i / WIDTH);
    ASSERT_NEAR(lost, (4 - TURN / 2) * 30 * 30, 2);
}

TEST(lines_too_fine_for_the_pixels_make_no_moire) {
    open_renderer();
    AgImage image = flat_image(WIDTH, HEIGHT, 0.2f, 0.2f, 0.2f, 1);
    AgImage result = apply(effect_of("crt lines=67 curvature=0 corner=0"), image);
    ASSERT_NEAR(worst_difference(&result, &image), 0, 1e-4);
}

TEST(it_tiles_and_spreads_no_broken_pixel) {
    open_renderer();
    assert_tiles_agree(effect_of("crt lines=25 curvature=0.4"));
    assert_contains_broken_pixels(effect_of("crt lines=16"), awkward_image());
}
