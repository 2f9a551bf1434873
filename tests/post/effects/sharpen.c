#include "support/formula.h"

static double gaussian_at(const AgImage *image, int x, int y, int channel, double sigma) {
    double sum = 0, total = 0;
    for (int down = -10; down <= 10; down++) {
        for (int across = -10; across <= 10; across++) {
            double weight = exp(-(across * across + down * down) / (2 * sigma * sigma));
            sum += weight * filtered_at(image, x + across + 0.5, y + down + 0.5, channel);
            total += weight;
        }
    }
    return sum / total;
}

TEST(it_adds_the_difference_from_a_gaussian_up_to_its_limit) {
    open_renderer();
    AgImage image = noise_image(29, 17, AG_FORMAT_RGBA32F, 1, true);
    AgImage result = apply(effect_of("sharpen amount=0.7 radius=2.5 limit=0.6"), image);
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            double expected[4] = {[3] = 1};
            for (int c = 0; c < 3; c++) {
                double own = floats_at(&image, x, y)[c];
                double change = 0.7 * (own - gaussian_at(&image, x, y, c, 2.5));
                expected[c] = own + change / (1 + fabs(change) / (0.6 * own));
            }
            assert_floats(&result, x, y, expected, 0.004);
        }
    }
}

/* Below a radius of 2 the blur takes short cuts, which differ from one range to the next. */
TEST(at_small_radii_the_detail_at_an_edge_is_a_gaussians) {
    open_renderer();
    AgEffect effect = effect_of("sharpen amount=1 limit=1");
    const float radii[] = {0.5f, 0.67f, 0.8f, 0.95f, 1.18f, 1.19f, 1.29f, 1.3f, 1.41f, 1.5f, 1.99f};
    for (int i = 0; i < 2 * AG_COUNT(radii); i++) {
        /* Against so much light, the limit plays no part. */
        AgImage image = flat_image(29, 5, 1000, 0, 0, 1);
        for (int at = 0; at < 29 * 5; at++)
            *floats_at(&image, at % 29, at / 29) += at % 29 > 13 + i % 2 ? 1.0f : 0.0f;
        ASSERT_OK(ag_effect_set(&effect, "radius", ag_pixels(radii[i / 2]), &error));
        AgImage result = apply(effect, image);
        for (int x = 0; x < 29; x++)
            ASSERT_NEAR(*floats_at(&result, x, 2),
                        2 * *floats_at(&image, x, 2) - gaussian_at(&image, x, 2, 0, radii[i / 2]),
                        0.03);
    }
}

/* The default radius on a photograph of 4000 rows. */
TEST(a_strong_edge_gets_no_harsh_halo_while_texture_is_strengthened) {
    open_renderer();
    AgImage image = flat_image(90, 4000, 0, 0, 0, 1);
    for (int i = 0; i < 90 * 4000; i++) {
        int x = i % 90;
        *floats_at(&image, x, i / 90) = x < 20 ? 0.02f : x < 45 ? 0.4f : x % 4 < 2 ? 0.39f : 0.41f;
    }
    AgImage result = apply(ag_effect("sharpen"), image);
    for (int x = 0; x < 40; x++)
        ASSERT_NEAR(255 * to_srgb(*floats_at(&result, x, 7)),
                    255 * to_srgb(*floats_at(&image, x, 7)), 12);
    ASSERT_NEAR((*floats_at(&result, 70, 7) - *floats_at(&result, 68, 7)) / 0.02, 1.75, 0.05);
}

static void unchanged_by(const char *effect, AgImage image) {
    AgImage result = apply(effect_of(effect), image);
    ASSERT_NEAR(worst_difference(&result, &image), 0, 1e-4);
}

TEST(one_colour_has_no_detail_whatever_its_alpha) {
    open_renderer();
    AgImage image = awkward_image();
    for (int i = 0; i < image.width * image.height; i++) {
        float *pixel = floats_at(&image, i % image.width, i / image.width);
        for (int c = 0; c < 3; c++)
            pixel[c] = pixel[3] * (float)(3 * c - 1);
    }
    unchanged_by("sharpen amount=3 radius=2", image);
}

TEST(no_radius_changes_nothing) {
    open_renderer();
    unchanged_by("sharpen radius=0", noise_image(29, 17, AG_FORMAT_RGBA32F, 4, false));
}

TEST(tiles_agree) {
    open_renderer();
    assert_tiles_agree(effect_of("sharpen radius=2"));
}
