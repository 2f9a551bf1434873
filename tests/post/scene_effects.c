/* What bloom and the effects that read depth have in common. */
#include "support/depth.h"

#include <stdio.h>

enum { WIDTH = 150, HEIGHT = 540, LARGER = 4 };

/* As a share of the change. At 540p the default circles are three texels of a half-size picture
 * across, and depth places an edge only to half a pixel, a quarter of an outline's width. */
static const struct {
    const char *name;
    double mismatch;
} effects[] = {
    {"bloom", 0.1}, {"depth-of-field", 0.11}, {"fog", 0.02}, {"outline", 0.27},
    {"ssao", 0.1},  {"reflections", 0.1},
};

/* A floor that runs into the corner of two walls, and a card in front of them, under the sky. */
static double room(Ray ray) {
    double x = ray.direction[0], y = ray.direction[1];
    if (fabs(x + 0.03) < 0.03 && fabs(y) < 0.05)
        return 2.5;
    double walls = fmin(plane_distance(ray, 12, 1, 0), plane_distance(ray, 12, -1, 0));
    return y > 0.2 ? INFINITY : fmin(walls, plane_distance(ray, 20, 0, 4));
}

/* What the effect does to a chequered pattern, averaged down to the smaller size. */
static AgImage change_made(const char *effect, int scale) {
    AgImage image = flat_image(WIDTH * scale, HEIGHT * scale, 0.1f, 0.2f, 0.3f, 1);
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++)
            *floats_at(&image, x, y) = (x / scale / 23 + y / scale / 31) % 3 ? 0.1f : 1.5f;
    AgCamera camera = camera_of_kind(0);
    AgImage result = apply_with_depth(effect, image, &camera, room);
    AgImage change = flat_image(WIDTH / 2, HEIGHT / 2, 0, 0, 0, 0);
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++)
            *floats_at(&change, x / scale / 2, y / scale / 2) +=
                (*floats_at(&result, x, y) - *floats_at(&image, x, y)) / (float)(scale * scale);
    return change;
}

TEST_EACH(the_default_look_at_540p_is_that_at_2160p_scaled_down, AG_COUNT(effects)) {
    open_renderer();
    char effect[64];
    snprintf(effect, sizeof effect, "%s %s", effects[run].name, run == 1 ? "focus=5" : "");
    const float *small = change_made(effect, 1).pixels;
    const float *large = change_made(effect, LARGER).pixels;
    double mismatch = 0, change = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i += 4) {
        mismatch += pow(small[i] - large[i], 2);
        change += pow(large[i], 2);
    }
    ASSERT_NEAR(sqrt(mismatch / change), 0, effects[run].mismatch);
}

TEST(without_depth_they_say_so) {
    open_renderer();
    AgRenderTarget target = ag_render_target(3, 3);
    for (int i = 1; i < AG_COUNT(effects); i++) {
        AgEffect effect = ag_effect(effects[i].name);
        AgPicture picture = picture_of(flat_image(3, 3, 0, 0, 0, 1), &effect, 1);
        REFUSES(ag_render_picture(renderer, &picture, NULL, &target), AG_ERROR_INVALID,
                "it needs depth");
        ASSERT_CONTAINS(ag_renderer_error(renderer), effects[i].name);
    }
}

static double rubble(Ray ray) {
    return ray.x % 5 ? exp2((double)random_between(-1, 7)) : INFINITY;
}

TEST_EACH(extreme_settings_and_light_make_no_nan, AG_COUNT(effects)) {
    open_renderer();
    AgImage image = noise_image(37, 29, AG_FORMAT_RGBA32F, 1e6f, false);
    const AgEffectType *type = ag_effect(effects[run].name).type;
    for (int trial = 0; trial < 4 * CAMERA_KINDS; trial++) {
        char text[256];
        int length = snprintf(text, sizeof text, "%s", type->name);
        for (const AgParam *param = type->params; param->name; param++)
            if (param->max > param->min)
                length += snprintf(text + length, sizeof text - (size_t)length, " %s=%g%s",
                                   param->name, random_below(2) ? param->min : param->max,
                                   param->type == AG_TYPE_LENGTH ? "%" : "");
        AgCamera camera = camera_of_kind(trial % CAMERA_KINDS);
        AgImage result = apply_with_depth(text, image, &camera, rubble);
        ck_assert_msg(ag_all_finite(result.pixels, 37 * 29 * 4), "%s", text);
    }
}

static double room_with_a_hole(Ray ray) {
    return ray.x == 40 && ray.y == 50 ? NAN : room(ray);
}

TEST_EACH(a_nan_in_colour_or_depth_does_not_spread, AG_COUNT(effects)) {
    open_renderer();
    AgImage image = noise_image(97, 71, AG_FORMAT_RGBA32F, 2, false);
    for (int x = 0; x < image.width; x += 7)
        *floats_at(&image, x, 36) = NAN;
    AgCamera camera = camera_of_kind(0);
    AgImage result = apply_with_depth(effects[run].name, image, &camera, room_with_a_hole);
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++)
            ck_assert_msg(ag_all_finite(floats_at(&result, x, y), 4) ||
                              isnan(*floats_at(&image, x, y)) || (x == 40 && y == 50),
                          "%s at %d, %d", effects[run].name, x, y);
}
