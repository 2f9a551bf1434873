#include "support/formula.h"

/* For the settings below. The centre is given from the bottom, and pixels count from the top. */
static void off_centre_red(double rgb[3], double x, double y) {
    double from_center = hypot(x - 0.3 * AWKWARD_WIDTH, y - (1 - 0.6) * AWKWARD_HEIGHT);
    double t = clamp_to((from_center - 4) / (0.9 * AWKWARD_HEIGHT), 0, 1);
    double fade = 0.8 * t * t * (3 - 2 * t);
    for (int c = 0; c < 3; c++)
        rgb[c] = rgb[c] * (1 - fade) + (c == 0 ? fade : 0);
}

TEST(it_fades_with_distance_from_its_centre) {
    open_renderer();
    assert_formula(
        effect_of(
            "vignette amount=0.8 radius=4 softness=90% center=0.3,0.6 color=#ff0000 roundness=1"),
        off_centre_red, 1e-5);
}

static void hard_circle(double rgb[3], double x, double y) {
    double t = clamp_to(hypot(x - AWKWARD_WIDTH / 2.0, y - AWKWARD_HEIGHT / 2.0) - 10, 0, 1);
    for (int c = 0; c < 3; c++)
        rgb[c] *= 1 - t * t * (3 - 2 * t);
}

TEST(no_softness_still_leaves_a_smooth_edge) {
    open_renderer();
    assert_formula(effect_of("vignette amount=1 radius=10 softness=0 roundness=1"), hard_circle,
                   1e-4);
}

static void oval(double rgb[3], double x, double y) {
    double from_center = hypot(x / AWKWARD_WIDTH - 0.5, y / AWKWARD_HEIGHT - 0.5);
    double t = clamp_to((from_center - 0.3) / 0.55, 0, 1);
    for (int c = 0; c < 3; c++)
        rgb[c] *= 1 - 0.75 * t * t * (3 - 2 * t);
}

TEST(by_default_it_follows_the_shape_of_the_picture) {
    open_renderer();
    assert_formula(ag_effect("vignette"), oval, 1e-5);
    const int shapes[][2] = {{300, 200}, {200, 300}, {200, 200}, {600, 150}};
    float grey = (float)to_linear(200 / 255.0);
    for (int i = 0; i < AG_COUNT(shapes); i++) {
        AgImage result = apply(ag_effect("vignette"),
                               flat_image(shapes[i][0], shapes[i][1], grey, grey, grey, 1));
        ASSERT_NEAR(255 * to_srgb(*floats_at(&result, 0, 0)), 129, 1);
    }
}

TEST(tiles_agree) {
    open_renderer();
    assert_tiles_agree(effect_of("vignette"));
}
