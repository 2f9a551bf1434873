/* A tilted plane has no edge and no crease, so no depth effect may change it, whatever the sizes,
 * samples and precision of its depth. */
#include "support/stage.h"

#include <stdio.h>

enum { GREY = 200 };

static const char *const effects[] = {"outline",
                                      "outline width=3 angle=15",
                                      "ssao",
                                      "ssao intensity=3 radius=2.5 quality=high",
                                      "depth-of-field aperture=8%",
                                      "depth-of-field aperture=12% blades=5",
                                      "god-rays sky_only=true threshold=0 center=0.5,0.5",
                                      "reflections tilt=180 reflectance=1",
                                      "reflections tilt=180 quality=low",
                                      "fog color=#c8c8c8 density=0.2"};

typedef enum Storage { BITS_8, BITS_16, BITS_24, HALF, FLOAT, STORAGES } Storage;

typedef struct Plane {
    double middle, right,
        up; /* 1 / distance is (1 + right * x + up * y) / middle, x and y within 1 */
} Plane;

static Plane random_plane(void) {
    return (Plane){random_between(2, 5), random_between(-0.3f, 0.3f), random_between(-0.4f, 0.4f)};
}

static float rounded_to_half(double value) {
    int exponent;
    double mantissa = frexp(value, &exponent);
    return (float)ldexp(round(mantissa * 2048) / 2048, exponent);
}

/* Integers of 8 and 16 bits hold distances from 1 to 20, as the command reads them. Those of 24 are
 * a depth buffer's. */
static void give_depth(AgPicture *picture, Plane plane, int width, int height, Storage storage) {
    static const AgFormat formats[] = {AG_FORMAT_SRGBA8, AG_FORMAT_SRGBA16, AG_FORMAT_R32F,
                                       AG_FORMAT_R32F, AG_FORMAT_R32F};
    AgImage depth = new_image(width, height, formats[storage]);
    for (int y = 0; y < height; y++) {
        void *row = ag_image_row(&depth, y);
        for (int x = 0; x < width; x++) {
            double distance = plane.middle / (1 + plane.right * ((2.0 * x + 1) / width - 1) +
                                              plane.up * (1 - (2.0 * y + 1) / height));
            double share = (distance - 1) / 19, raw = (1 - 0.1 / distance) / (1 - 0.1 / 100);
            if (storage == BITS_8)
                memset((uint8_t *)row + 4 * x, (int)lround(255 * share), 4);
            else if (storage == BITS_16)
                ((uint16_t *)row)[4 * x] = (uint16_t)lround(65535 * share);
            else
                ((float *)row)[x] = storage == HALF    ? rounded_to_half(distance)
                                    : storage == FLOAT ? (float)distance
                                                       : (float)(round(raw * 0xffffff) / 0xffffff);
        }
    }
    picture->depth = ag_texture_from_image(depth);
    picture->depth_range[0] = storage <= BITS_16;
    picture->depth_range[1] = storage <= BITS_16 ? 20 : storage != BITS_24;
    picture->depth_precision = storage == BITS_24 ? AG_PRECISION_24_BITS
                               : storage == HALF  ? AG_PRECISION_HALF_FLOAT
                                                  : AG_PRECISION_OF_TEXTURE;
}

static AgImage grey_image(int width, int height) {
    AgImage image = new_image(width, height, AG_FORMAT_SRGBA8);
    for (int i = 0; i < width * height; i++)
        memcpy(bytes_at(&image, i % width, i / width), (uint8_t[]){GREY, GREY, GREY, 255}, 4);
    return image;
}

static void assert_untouched(const AgPicture *picture, const AgView *view, int supersample,
                             const char *trial) {
    AgImage grey = grey_image(view->width, view->height);
    AgTiles tiles = {.format = AG_FORMAT_RGBA8, .supersample = supersample};
    AgImage whole = render_frame(picture, view, tiles);
    ck_assert_msg(worst_difference(&whole, &grey) <= 1, "%g codes off: %s",
                  worst_difference(&whole, &grey), trial);
    tiles.side = 24 + random_below(100);
    AgImage tiled = render_frame(picture, view, tiles);
    ck_assert_msg(worst_difference(&whole, &tiled) <= 1, "tiles of %d differ: %s", tiles.side,
                  trial);
}

static int random_side(void) {
    return 40 + random_below(random_below(4) ? 140 : 400);
}

TEST_EACH(an_images_plane_stays_untouched_in_tiles_and_whole, AG_COUNT(effects)) {
    open_renderer();
    seed_random(1 + (uint64_t)run);
    AgCamera camera = ag_perspective_camera(50, 0.1f, 100);
    for (int i = 0; i < short_or_long(2, 40) * STORAGES; i++) {
        /* An effect in front moves the depth effect to after the image is resampled. */
        const AgEffect chain[] = {ag_effect("exposure"), effect_of(effects[run])};
        int first = random_below(2), width = random_side(), height = random_side();
        AgPicture picture = picture_of(grey_image(width, height), chain + first, 2 - first);
        picture.camera = &camera;
        bool own_size = random_below(2);
        int columns = own_size ? random_side() : width, rows = own_size ? random_side() : height;
        give_depth(&picture, random_plane(), columns, rows, (Storage)(i % STORAGES));
        AgView view =
            random_below(3) ? ag_view(random_side(), random_side()) : ag_view(width, height);
        char trial[160];
        snprintf(trial, sizeof trial, "%s, trial %d: %dx%d with depth of %dx%d, at %dx%d",
                 effects[run], i, width, height, columns, rows, view.width, view.height);
        assert_untouched(&picture, &view, 1 + !random_below(3), trial);
    }
}

TEST_EACH(a_drawn_plane_stays_untouched_at_any_number_of_samples, AG_COUNT(effects)) {
    open_renderer();
    seed_random(50 + (uint64_t)run);
    for (int i = 0; i < short_or_long(4, 60); i++) {
        AgEffect effect = effect_of(effects[run]);
        Stage *stage = new_stage(&effect, 1);
        stage->camera.fov = 25;
        stage->camera.reversed_depth = random_below(2);
        ag_node_rotate(add_square(stage, 0xc8c8c8, 100, random_between(2, 9)),
                       random_between(0, 25), random_between(-1, 1), 1, 0);
        stage->picture.samples = 1 + i % 4;
        stage->picture.chain.fuse = random_below(3);
        int height = random_side();
        AgView view = ag_view(20 + random_below(2 * height), height);
        char trial[160];
        snprintf(trial, sizeof trial, "%s, trial %d at %dx%d", effects[run], i, view.width,
                 view.height);
        assert_untouched(&stage->picture, &view, 1 + !random_below(3), trial);
    }
}

TEST(a_users_effect_gets_smaller_depth_as_a_plane_for_each_pixel) {
    open_renderer();
    static const AgShader shader = AG_SHADER(
        "vec4 effect(vec4 color, vec2 uv) { return vec4(ag_distance(depth_at(ag_pixel).r)); }");
    static const AgEffectType distance = {"distance", .shader = &shader, .uses_depth = true};
    AgEffect effect = ag_custom_effect(&distance);
    AgCamera camera = ag_perspective_camera(50, 0.1f, 100);
    AgPicture picture = picture_of(grey_image(151, 97), &effect, 1);
    picture.camera = &camera;
    give_depth(&picture, (Plane){4, 0.2, -0.3}, 60, 47, BITS_24);
    AgView view = ag_view(151, 97);
    AgImage result = render_floats(&picture, &view);
    for (int y = 0; y < 97; y++)
        for (int x = 0; x < 151; x++)
            ASSERT_NEAR(*floats_at(&result, x, y),
                        4 / (1 + 0.2 * ((2 * x + 1) / 151.0 - 1) - 0.3 * (1 - (2 * y + 1) / 97.0)),
                        2e-4);
}

TEST_EACH(rough_depth_of_another_size_tiles_exactly, AG_COUNT(effects)) {
    open_renderer();
    const AgEffect chain[] = {ag_effect("exposure"), effect_of(effects[run])};
    for (int first = 0; first < 2; first++) {
        AgPicture picture =
            picture_of(noise_image(150, 100, AG_FORMAT_SRGBA8, 1, true), chain + first, 2 - first);
        picture.depth = ag_texture_from_image(noise_image(150, 100, AG_FORMAT_SRGBA8, 1, true));
        picture.depth_range[0] = 1;
        picture.depth_range[1] = 20;
        AgView view = ag_view(225, 150);
        AgImage whole = render_bytes(&picture, &view);
        AgImage tiled =
            render_frame(&picture, &view, (AgTiles){.format = AG_FORMAT_RGBA8, .side = 32});
        ASSERT_NEAR(worst_difference(&whole, &tiled), 0, 1);
    }
}
