#include "support/formula.h"

enum { WIDTH = 161, HEIGHT = 91 };

static AgImage grey(float level) {
    return flat_image(WIDTH, HEIGHT, level, level, level, 1);
}

/* Smooth shading over four stops, whose mean in stops is `level`. */
static AgImage shaded(float level) {
    AgImage image = grey(0);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH, y = i / WIDTH;
        float stops = 3 * ((float)x / (WIDTH - 1) - 0.5f) + ((float)y / (HEIGHT - 1) - 0.5f);
        for (int c = 0; c < 3; c++)
            floats_at(&image, x, y)[c] = level * exp2f(stops);
    }
    return image;
}

static double stops_added(const AgImage *result, const AgImage *image) {
    return log2((double)floats_at(result, 80, 45)[1] / floats_at(image, 80, 45)[1]);
}

static double first_stops(const char *effect, AgImage image) {
    AgImage result = apply(effect_of(effect), image);
    return stops_added(&result, &image);
}

/* Shows the image for that long after the view's present frame. */
static double stops_after(const AgEffect *effect, AgImage image, AgView *view, double seconds,
                          int rate) {
    AgPicture picture = picture_of(image, effect, 1);
    AgImage result = image;
    for (int frame = 0; frame < lround(seconds * rate); frame++) {
        ag_view_advance(view, 1.0 / rate);
        result = render_floats(&picture, view);
    }
    return stops_added(&result, &image);
}

TEST(it_starts_adapted_whatever_the_level) {
    open_renderer();
    for (int stops = -9; stops <= 9; stops += 3)
        ASSERT_NEAR(first_stops("auto-exposure", shaded(ldexpf(0.18f, stops))), -stops, 0.01);
    ASSERT_NEAR(first_stops("auto-exposure stops=1.5", shaded(0.72f)), -0.5, 0.01);
    ASSERT_NEAR(first_stops("auto-exposure range=-1,3", grey(18)), -1, 1e-4);
    ASSERT_NEAR(first_stops("auto-exposure range=-1,3", grey(0.001f)), 3, 1e-4);
}

TEST_EACH(it_adapts_by_its_half_lives_at_any_rate, 2) {
    open_renderer();
    int rate = run ? 144 : 30;
    AgEffect effect = effect_of("auto-exposure half_life=0.25 dark_half_life=0.5");
    AgView view = ag_view(WIDTH, HEIGHT);
    ASSERT_NEAR(stops_after(&effect, shaded(0.18f), &view, 1.0 / rate, rate), 0, 0.01);
    ASSERT_NEAR(stops_after(&effect, shaded(1.44f), &view, 0.5, rate), -2.25, 0.01);
    ASSERT_NEAR(stops_after(&effect, shaded(0.18f), &view, 0.5, rate), -1.125, 0.01);
}

TEST(inputs_three_stops_apart_end_alike) {
    open_renderer();
    AgEffect effect = ag_effect("auto-exposure");
    AgView view = ag_view(WIDTH, HEIGHT);
    double dim = stops_after(&effect, shaded(0.05f), &view, 0.1, 10);
    ASSERT_NEAR(exp2(stops_after(&effect, shaded(0.4f), &view, 3, 10) + 3 - dim), 1, 0.005);
    ASSERT_NEAR(exp2(stops_after(&effect, shaded(0.05f), &view, 6, 10) - dim), 1, 0.005);
}

static void paint_rows(const AgImage *image, int columns, int rows, const float color[4]) {
    for (int i = 0; i < columns * rows; i++)
        memcpy(floats_at(image, i % columns, i / columns), color, 4 * sizeof(float));
}

TEST(the_sun_and_borders_do_not_set_the_exposure) {
    open_renderer();
    const struct {
        int columns, rows;
        float color[4];
        double stops;
    } cases[] = {
        {17, 17, {6e4f, 6e4f, 6e4f, 1}, 0.03}, {WIDTH, 22, {0, 0, 0, 1}, 0.05},
        {WIDTH, 22, {0, 0, 0, 0}, 0.001},      {WIDTH, 22, {3e-4f, 3e-4f, 3e-4f, 1}, 0.4},
        {9, 9, {NAN, INFINITY, -1, 1}, 0.03},  {WIDTH, 22, {0.05f, 0.05f, 0.05f, 0.25f}, 0.001}};
    for (int i = 0; i < AG_COUNT(cases); i++) {
        AgImage image = grey(0.2f);
        paint_rows(&image, cases[i].columns, cases[i].rows, cases[i].color);
        ASSERT_NEAR(first_stops("auto-exposure", image), log2(0.18 / 0.2), cases[i].stops);
    }
}

TEST(black_frames_neither_start_it_nor_move_it) {
    open_renderer();
    AgEffect effect = ag_effect("auto-exposure");
    AgView view = ag_view(WIDTH, HEIGHT);
    for (int round = 0; round < 2; round++) {
        stops_after(&effect, grey(0), &view, 1, 4);
        ASSERT_NEAR(stops_after(&effect, grey(0.72f), &view, 0.01, 100), -2, 1e-3);
    }
}

TEST(it_scales_every_pixel_alike_and_keeps_alpha) {
    open_renderer();
    AgImage image = awkward_image(), result = apply(ag_effect("auto-exposure"), image);
    double gain = (double)*floats_at(&result, 5, 0) / *floats_at(&image, 5, 0);
    for (int i = 0; i < image.width * image.height; i++) {
        const float *in = floats_at(&image, i % image.width, i / image.width);
        assert_floats(&result, i % image.width, i / image.width,
                      (double[]){in[0] * gain, in[1] * gain, in[2] * gain, in[3]}, 1e-5);
    }
    assert_contains_broken_pixels(ag_effect("auto-exposure"), shaded(1));
}

TEST(tiles_agree) {
    open_renderer();
    assert_tiles_agree(ag_effect("auto-exposure"));
}
