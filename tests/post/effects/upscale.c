#include "support/moving.h"

enum { WIDTH = 132, HEIGHT = 102 };

static const float colors[2][3] = {{0.03f, 0.05f, 0.2f}, {0.9f, 0.7f, 0.4f}};

/* A disc and a fan of wedges have edges at every angle. */
static bool is_inside(double x, double y) {
    double angle = atan2(y - 1.2, x + 0.1), radius = hypot(x - 0.7, y - 0.45);
    return (radius < 0.33 && radius > 0.12) != (sin(14 * angle) > 0);
}

static AgImage shapes(int width, int height, int samples) {
    AgImage image = flat_image(width, height, 0, 0, 0, 1);
    for (int y = 0; y < height * samples; y++) {
        for (int x = 0; x < width * samples; x++) {
            bool inside = is_inside((x + 0.5) / samples / height, (y + 0.5) / samples / height);
            for (int c = 0; c < 3; c++)
                floats_at(&image, x / samples, y / samples)[c] +=
                    colors[inside][c] / (float)(samples * samples);
        }
    }
    return image;
}

/* A tent if there is one lobe, or else Lanczos. */
static double kernel(double x, int lobes) {
    double turn = x * acos(-1) + 1e-9;
    if (fabs(x) >= lobes)
        return 0;
    return lobes == 1 ? 1 - fabs(x) : lobes * sin(turn) * sin(turn / lobes) / (turn * turn);
}

static AgImage enlarged_by(const AgImage *small, int lobes) {
    AgImage image = flat_image(WIDTH, HEIGHT, 0, 0, 0, 0);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int row = i / WIDTH;
        double x = (i % WIDTH + 0.5) * small->width / WIDTH - 0.5;
        double y = (row + 0.5) * small->height / HEIGHT - 0.5;
        float *sum = floats_at(&image, i % WIDTH, row);
        for (int v = (int)y - lobes; v <= (int)y + lobes; v++) {
            for (int u = (int)x - lobes; u <= (int)x + lobes; u++) {
                const float *texel = floats_at(small, ag_min(ag_max(u, 0), small->width - 1),
                                               ag_min(ag_max(v, 0), small->height - 1));
                float weight = (float)(kernel(u - x, lobes) * kernel(v - y, lobes));
                for (int c = 0; c < 4; c++)
                    sum[c] += weight * texel[c];
            }
        }
        for (int c = 0; c < 4; c++)
            sum[c] /= sum[3];
    }
    return image;
}

static AgImage bytes_of(AgImage image, const AgEffect *effect) {
    AgPicture picture = picture_of(image, effect, effect != NULL);
    AgView view = ag_view(WIDTH, HEIGHT);
    return render_bytes(&picture, &view);
}

/* From a half and from two thirds of the size, with and without antialiasing. */
TEST_EACH(edges_have_less_error_than_bilinear_and_lanczos_and_do_not_ring, 4) {
    open_renderer();
    AgEffect effect = ag_effect("upscale");
    int sixths = run % 2 ? 4 : 3;
    AgImage small = shapes(WIDTH * sixths / 6, HEIGHT * sixths / 6, run < 2 ? 8 : 1);
    AgImage exact = bytes_of(shapes(WIDTH, HEIGHT, 8), NULL), result = bytes_of(small, &effect);
    for (int lobes = 1; lobes <= 3; lobes++) {
        AgImage other = bytes_of(enlarged_by(&small, lobes), NULL);
        ck_assert_double_lt(rms_error(&result, &exact), rms_error(&other, &exact));
    }
    for (int i = 0; i < WIDTH * HEIGHT * 3; i++) {
        int c = i % 3, code = bytes_at(&result, i / 3 % WIDTH, i / 3 / WIDTH)[c];
        ck_assert(code > 255 * to_srgb(colors[0][c]) - 1 && code < 255 * to_srgb(colors[1][c]) + 1);
    }
}

TEST(sharpness_steepens_an_edge) {
    open_renderer();
    AgImage small = flat_image(WIDTH / 3, HEIGHT / 3, 0, 0, 0, 1);
    for (int i = 0; i < small.width * small.height; i++)
        *floats_at(&small, i % small.width, i / small.width) = i % small.width < 22 ? 0.1f : 0.8f;
    AgEffect soft = effect_of("upscale sharpness=0"), sharp = effect_of("upscale sharpness=1");
    AgImage a = bytes_of(small, &soft), b = bytes_of(small, &sharp);
    ck_assert_int_lt(*bytes_at(&b, 65, 50), *bytes_at(&a, 65, 50) - 3);
    ck_assert_int_gt(*bytes_at(&b, 66, 50), *bytes_at(&a, 66, 50) + 3);
}

TEST(what_comes_before_it_runs_small_and_at_a_scale_of_1_it_does_nothing) {
    open_renderer();
    AgEffect effects[] = {ag_effect("fxaa"), effect_of("upscale scale=0.5"), ag_effect("vignette")};
    Stage *stage = new_stage(effects, 3);
    add_checks(stage, 5, 6, 4, false);
    AgView view = ag_view(WIDTH, HEIGHT);
    render_bytes(&stage->picture, &view);
    AgPassInfo passes[4];
    ck_assert_int_eq(ag_chain_passes(renderer, NULL, passes, 4), 4);
    for (int i = 0; i < 4; i++)
        ck_assert_int_eq(passes[i].width, i < 3 ? WIDTH / 2 : WIDTH);
    effects[1] = effect_of("upscale scale=1");
    render_bytes(&stage->picture, &view);
    ck_assert_int_eq(pass_count(), 2);
}

TEST(it_tiles_and_keeps_margins_transparency_and_broken_pixels_in_their_place) {
    open_renderer();
    AgEffect effect = ag_effect("upscale");
    AgPicture picture = picture_of(noise_image(37, 41, AG_FORMAT_SRGBA8, 1, true), &effect, 1);
    picture.fit = AG_FIT_CONTAIN;
    AgView view = ag_view(WIDTH, HEIGHT);
    AgImage whole = render_bytes(&picture, &view), tiled = render_tiles(&picture, &view, 40);
    ASSERT_NEAR(worst_difference(&whole, &tiled), 0, 1);
    ck_assert_int_eq(bytes_at(&whole, 19, 50)[3], 0);
    ck_assert_int_eq(bytes_at(&whole, 20, 50)[3], 255);

    AgImage small = flat_image(WIDTH / 2, HEIGHT / 2, 0.1f, 0.2f, 0.3f, 0.5f);
    *floats_at(&small, 9, 9) = NAN;
    *floats_at(&small, 20, 9) = INFINITY;
    picture.image = ag_texture_from_image(small);
    AgImage result = render_floats(&picture, &view),
            below = ag_image_crop(&result, (AgRect){0, 24, WIDTH, 70});
    AgImage flat = flat_image(WIDTH, 70, 0.1f, 0.2f, 0.3f, 0.5f);
    ck_assert(ag_all_finite(result.pixels, WIDTH * HEIGHT * 4));
    ASSERT_NEAR(worst_difference(&below, &flat), 0, 1e-3);
}

TEST(a_larger_image_is_shrunk_as_usual) {
    open_renderer();
    AgEffect effect = ag_effect("upscale");
    AgImage large = noise_image(3 * WIDTH, 3 * HEIGHT, AG_FORMAT_SRGBA8, 1, true);
    AgImage with = bytes_of(large, &effect), without = bytes_of(large, NULL);
    ASSERT_NEAR(worst_difference(&with, &without), 0, 0);
}
