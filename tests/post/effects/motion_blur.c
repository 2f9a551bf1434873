#include "support/moving.h"

#include <stdlib.h>

enum { WIDTH = 171, HEIGHT = 130, MOMENTS = 16 };

typedef enum Shot { PAN, CARD, CROSSING, TRACKING, DOLLY, SPIN, SHOTS } Shot;

/* Time is in frames. */
static void pose(Stage *stage, Shot shot, float time) {
    AgNode *card = &stage->nodes[1];
    if (shot == PAN || shot == CROSSING || shot == TRACKING)
        slide_camera(stage, 1.1f * time, shot == PAN ? 0.5f * time : 0);
    if (shot == CARD || shot == TRACKING)
        card->position[0] = 1.1f * time;
    if (shot == CARD || shot == CROSSING)
        card->position[1] = 0.9f * time;
    if (shot == DOLLY)
        stage->camera.position[2] = -0.9f * time;
    if (shot == SPIN)
        ag_node_rotate(card, 15 + 30 * time, 0, 0, 1);
}

static Stage *new_set(const AgEffect *effect) {
    Stage *stage = new_stage(effect, 1);
    ag_node_rotate(add_checks(stage, 24, 30, 7, true), 8, 0, 0, 1);
    ag_node_rotate(add_checks(stage, 3, 3, 4, true), 15, 0, 0, 1);
    return stage;
}

static AgImage mean_of_moments(Stage *stage, Shot shot, float shutter) {
    AgPicture plain = stage->picture;
    plain.chain.count = 0;
    AgView view = ag_view(WIDTH, HEIGHT);
    AgImage sum = flat_image(WIDTH, HEIGHT, 0, 0, 0, 0);
    for (int i = 0; i < MOMENTS; i++) {
        pose(stage, shot, shutter * (((float)i + 0.5f) / MOMENTS - 0.5f));
        AgImage moment = render_floats(&plain, &view);
        for (int c = 0; c < WIDTH * HEIGHT * 4; c++)
            ((float *)sum.pixels)[c] += ((float *)moment.pixels)[c] / MOMENTS;
    }
    AgPicture mean = picture_of(sum, NULL, 0);
    return render_bytes(&mean, &view);
}

TEST_EACH(has_a_third_of_the_sharp_frames_error_against_16_moments, SHOTS) {
    open_renderer();
    AgEffect effect = ag_effect("motion-blur");
    Stage *stage = new_set(&effect);
    AgImage exact = mean_of_moments(stage, (Shot)run, 0.5f);
    AgView view = ag_view(WIDTH, HEIGHT);
    pose(stage, (Shot)run, -1);
    render_bytes(&stage->picture, &view);
    view.frame++;
    pose(stage, (Shot)run, 0);
    AgImage blurred = render_bytes(&stage->picture, &view);
    effect.enabled = false;
    AgImage sharp = render_bytes(&stage->picture, &view);
    /* Velocity is a straight line from the last frame, which a fast spin does not follow. */
    ck_assert_double_le(rms_error(&blurred, &exact),
                        rms_error(&sharp, &exact) / (run == SPIN ? 2 : 3));
}

TEST(a_still_view_and_a_cut_stay_sharp) {
    open_renderer();
    AgEffect effect = ag_effect("motion-blur");
    Stage *stage = new_set(&effect);
    stage->nodes[1].visible = false;
    AgPicture plain = stage->picture;
    plain.chain.count = 0;
    for (AgView view = ag_view(WIDTH, HEIGHT); view.frame < 3; view.frame++) {
        slide_camera(stage, 0, view.frame == 2 ? 7 : 0);
        AgImage image = render_bytes(&stage->picture, &view), sharp = render_bytes(&plain, &view);
        ASSERT_NEAR(worst_difference(&image, &sharp), 0, 1);
    }
}

/* A host with velocity and no depth. The streak of one column is a box about it. */
TEST_EACH(the_shutter_and_the_limit_set_a_streaks_length, 3) {
    static const char *const texts[] = {"motion-blur", "motion-blur shutter=1 limit=50% samples=32",
                                        "motion-blur limit=6"};
    const double length = ((const double[]){10, 20, 6})[run];
    open_renderer();
    AgEffect effect = effect_of(texts[run]);
    AgImage image = flat_image(100, 90, 0, 0, 0, 0);
    for (int i = 0; i < 90 * 3 * 4; i++)
        floats_at(&image, 49, i / 12)[i % 12] = 0.5f;
    AgPicture picture = picture_of(image, &effect, 1);
    picture.velocity = ag_texture_from_image(flat_image(7, 5, 0.2f, 0, 0, 1));
    AgView view = ag_view(100, 90);
    AgImage result = render_floats(&picture, &view);
    for (int x = 0; x < 100; x++) {
        double overlap = fmin(fmax(length / 2 + 1.5 - abs(x - 50), 0), 3);
        ASSERT_NEAR(floats_at(&result, x, 40)[3], 0.5 * overlap / length, 0.15 / length);
    }
}

TEST(moving_pictures_tile_and_survive_broken_values) {
    open_renderer();
    AgEffect effect = effect_of("motion-blur limit=20%");
    AgImage image = noise_image(WIDTH, HEIGHT, AG_FORMAT_RGBA32F, 2, false);
    AgImage velocity = flat_image(9, 7, 0, 0, 0, 1);
    for (int i = 0; i < 2 * 40; i++)
        floats_at(&velocity, i / 2 % 9, i / 18)[i % 2] = random_between(-0.3f, 0.3f);
    *floats_at(&velocity, 3, 3) = *floats_at(&image, 60, 60) = NAN;
    *floats_at(&velocity, 5, 1) = *floats_at(&image, 20, 30) = INFINITY;
    AgPicture picture = picture_of(image, &effect, 1);
    picture.velocity = ag_texture_from_image(velocity);
    AgView view = ag_view(WIDTH, HEIGHT);
    ck_assert(ag_all_finite(render_floats(&picture, &view).pixels, WIDTH * HEIGHT * 4));
    picture.image = ag_texture_from_image(noise_image(WIDTH, HEIGHT, AG_FORMAT_SRGBA8, 1, true));
    AgImage whole = render_bytes(&picture, &view), tiled = render_tiles(&picture, &view, 50);
    ASSERT_NEAR(worst_difference(&whole, &tiled), 0, 1);
}

static AgStatus draw_and_count(AgRenderer *given, const AgView *view, const AgRenderTarget *target,
                               void *pixels) {
    (void)view;
    *(int *)pixels += target->width * target->height;
    return ag_clear(given, (AgColor){0}, target);
}

TEST(tiles_of_a_still_need_little_padding) {
    open_renderer();
    AgEffect effect = effect_of("motion-blur limit=50%");
    AgCamera camera = ag_perspective_camera(50, 1, 10);
    int pixels = 0;
    AgPicture picture = ag_drawn_picture(draw_and_count, &pixels);
    picture.camera = &camera;
    picture.chain = ag_chain(&effect, 1);
    AgView view = ag_view(500, 400);
    render_frame(&picture, &view, (AgTiles){.format = AG_FORMAT_RGBA8, .side = 128});
    ck_assert_int_lt(pixels, 2 * 500 * 400);
}
