#include "support/formula.h"

static void no_change(double rgb[3], double x, double y) {
    (void)x, (void)y;
    for (int c = 0; c < 3; c++)
        rgb[c] = fmax(rgb[c], 0);
}

TEST(the_defaults_change_nothing) {
    open_renderer();
    assert_formula(ag_effect("curves"), no_change, 1e-3);
    AgEffect effect = ag_effect("curves");
    AgImage image = noise_image(41, 23, AG_FORMAT_SRGBA8, 1, true);
    AgPicture picture = picture_of(image, &effect, 1);
    AgView view = ag_view(41, 23);
    AgImage result = render_bytes(&picture, &view);
    ASSERT_NEAR(worst_difference(&result, &image), 0, 0);
    ck_assert_int_eq(pass_count(), 1);
}

static void relit(double rgb[3], double x, double y) {
    no_change(rgb, x, y);
    double luma = luma_of(rgb), tone = (luma - 0.18) / (luma + 0.18);
    for (int c = 0; c < 3; c++)
        rgb[c] *= exp2(tone * tone * (tone < 0 ? 2 : -1.5));
}

TEST(shadows_and_highlights_scale_the_light_on_either_side_of_middle_grey) {
    open_renderer();
    assert_formula(effect_of("curves shadows=2 highlights=-1.5"), relit, 1e-3);
}

static void rotated(double rgb[3], double x, double y) {
    no_change(rgb, x, y);
    memcpy(rgb, (double[]){rgb[2], rgb[0], rgb[1]}, 3 * sizeof *rgb);
}

/* What a flat colour becomes, both as sRGB values. */
static void assert_becomes(const char *effect, const double from[3], const double to[3]) {
    AgImage result = apply(effect_of(effect),
                           flat_image(3, 2, (float)to_linear(from[0]), (float)to_linear(from[1]),
                                      (float)to_linear(from[2]), 1));
    for (int c = 0; c < 3; c++)
        ASSERT_NEAR(to_srgb(floats_at(&result, 1, 1)[c]), to[c], 2e-4);
}

TEST(hue_turns_round_the_colour_wheel) {
    open_renderer();
    assert_formula(effect_of("curves hue=120"), rotated, 1e-3);
    assert_formula(effect_of("curves hue=-240"), rotated, 1e-3);
    assert_becomes("curves hue=30", (double[]){0.8, 0.2, 0.2}, (double[]){0.8, 0.5, 0.2});
    assert_becomes("curves hue=180", (double[]){0.9, 0.3, 0.1}, (double[]){0.1, 0.7, 0.9});
}

TEST(curves_pass_through_their_points_in_order) {
    open_renderer();
    const char *each = "curves red=0.1,0.6,0.9 green=0.3,0.4,0.5 blue=0.9,0.2,0.7";
    assert_becomes(each, (double[]){0.25, 0.5, 0.75}, (double[]){0.1, 0.4, 0.7});
    assert_becomes(each, (double[]){0.75, 1, 0.25}, (double[]){0.9, 1, 0.9});
    assert_becomes("curves tones=0.5,0.75,0.8 red=0,0.2,0.3 black=0.1,0,1 white=0.6,1,0",
                   (double[]){0.25, 0.75, 0.5}, (double[]){0.1 + 0.5 * 0.2, 0.8, 0.25});
    /* Halfway along a span, a cubic is off its chord by an eighth of the difference of its end
     * slopes. Those are the harmonic means of 0.1 and 0.5, and of 0.5 and 0.3. */
    assert_becomes(each, (double[]){0.375, 0, 0}, (double[]){0.35 + (1 / 6.0 - 0.375) / 8, 0, 0});
}

TEST(rising_points_and_the_strongest_relighting_keep_tones_in_order) {
    open_renderer();
    AgImage ramp = flat_image(300, 1, 0, 0, 0, 1);
    for (int i = 0; i < 300 * 3; i++)
        floats_at(&ramp, i / 3, 0)[i % 3] = (float)to_linear(floor(i / 3.0) / 255);
    const char *const looks[] = {"curves tones=0.01,0.02,0.98", "curves shadows=3 highlights=-3"};
    for (int i = 0; i < AG_COUNT(looks); i++) {
        AgImage result = apply(effect_of(looks[i]), ramp);
        for (int x = 1; x < 300; x++)
            ck_assert_float_gt(*floats_at(&result, x, 0), *floats_at(&result, x - 1, 0));
    }
}

TEST(a_broken_pixel_stays_one_pixel) {
    open_renderer();
    assert_contains_broken_pixels(effect_of("curves hue=40 shadows=1"), awkward_image());
}
