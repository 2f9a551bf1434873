#include "support/depth.h"

#include <stdio.h>

enum { WIDTH = 161, HEIGHT = 111 };
static const double SUN_X = 104.3, SUN_Y = 31.6;

/* A warm glow round the sun, with a soft bar across one side of it. */
static double sky_at(double x, double y) {
    double bar = 1 - exp(-pow(hypot(x - 88, (y - 42) / 2) / 10, 2));
    return 0.2 + 6 * exp(-pow(hypot(x - SUN_X, y - SUN_Y) / 22, 2)) * bar;
}

static AgImage sky_image(void) {
    AgImage image = flat_image(WIDTH, HEIGHT, 0, 0, 0, 1);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            floats_at(&image, x, y)[0] = (float)sky_at(x + 0.5, y + 0.5);
            floats_at(&image, x, y)[1] = (float)sky_at(x + 0.5, y + 0.5) / 2;
        }
    }
    return image;
}

typedef struct Rays {
    double x, y, length;
} Rays;

/* With a threshold of 0.5 and a radius of 60. */
static double mean_toward_sun(Rays rays, double x, double y) {
    double sum = 0;
    for (int i = 0; i < 200; i++) {
        double share = (i + 0.5) / 200;
        double across = (x - rays.x) * share, down = (y - rays.y) * share;
        double inside = fmax(1 - (across * across + down * down) / 3600, 0);
        if (rays.y + down > 0)
            sum += fmax(sky_at(rays.x + across, rays.y + down) - 0.5, 0) * inside * inside;
    }
    return sum / 200 * exp(-hypot(x - rays.x, y - rays.y) / rays.length);
}

/* The last sun is above the picture. */
TEST_EACH(a_pixel_gains_the_mean_light_on_its_line_to_the_sun, 3) {
    open_renderer();
    const Rays rays = {SUN_X, run == 2 ? -9 : SUN_Y, run == 1 ? 30 : 500};
    char effect[160];
    snprintf(effect, sizeof effect,
             "god-rays center=%f,%f length=%f radius=60 intensity=0.5 color=1,1,0", rays.x / WIDTH,
             1 - rays.y / HEIGHT, rays.length);
    AgImage image = sky_image(), result = apply(effect_of(effect), image);
    for (int y = 3; y < HEIGHT; y += 3) {
        for (int x = 0; x < WIDTH; x += 4) {
            double expected = 0.5 * mean_toward_sun(rays, x + 0.5, y + 0.5);
            const float *before = floats_at(&image, x, y), *after = floats_at(&result, x, y);
            ASSERT_NEAR(after[0] - before[0], expected, 0.01 + 0.05 * expected);
            ASSERT_NEAR(after[1] - before[1], (after[0] - before[0]) / 2, 1e-4);
            ck_assert(after[2] == 0 && after[3] == 1);
        }
    }
}

static AgImage disc_image(float light, float ground) {
    AgImage image = flat_image(WIDTH, HEIGHT, ground, ground, ground, 0);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH, y = i / WIDTH;
        if (hypot(x + 0.5 - 104, y + 0.5 - 31) < 7)
            memcpy(floats_at(&image, x, y), (float[]){light, light, light, 1}, 4 * sizeof(float));
    }
    return image;
}

static double far_off(Ray ray) {
    return ray.x < 90 ? 5 : INFINITY;
}

static double near_by(Ray ray) {
    return ray.x < 90 ? INFINITY : 5;
}

TEST(the_sun_is_found_or_follows_a_direction) {
    open_renderer();
    AgImage image = disc_image(8, 0.6f);
    char effect[160];
    snprintf(effect, sizeof effect, "god-rays center=%f,%f", 104.0 / WIDTH, 1 - 31.0 / HEIGHT);
    AgImage placed = apply(effect_of(effect), image), found = apply(ag_effect("god-rays"), image);
    ck_assert(worst_difference(&placed, &image) > 5);
    ASSERT_NEAR(worst_difference(&found, &placed), 0, 0.02);

    /* The camera looks along +x, so its right is +z. */
    AgCamera camera = camera_of_kind(0);
    memcpy(camera.look_at, (float[]){1, 0, 5}, sizeof camera.look_at);
    double pixel = 2 * tan(20 * acos(-1) / 180) / HEIGHT;
    for (int sign = -1; sign <= 1; sign += 2) {
        snprintf(effect, sizeof effect, "god-rays direction=%d,%f,%f", sign,
                 sign * (HEIGHT / 2.0 - 31) * pixel, sign * (104 - WIDTH / 2.0) * pixel);
        AgImage followed = apply_with_depth(effect, image, &camera, far_off);
        ASSERT_NEAR(worst_difference(&followed, sign > 0 ? &placed : &image), 0, 0.01);
    }
}

TEST(with_sky_only_a_bright_thing_gives_no_rays) {
    open_renderer();
    AgImage image = disc_image(8, 0), anything = apply(ag_effect("god-rays"), image);
    AgCamera camera = camera_of_kind(1);
    AgImage sky = apply_with_depth("god-rays sky_only=true", image, &camera, far_off);
    AgImage thing = apply_with_depth("god-rays sky_only=true", image, &camera, near_by);
    ASSERT_NEAR(worst_difference(&sky, &anything), 0, 1e-5);
    ASSERT_NEAR(worst_difference(&thing, &image), 0, 0);
}

TEST(rays_over_nothing_bring_their_own_coverage_and_nan_stays_out) {
    open_renderer();
    AgImage image = disc_image(2, 0), clean = apply(ag_effect("god-rays"), image);
    const float *pixel = floats_at(&clean, 64, 31);
    ASSERT_NEAR(pixel[0], 1.5 * 7 / 40 * exp(-40 / (0.35 * HEIGHT)), 0.01);
    ASSERT_NEAR(pixel[3], pixel[0], 1e-6);
    *floats_at(&image, 90, 31) = NAN;
    floats_at(&image, 91, 31)[1] = -INFINITY;
    AgImage result = apply(ag_effect("god-rays"), image);
    ck_assert(ag_all_finite(result.pixels, WIDTH * HEIGHT * 4));
    ASSERT_NEAR(*floats_at(&result, 64, 31), pixel[0], 1e-6);
}

TEST(a_dim_picture_is_unchanged) {
    open_renderer();
    AgImage image = noise_image(WIDTH, HEIGHT, AG_FORMAT_RGBA32F, 0.5f, false);
    AgImage result = apply(ag_effect("god-rays"), image);
    ASSERT_NEAR(worst_difference(&result, &image), 0, 0);
}
