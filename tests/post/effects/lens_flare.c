#include "support/formula.h"

enum { WIDTH = 601, HEIGHT = 301 };

static AgImage lamp_at(int x, int y, float level, float alpha) {
    AgImage image = flat_image(WIDTH, HEIGHT, 0, 0, 0, alpha);
    memcpy(floats_at(&image, x, y), (float[]){level, level, level, 1}, 4 * sizeof(float));
    return image;
}

typedef struct Spot {
    double light[3], x, y;
} Spot;

/* What lies within `radius` of a place, and where its green is centred. */
static Spot spot_at(const AgImage *image, double x, double y, int radius) {
    Spot spot = {0};
    for (int row = (int)y - radius; row <= (int)y + radius; row++) {
        for (int column = (int)x - radius; column <= (int)x + radius; column++) {
            const float *pixel = floats_at(image, column, row);
            for (int c = 0; c < 3; c++)
                spot.light[c] += pixel[c];
            spot.x += (double)pixel[1] * column;
            spot.y += (double)pixel[1] * row;
        }
    }
    spot.x /= spot.light[1];
    spot.y /= spot.light[1];
    return spot;
}

TEST(ghosts_are_scaled_copies_on_the_line_through_the_centre) {
    open_renderer();
    const double ghosts[][4] = {{0.5, 0.28, 0.1, 0.55},   {0.4, 1, 0.5, -0.33},
                                {0.8, 0.42, 0.12, -0.55}, {0.1, 0.4, 0.5, -0.85},
                                {0.24, 0.1, 0.36, -1.3},  {0.04, 0.1, 0.2, -1.9}};
    /* So faint that the ghosts' brightness is still in proportion to it. */
    AgImage result = apply(effect_of("lens-flare threshold=0.5 intensity=2 size=8 halo=0"),
                           lamp_at(300 + 130, 150 - 55, 0.55f, 1));
    for (int i = 0; i < AG_COUNT(ghosts); i++) {
        double scale = ghosts[i][3], x = 300 + 130 * scale, y = 150 - 55 * scale;
        Spot spot = spot_at(&result, x, y, 4 + (int)(12 * fabs(scale)));
        ASSERT_NEAR(hypot(spot.x - x, spot.y - y), 0, 0.2 + 0.75 * fabs(scale));
        for (int c = 0; c < 3; c++)
            ASSERT_NEAR(spot.light[c] / (2 * ghosts[i][c] * scale * scale * 0.05 / 0.03), 1, 0.06);
    }
}

TEST(a_sun_gives_discs_no_brighter_than_the_intensity) {
    open_renderer();
    AgImage result = apply(effect_of("lens-flare intensity=0.2 size=12 halo=0"),
                           lamp_at(300 + 240, 150, 6e4f, 1));
    ASSERT_NEAR(floats_at(&result, 300 - 79, 150)[1], 0.2, 0.002);
    for (int x = -8; x <= 8; x += 4)
        ASSERT_NEAR(floats_at(&result, 300 - 204 + x, 150)[2], 0.2 * 0.5, 0.002);
    ASSERT_NEAR(floats_at(&result, 300 - 204, 150 + 16)[2], 0, 0);
}

TEST(a_central_light_has_a_round_halo_with_red_outside) {
    open_renderer();
    AgImage result =
        apply(effect_of("lens-flare intensity=1 size=3 halo=0.5"), lamp_at(300, 150, 1000, 1));
    const double radii[] = {0.44, 0.42, 0.40};
    for (int turn = 0; turn < 7; turn++) {
        for (int c = 0; c < 3; c++) {
            double x = 300.5 + radii[c] * HEIGHT * cos(turn),
                   y = 150.5 + radii[c] * HEIGHT * sin(turn);
            ASSERT_NEAR(filtered_at(&result, x, y, c), 0.5, 0.02);
            ASSERT_NEAR(filtered_at(&result, x, y, (c + 1) % 3), 0, 0.3);
        }
    }
}

TEST(dim_pictures_and_bright_skies_do_not_flare) {
    open_renderer();
    AgImage sky = flat_image(91, 61, 0.1f, 0.1f, 0.1f, 1);
    for (int i = 0; i < 91 * 25; i++)
        memcpy(floats_at(&sky, i % 91, i / 91), (float[]){4, 5, 9}, 3 * sizeof(float));
    const AgImage images[] = {sky, noise_image(61, 37, AG_FORMAT_RGBA32F, 0.8f, false)};
    for (int i = 0; i < AG_COUNT(images); i++) {
        AgImage result = apply(ag_effect("lens-flare"), images[i]);
        ASSERT_NEAR(worst_difference(&result, &images[i]), 0, 0);
    }
}

TEST(a_ghost_over_nothing_has_alpha) {
    open_renderer();
    AgImage result = apply(ag_effect("lens-flare"), lamp_at(500, 150, 1000, 0));
    assert_floats(&result, 190, 150, (double[]){0.12, 0.063, 0.018, 0.12}, 0.002);
    assert_floats(&result, 200, 20, (double[]){0, 0, 0, 0}, 0);
}

TEST(it_tiles_and_spreads_no_broken_pixel) {
    open_renderer();
    AgEffect effect = ag_effect("lens-flare");
    AgPicture picture = picture_of(lamp_at(400, 100, 50, 1), &effect, 1);
    AgView view = ag_view(WIDTH, HEIGHT);
    AgImage whole = render_bytes(&picture, &view), tiled = render_tiles(&picture, &view, 211);
    ASSERT_NEAR(worst_difference(&whole, &tiled), 0, 1);
    assert_contains_broken_pixels(effect, awkward_image());
}
