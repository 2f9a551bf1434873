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

static bool is_bright(int x, int y) {
    return y > 40 + x / 12;
}

static double bright_slope(Ray ray) {
    return is_bright(ray.x, ray.y) ? light_distance : backdrop_distance;
}

/* The edge drops a pixel in every 12. So should what is seen of it, and not 2 in every 24: this is
 * the most that a column differs from the one 12 before it, in pixels of white. */
static double stairs(const AgImage *image) {
    double shown[WIDTH] = {0}, worst = 0;
    for (int x = 0; x < WIDTH; x++)
        for (int y = 0; y < HEIGHT; y++)
            shown[x] += to_srgb(fmin(*floats_at(image, x, y), 1));
    for (int x = 24; x < WIDTH - 12; x++)
        worst = fmax(worst, fabs(shown[x - 12] - shown[x] - 1));
    return worst;
}

TEST_EACH(a_bright_edge_just_out_of_focus_has_no_stairs, 3) {
    open_renderer();
    AgImage image = flat_image(WIDTH, HEIGHT, 0, 0, 0, 1);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        *floats_at(&image, i % WIDTH, i / WIDTH) = is_bright(i % WIDTH, i / WIDTH) ? 30 : 0;
    AgCamera camera = camera_of_kind(0);
    const double diameters[] = {1, 1.5, 2, 3, 4, 5, 6, 8, 12, -1.5, -3, -6};
    for (int i = 0; i < AG_COUNT(diameters); i++) {
        light_distance = 5 / (1 - diameters[i] / 20);
        backdrop_distance = run == 0 ? light_distance : run == 1 ? 100 : fmax(light_distance, 5);
        AgImage result =
            apply_with_depth("depth-of-field focus=5 aperture=20", image, &camera, bright_slope);
        ASSERT_NEAR(stairs(&result), 0, fabs(diameters[i]) < 3 || diameters[i] > 6 ? 0.45 : 0.15);
    }
}

/* How far inside a regular polygon a point is. At a turn of 0, one corner is straight up. */
static double depth_in_polygon(double right, double up, int sides, double radius, double turn) {
    double least = INFINITY, half = acos(-1) / sides;
    for (int i = 0; i < sides; i++) {
        double angle = turn + (2 * i + 1) * half;
        least = fmin(least, radius * cos(half) - (up * cos(angle) - right * sin(angle)));
    }
    return least;
}

/* In front of the focus, the polygon is turned half way round. */
TEST_EACH(blades_make_a_point_an_even_polygon_with_all_its_light, 4) {
    open_renderer();
    static const struct {
        int blades;
        double degrees, light, backdrop;
    } cases[] = {
        {5, 0, 10, 10}, {3, 20, 10, 10}, {5, 10, 10 / 3.0, 10 / 3.0}, {6, -45, 10 / 3.0, 5}};
    AgImage image = flat_image(WIDTH, HEIGHT, 0, 0, 0, 1);
    *floats_at(&image, LIGHT_X, LIGHT_Y) = 500;
    int sides = cases[run].blades;
    light_distance = cases[run].light;
    backdrop_distance = cases[run].backdrop;
    char effect[96];
    snprintf(effect, sizeof effect, "depth-of-field focus=5 aperture=100 blades=%d rotation=%g",
             sides, cases[run].degrees);
    AgCamera camera = camera_of_kind(0);
    AgImage result = apply_with_depth(effect, image, &camera, light_on_backdrop);
    double turn = (cases[run].degrees + (light_distance < 5 ? 180 : 0)) * acos(-1) / 180;
    double level = 500 / (sides * 25 * 25 * sin(2 * acos(-1) / sides) / 2), total = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH, y = i / WIDTH;
        double inside = depth_in_polygon(x - LIGHT_X, LIGHT_Y - y, sides, 25, turn);
        total += *floats_at(&result, x, y);
        if (fabs(inside) > 4.5) /* a texel and a half */
            ASSERT_NEAR(*floats_at(&result, x, y) / level, inside > 0, 0.05);
    }
    ASSERT_NEAR(total / 500, 1, 0.03);
}

/* The pixels just outside the lamp have the wall's depth, and a quarter of the lamp's light. */
TEST(an_antialiased_lamp_in_focus_gives_the_background_little_light) {
    open_renderer();
    AgImage image = subject_image((float[]){20, 0, 0, 1}, (float[]){0, 0, 0, 1});
    double mixed_in = 0, spread = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH, y = i / WIDTH;
        if (!is_subject(x, y) && hypot(x - 50.3, y - 40.6) < 21.5)
            mixed_in += *floats_at(&image, x, y) = 5;
    }
    light_distance = 5;
    backdrop_distance = 40;
    AgCamera camera = camera_of_kind(0);
    AgImage result =
        apply_with_depth("depth-of-field focus=5 aperture=20", image, &camera, subject);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        spread += is_subject(i % WIDTH, i / WIDTH) ? 0 : *floats_at(&result, i % WIDTH, i / WIDTH);
    ASSERT_NEAR(spread / mixed_in, 0, 0.5);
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
