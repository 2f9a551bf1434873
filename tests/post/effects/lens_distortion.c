#include "support/formula.h"

static const struct {
    const char *effect;
    double k;
} lenses[] = {
    {"lens-distortion amount=1", 1},
    {"lens-distortion amount=0", 0},
    {"lens-distortion amount=-0.3", -0.3},
};

TEST_EACH(it_follows_browns_radial_model_and_just_fills_the_frame, AG_COUNT(lenses)) {
    open_renderer();
    AgImage image = noise_image(53, 31, AG_FORMAT_RGBA32F, 4, false);
    AgImage result = apply(effect_of(lenses[run].effect), image);
    double k = lenses[run].k / (26.5 * 26.5 + 15.5 * 15.5), zoom = 0;
    /* The least zoom at which no point of the top edge, the nearer one, reads beyond it. */
    for (int i = 0; i <= 53; i++)
        zoom = fmax(zoom, 1 + k * (15.5 * 15.5 + i * i / 4.0));
    for (int y = 0; y < 31; y++) {
        for (int x = 0; x < 53; x++) {
            double scale = (1 + k * pow(hypot(x - 26, y - 15), 2)) / zoom, expected[4];
            double from_x = 26.5 + (x - 26) * scale, from_y = 15.5 + (y - 15) * scale;
            for (int c = 0; c < 4; c++)
                expected[c] = filtered_at(&image, from_x, from_y, c);
            assert_floats(&result, x, y, expected, 2e-4 + filter_error_at(&image, from_x, from_y));
        }
    }
}

TEST_EACH(tiles_agree, AG_COUNT(lenses)) {
    open_renderer();
    assert_tiles_agree(effect_of(lenses[run].effect));
}
