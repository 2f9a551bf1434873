#include "support/depth.h"

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 161, HEIGHT = 101 };

static double tilted(Ray ray) {
    return plane_distance(ray, 9, -0.4, 1.5);
}

static double ridge(Ray ray) {
    return fmax(plane_distance(ray, 9, 1, 0), plane_distance(ray, 9, -1, 0));
}

/* Two walls meet at a right angle, in the middle column. */
static double crease(Ray ray) {
    return fmin(plane_distance(ray, 9, 1, 0), plane_distance(ray, 9, -1, 0));
}

static double far_apart(Ray ray) {
    bool inside = ray.x >= 51 && ray.x < 90 && ray.y >= 20 && ray.y < 71;
    return inside ? 3 : ray.y < 40 ? INFINITY : 20;
}

TEST(leaves_alone_what_nothing_shades) {
    open_renderer();
    AgImage image = noise_image(WIDTH, HEIGHT, AG_FORMAT_RGBA32F, 4, false);
    const Surface surfaces[] = {tilted, ridge, far_apart};
    for (int trial = 0; trial < CAMERA_KINDS * AG_COUNT(surfaces); trial++) {
        AgCamera camera = camera_of_kind(trial % CAMERA_KINDS);
        AgImage result =
            apply_with_depth("ssao radius=2", image, &camera, surfaces[trial / CAMERA_KINDS]);
        ASSERT_NEAR(worst_difference(&result, &image), 0, 1e-5);
    }
}

/* A wall at a right angle, `away` radii off, hides a segment of the disc of directions. */
static double hidden_by_wall(double away) {
    return away < 1 ? (acos(away) - away * sqrt(1 - away * away)) / acos(-1) : 0;
}

/* The last two runs zoom out and in. */
TEST_EACH(a_crease_is_as_dark_as_arithmetic_says_at_any_zoom, CAMERA_KINDS + 2) {
    open_renderer();
    AgCamera camera = camera_of_kind(run < CAMERA_KINDS ? run : 0);
    camera.fov = run < CAMERA_KINDS ? 40 : run == CAMERA_KINDS ? 55 : 22;
    AgImage image = flat_image(WIDTH, HEIGHT, 1, 2, 0, 0.5f);
    AgImage result = apply_with_depth("ssao radius=1.5", image, &camera, crease);
    AgImage doubled = apply_with_depth("ssao radius=1.5 intensity=2", image, &camera, crease);
    for (int x = 0; x < WIDTH; x++) {
        double away = sqrt(2) * (9 - crease(ray_through(&camera, &image, x, 50))) / 1.5;
        const float *pixel = floats_at(&result, x, 50);
        /* The grid does not resolve the very bottom. */
        if (abs(x - WIDTH / 2) > 3)
            ASSERT_NEAR(pixel[0], 1 - hidden_by_wall(away), away > 1.8 ? 1e-4 : 0.06);
        ck_assert(pixel[1] == 2 * pixel[0] && pixel[3] == 0.5f);
        ASSERT_NEAR(*floats_at(&doubled, x, 50), pow(pixel[0], 2), 0.015);
    }
}

/* RMS, in sRGB codes, of `image` and of plain white. */
static void errors_against_tracing(const World *world, const AgImage *image, int stride,
                                   double radius, double errors[2]) {
    int count = 0;
    errors[0] = errors[1] = 0;
    for (int i = 0; i < image->width * image->height; i += stride, count++) {
        int x = i % image->width, y = i / image->width;
        double truth = to_srgb(trace_visibility(world, image, x, y, radius));
        errors[0] += pow(to_srgb(*floats_at(image, x, y)) - truth, 2);
        errors[1] += pow(1 - truth, 2);
    }
    for (int i = 0; i < 2; i++)
        errors[i] = 255 * sqrt(errors[i] / count);
}

TEST_EACH(it_is_near_ray_traced_occlusion, 4) {
    open_renderer();
    static const struct {
        const char *quality;
        double radius;
        float position[3];
        double share; /* of the error that no shade at all would have */
    } cases[] = {{"medium", 1, {1.6f, 1.9f, 5}, 0.32},
                 {"low", 1, {4, 3, 2}, 0.3},
                 {"high", 0.4, {-1, 1.2f, 4}, 0.45},
                 {"medium", 2, {5, 6, 7}, 0.25}};
    World world = cluttered_yard();
    if (run == 3)
        world.camera = ag_orthographic_camera(5, 0.1f, 100);
    memcpy(world.camera.position, cases[run].position, sizeof world.camera.position);
    char effect[64];
    snprintf(effect, sizeof effect, "ssao quality=%s radius=%g", cases[run].quality,
             cases[run].radius);
    AgImage result = apply_to_world(effect, &world, 321, 181, true);
    double errors[2];
    errors_against_tracing(&world, &result, 29, cases[run].radius, errors);
    ASSERT_NEAR(errors[0], 0, errors[1] * cases[run].share);
}

/* The step is a twentieth of the radius high, and about five pixels. */
TEST(a_small_thing_has_shade_where_it_touches_the_floor) {
    open_renderer();
    static const Solid solids[] = {{{0, -1, 0}, {20, 1, 20}}, {{0, 0, 0}, {0.3, 0.05, 0.3}}};
    World world = {solids, 2, ag_perspective_camera(40, 0.1f, 100)};
    memcpy(world.camera.position, (float[]){0.7f, 1.1f, 1.3f}, sizeof world.camera.position);
    AgImage result = apply_to_world("ssao", &world, WIDTH, 151, true);
    double errors[2];
    errors_against_tracing(&world, &result, 3, 1, errors);
    ASSERT_NEAR(errors[0], 0, errors[1] / 2);
}

TEST(a_picture_of_one_pixel_or_no_radius_is_unchanged) {
    open_renderer();
    AgCamera camera = camera_of_kind(0);
    for (int side = 1; side < 40; side += 32) {
        AgImage image = flat_image(side, side, 1, 2, 3, 1);
        AgImage result =
            apply_with_depth(side == 1 ? "ssao" : "ssao radius=0", image, &camera, crease);
        ASSERT_NEAR(worst_difference(&result, &image), 0, 0);
    }
}
