#include "support/formula.h"

enum { WIDTH = 131, HEIGHT = 113, MARGIN = 12 };

typedef bool (*Shape)(double x, double y, double size);

static bool disc(double x, double y, double radius) {
    return hypot(x, y) < radius;
}

static bool spokes(double x, double y, double width) {
    double turn = atan2(y, x) / (2 * acos(-1)) * 13 + 0.07;
    return fabs(turn - round(turn)) * 2 * acos(-1) / 13 * hypot(x, y) < width / 2;
}

static bool square(double x, double y, double side) {
    return fmax(fabs(x), fabs(y)) < side / 2;
}

static const float palettes[][2][4] = {{{0, 0, 0, 1}, {1, 1, 1, 1}},
                                       {{0.6f, 0.1f, 0.1f, 1}, {0.1f, 0.24f, 0.2f, 1}},
                                       {{0, 0, 0, 0}, {0, 0, 0, 1}},
                                       {{9, 4, 1, 1}, {0.1f, 0.2f, 2, 1}}};

static AgImage draw_shape(Shape shape, double size, int palette, int samples) {
    return sampled_shape(WIDTH, HEIGHT, shape, size, palettes[palette], samples);
}

/* The RMS error against 64 samples a pixel, as a share of what it was. */
static double error_left(const char *effect, Shape shape, double size, int palette) {
    AgImage jagged = draw_shape(shape, size, palette, 1);
    AgImage exact = draw_shape(shape, size, palette, 8);
    AgImage result = apply(effect_of(effect), jagged);
    return sqrt(squared_error(&result, &exact, MARGIN) / squared_error(&jagged, &exact, MARGIN));
}

TEST(it_restores_straight_edges_at_every_slope) {
    open_renderer();
    const double angles[] = {3, 10, 21, 33, 41, 43.5, 48, 58, 77, 95, 118, 133, 138, 187, 250, 340};
    for (int i = 0; i < AG_COUNT(angles); i++)
        ASSERT_NEAR(error_left("smaa", half_plane, angles[i], i % AG_COUNT(palettes)), 0, 0.4);
}

TEST(it_beats_fxaa_on_curves_and_thin_lines) {
    open_renderer();
    const struct {
        Shape shape;
        double size;
    } cases[] = {{disc, 41}, {spokes, 1.5}, {spokes, 4}};
    for (int i = 0; i < AG_COUNT(cases); i++) {
        double left = error_left("smaa", cases[i].shape, cases[i].size, 0);
        ASSERT_NEAR(left, 0, 0.45);
        ck_assert_double_lt(left, error_left("fxaa", cases[i].shape, cases[i].size, 0));
    }
}

TEST(a_step_is_cut_by_the_line_through_its_middle) {
    open_renderer();
    /* Steps of 8 pixels, under a line that meets each in the middle of its riser. */
    AgImage image = flat_image(48, 12, 0, 0, 0, 1);
    for (int i = 0; i < 48 * 12; i++)
        *floats_at(&image, i % 48, i / 48) = i / 48 >= 3 + i % 48 / 8;
    AgImage result = apply(ag_effect("smaa"), image);
    for (int x = 8; x < 40; x++)
        for (int y = 0; y < 12; y++)
            ASSERT_NEAR(*floats_at(&result, x, y), clamp_to(y + 1 - (2.5 + (x + 0.5) / 8), 0, 1),
                        0.002);
}

TEST(square_corners_and_faint_edges_are_left_alone) {
    open_renderer();
    AgImage box = draw_shape(square, 21, 0, 1), result = apply(ag_effect("smaa"), box);
    ASSERT_NEAR(worst_difference(&result, &box), 0, 0);

    const float greys[2][4] = {{0.25f, 0.25f, 0.25f, 1}, {0.3f, 0.3f, 0.3f, 1}};
    AgImage faint = sampled_shape(WIDTH, HEIGHT, half_plane, 10, greys, 1);
    result = apply(ag_effect("smaa"), faint);
    ASSERT_NEAR(worst_difference(&result, &faint), 0, 0);
    result = apply(effect_of("smaa threshold=0.04"), faint);
    ASSERT_NEAR(worst_difference(&result, &faint), 0.021, 0.004);
}

TEST(a_broken_pixel_stays_one_pixel) {
    open_renderer();
    assert_contains_broken_pixels(ag_effect("smaa"), draw_shape(spokes, 3, 0, 1));
}

TEST(tiles_agree_along_long_edges) {
    open_renderer();
    AgEffect effect = ag_effect("smaa");
    AgPicture picture = picture_of(draw_shape(spokes, 5, 1, 1), &effect, 1);
    AgView view = ag_view(WIDTH, HEIGHT);
    AgImage whole = render_bytes(&picture, &view), tiled = render_tiles(&picture, &view, 29);
    ASSERT_NEAR(worst_difference(&whole, &tiled), 0, 0);
    assert_tiles_agree(effect);
}
