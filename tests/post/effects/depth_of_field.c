#include "support/depth.h"

#include <stdio.h>

enum { WIDTH = 121, HEIGHT = 91, LIGHT_X = 57, LIGHT_Y = 44 };

static double light_distance, backdrop_distance;

static double light_on_backdrop(Ray ray) {
    return ray.x == LIGHT_X && ray.y == LIGHT_Y ? light_distance : backdrop_distance;
}

/* An even disc of diameter d has a mean squared radius of d^2 / 8. */
static void assert_disc(const AgImage *image, double light, double diameter) {
    double half_level = 2 * light / (acos(-1) * diameter * diameter);
    double total = 0, moment = 0, area = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH, y = i / WIDTH;
        double red = *floats_at(image, x, y);
        total += red;
        moment += red * (pow(x - LIGHT_X, 2) + pow(y - LIGHT_Y, 2));
        area += red > half_level;
    }
    ASSERT_NEAR(total / light, 1, 0.05);
    ASSERT_NEAR(sqrt(8 * moment / total) / diameter, 1, 0.1);
    ASSERT_NEAR(sqrt(4 * area / acos(-1)) / diameter, 1, 0.1);
}

/* A 50 mm lens at f/1.4 focused at 2 m, with 40 pixels to a millimetre of the sensor. */
TEST(a_point_becomes_the_circle_of_a_thin_lens) {
    open_renderer();
    const double focal = 0.05, opening = focal / 1.4, focus = 2, pixels = 40e3;
    double sensor = 1 / (1 / focal - 1 / focus);
    char effect[80];
    snprintf(effect, sizeof effect, "depth-of-field focus=2 aperture=%f",
             pixels * opening * (sensor - focal) / focal);
    AgImage image = flat_image(WIDTH, HEIGHT, 0, 0, 0, 1);
    *floats_at(&image, LIGHT_X, LIGHT_Y) = 500;

    const double cases[][2] = {{0.9, 0.9}, {1.3, 2}, {1.2, 50}, {4, 4}, {5, INFINITY}, {100, 100}};
    for (int trial = 0; trial < CAMERA_KINDS * AG_COUNT(cases); trial++) {
        AgCamera camera = camera_of_kind(trial % CAMERA_KINDS);
        light_distance = cases[trial / CAMERA_KINDS][0];
        backdrop_distance = cases[trial / CAMERA_KINDS][1];
        double sharp_at = 1 / (1 / focal - 1 / light_distance);
        AgImage result = apply_with_depth(effect, image, &camera, light_on_backdrop);
        assert_disc(&result, 500, pixels * opening * fabs(sensor - sharp_at) / sharp_at);
    }
}

TEST(circles_are_true_from_eight_pixels_across) {
    open_renderer();
    AgImage image = flat_image(WIDTH, HEIGHT, 0, 0, 0, 1);
    *floats_at(&image, LIGHT_X, LIGHT_Y) = 500;
    AgCamera camera = camera_of_kind(0);
    for (int diameter = 8; diameter < 12; diameter++) {
        light_distance = backdrop_distance = 5 / (1 - diameter / 12.0);
        AgImage result = apply_with_depth("depth-of-field focus=5 aperture=12", image, &camera,
                                          light_on_backdrop);
        assert_disc(&result, 500, diameter);
    }
}

static bool is_subject(int x, int y) {
    return hypot(x - 50.3, y - 40.6) < 21 || x == 101;
}

static double subject(Ray ray) {
    return is_subject(ray.x, ray.y) ? light_distance : backdrop_distance;
}

static AgImage subject_image(const float *front, const float *back) {
    AgImage image = new_image(WIDTH, HEIGHT, AG_FORMAT_RGBA32F);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        memcpy(floats_at(&image, i % WIDTH, i / WIDTH),
               is_subject(i % WIDTH, i / WIDTH) ? front : back, 4 * sizeof(float));
    return image;
}

/* The camera looks at a point 5 away. */
TEST(a_sharp_foreground_has_no_halo_and_takes_none) {
    open_renderer();
    AgImage image = subject_image((float[]){2, 0, 0, 1}, (float[]){0, 0.5f, 0, 0.5f});
    light_distance = 5;
    backdrop_distance = 40;
    for (int kind = 0; kind < CAMERA_KINDS; kind++) {
        AgCamera camera = camera_of_kind(kind);
        AgImage result =
            apply_with_depth("depth-of-field focus=5 aperture=20", image, &camera, subject);
        ASSERT_NEAR(worst_difference(&result, &image), 0, 0.002);
    }
}

/* Half way to the focus, the circle is as large as the aperture. */
TEST(a_blurred_foreground_spreads_over_a_sharp_background) {
    open_renderer();
    AgImage image = subject_image((float[]){1, 0, 0, 1}, (float[]){0, 0, 0, 0});
    light_distance = 2.5;
    backdrop_distance = 5;
    AgCamera camera = camera_of_kind(0);
    AgImage result =
        apply_with_depth("depth-of-field focus=5 aperture=20", image, &camera, subject);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int covered = 0, all = 0;
        for (int y = -10; y <= 10; y++) {
            for (int x = -10; x <= 10; x++) {
                all += x * x + y * y <= 100;
                covered += x * x + y * y <= 100 && is_subject(i % WIDTH + x, i / WIDTH + y);
            }
        }
        const float *pixel = floats_at(&result, i % WIDTH, i / WIDTH);
        ASSERT_NEAR(pixel[3], (double)covered / all, 0.05);
        ASSERT_NEAR(pixel[0], pixel[3], 1e-3);
    }
}

/* Circles of 4 pixels across, in front of stripes that circles of 20 turn to their mean. */
TEST(a_slightly_blurred_subject_has_no_rim_of_sharp_background) {
    open_renderer();
    AgImage image = subject_image((float[]){1, 0, 0, 1}, (float[]){0, 0, 0, 1});
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        floats_at(&image, i % WIDTH, i / WIDTH)[1] =
            !is_subject(i % WIDTH, i / WIDTH) && i / WIDTH % 4 < 2 ? 1 : 0;
    light_distance = 6.25;
    backdrop_distance = INFINITY;
    AgCamera camera = camera_of_kind(0);
    AgImage result =
        apply_with_depth("depth-of-field focus=5 aperture=20", image, &camera, subject);
    for (int y = 10; y < HEIGHT - 10; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const float *pixel = floats_at(&result, x, y);
            ASSERT_NEAR(pixel[1], 0.5 * (1 - pixel[0]), 0.015);
        }
    }
}

TEST(what_is_in_focus_is_untouched) {
    open_renderer();
    AgImage image = noise_image(WIDTH, HEIGHT, AG_FORMAT_RGBA32F, 4, false);
    AgCamera camera = camera_of_kind(0);
    light_distance = backdrop_distance = 7;
    const char *const effects[] = {"depth-of-field focus=7 aperture=20%",
                                   "depth-of-field aperture=0"};
    for (int i = 0; i < AG_COUNT(effects); i++) {
        AgImage result = apply_with_depth(effects[i], image, &camera, subject);
        ASSERT_NEAR(worst_difference(&result, &image), 0, 1e-6);
    }
}

TEST(refuses_a_circle_past_the_limit) {
    open_renderer();
    AgEffect effect = effect_of("depth-of-field aperture=1e9");
    AgPicture picture = picture_of(flat_image(3, 3, 0, 0, 0, 1), &effect, 1);
    AgRenderTarget target = ag_render_target(3, 3);
    REFUSES(ag_render_picture(renderer, &picture, NULL, &target), AG_ERROR_LIMIT,
            "smaller aperture");
}
