/* A viewport is a whole target to what is drawn into it, and the rest stays as it was. */
#include "support/stage.h"

#include <afterglow/composite.h>

enum { W = 47, H = 33 };

static const AgRect part = {9, 4, 29, 17};

static Stage *busy_stage(const AgEffect *effects, int count) {
    Stage *stage = new_stage(effects, count);
    ag_node_rotate(add_square(stage, 0xff8020, 2.1f, 3), 33, 0.3f, 0.2f, 1);
    add_square(stage, 0x2080ff, 9.3f, 6)->position[0] = 4;
    stage->nodes[0].id = 5;
    return stage;
}

static void draw_scene(const AgRenderTarget *target) {
    Stage *stage = busy_stage(NULL, 0);
    RENDERS(ag_render(renderer, &stage->scene, &stage->camera, target));
}

static void draw_pass(const AgRenderTarget *target) {
    paint(target, "result = vec4(gl_FragCoord.xy / 32.0, uv.x * uv.y, 1);");
}

static void draw_clear(const AgRenderTarget *target) {
    RENDERS(ag_clear(renderer, ag_hex(0x336699), target));
}

static AgTexture noise(void) {
    seed_random(2);
    return ag_texture_from_image(noise_image(part.width, part.height, AG_FORMAT_SRGBA8, 1, true));
}

static void draw_copy(const AgRenderTarget *target) {
    RENDERS(ag_copy(renderer, noise(), target));
}

static void draw_composite(const AgRenderTarget *target) {
    RENDERS(ag_composite(renderer, (AgTexture[]){noise(), ag_texture(2, 2, AG_FORMAT_SRGBA8)}, 2,
                         target));
}

static void draw_bare_picture(const AgRenderTarget *target) {
    RENDERS(ag_render_picture(renderer, &busy_stage(NULL, 0)->picture, NULL, target));
}

static void draw_picture(const AgRenderTarget *target) {
    AgEffect effects[] = {effect_of("fog density=0.2"), effect_of("blur sigma=1.5"),
                          effect_of("vignette"), effect_of("grain")};
    Stage *stage = busy_stage(effects, AG_COUNT(effects));
    RENDERS(ag_render_picture(renderer, &stage->picture, NULL, target));
}

static void (*const drawings[])(const AgRenderTarget *) = {
    draw_scene, draw_pass, draw_clear, draw_copy, draw_composite, draw_bare_picture, draw_picture};

TEST_EACH(a_viewport_gets_what_a_target_of_its_size_would, 2 * AG_COUNT(drawings)) {
    open_renderer();
    AgRenderTarget whole = ag_render_target(W, H);
    whole.format = AG_FORMAT_RGBA16F;
    whole.samples = run % 2 ? 4 : 1;
    AgRenderTarget small = ag_target_clone(&whole);
    small.width = part.width;
    small.height = part.height;
    paint(&whole, "result = vec4(uv, 0.5, 1);");
    AgImage expected = read_floats(&whole), inside = ag_image_crop(&expected, part);
    drawings[run / 2](&small);
    RENDERS(ag_read(renderer, ag_target_color(&small), 0, 0, &inside));

    whole.viewport = part;
    drawings[run / 2](&whole);
    AgImage drawn = read_floats(&whole);
    ASSERT_NEAR(worst_difference(&drawn, &expected), 0, 0.002);
}

TEST(depth_and_ids_outside_a_viewport_stay_too) {
    open_renderer();
    AgRenderTarget target = ag_render_target(W, H);
    target.depth = AG_DEPTH_TEXTURE;
    target.extra[0] = AG_FORMAT_ID;
    Stage *stage = new_stage(NULL, 0);
    add_square(stage, 0, 100, 1)->id = 3;
    RENDERS(ag_render(renderer, &stage->scene, &stage->camera, &target));
    target.viewport = part;
    stage->nodes[0].scale[0] = stage->nodes[0].scale[1] = 0.5f;
    RENDERS(ag_render(renderer, &stage->scene, &stage->camera, &target));
    AgImage depth = read_image(ag_target_depth(&target), W, H, AG_FORMAT_R32F);
    static const int points[][3] = {{8, 4, true},   {9, 3, true},    {9, 4, false},
                                    {23, 12, true}, {37, 20, false}, {38, 21, true}};
    for (int i = 0; i < AG_COUNT(points); i++) {
        const AgNode *node;
        RENDERS(ag_pick(renderer, &stage->scene, &target, points[i][0], points[i][1], &node));
        ck_assert_int_eq(node != NULL, points[i][2]);
        ck_assert_int_eq(*floats_at(&depth, points[i][0], points[i][1]) < 1, points[i][2]);
    }
}

TEST_EACH(each_half_of_a_split_screen_has_its_own_history, 2) {
    open_renderer();
    AgEffect trails[2][2] = {{effect_of("feedback"), effect_of("blur sigma=1")},
                             {effect_of("feedback"), effect_of("blur sigma=1")}};
    const AgRect halves[] = {{0, 0, 23, H}, {23, 0, 24, H}};
    AgRenderTarget screen = ag_render_target(W, H), alone[2];
    AgView views[2][2];
    for (int i = 0; i < 4; i++) {
        views[i / 2][i % 2] = ag_view(halves[i / 2].width, H);
        alone[i / 2] = ag_render_target(halves[i / 2].width, H);
        /* Effects of their own keep the halves apart even in one state. */
        if (run || i % 2)
            RENDERS(ag_chain_state_create(renderer, &views[i / 2][i % 2].state));
    }
    uint64_t created = 0;
    for (int frame = 0; frame < 6; frame++) {
        created = ag_renderer_stats(renderer).objects_created;
        for (int half = 0; half < 2; half++) {
            Stage *stage = new_stage(trails[run ? 0 : half], 2);
            add_square(stage, 0xffffff, 1, 3)->position[half] = 0.5f * (float)frame - 1;
            screen.viewport = halves[half];
            RENDERS(ag_render_picture(renderer, &stage->picture, &views[half][0], &screen));
            RENDERS(ag_render_picture(renderer, &stage->picture, &views[half][1], &alone[half]));
            ag_view_advance(&views[half][0], 1.0 / 60);
            ag_view_advance(&views[half][1], 1.0 / 60);
        }
    }
    ck_assert_uint_eq(ag_renderer_stats(renderer).objects_created, created);
    AgImage both = read_bytes(&screen);
    ck_assert_int_gt(bytes_at(&both, 6, 16)[0], 50); /* where the left square began */
    for (int half = 0; half < 2; half++) {
        AgImage shown = ag_image_crop(&both, halves[half]), expected = read_bytes(&alone[half]);
        ASSERT_NEAR(worst_difference(&shown, &expected), 0, 0);
        ag_chain_state_destroy(renderer, views[half][0].state);
        ag_chain_state_destroy(renderer, views[half][1].state);
    }
}

TEST(the_window_takes_a_viewport_on_a_copy_of_its_target) {
    open_renderer();
    AgRenderTarget *window = ag_window_target(renderer);
    window->width = W;
    window->height = H;
    RENDERS(ag_clear(renderer, ag_hex(0xff0000), NULL));
    AgRenderTarget corner = *window;
    corner.viewport = part;
    RENDERS(ag_clear(renderer, ag_hex(0x00ff00), &corner));
    ASSERT_PIXEL(window, 9, 4, 0, 255, 0, 255);
    ASSERT_PIXEL(window, 9, 3, 255, 0, 0, 255);
}

TEST(a_viewport_that_does_not_fit_is_refused) {
    open_renderer();
    AgRenderTarget target = ag_render_target(W, H);
    AgPicture picture = ag_image_picture(noise());
    target.viewport = (AgRect){40, 0, 8, 8};
    REFUSES(ag_clear(renderer, (AgColor){0}, &target), AG_ERROR_INVALID,
            "8x8 at (40, 0) lies outside");
    REFUSES(ag_render_picture(renderer, &picture, NULL, &target), AG_ERROR_INVALID, "lies outside");
    target.viewport = (AgRect){0, 0, INT32_MAX, INT32_MAX};
    REFUSES(ag_render_picture(renderer, &picture, NULL, &target), AG_ERROR_INVALID, "lies outside");
    target.viewport = part;
    AgView view = ag_view(W, H);
    REFUSES(ag_render_picture(renderer, &picture, &view, &target), AG_ERROR_INVALID, "is 29x17");
}

/* A narrow window can squeeze one pane of a split screen to nothing. */
TEST(a_viewport_with_one_side_of_zero_draws_nothing) {
    open_renderer();
    AgRenderTarget target = ag_render_target(W, H);
    RENDERS(ag_clear(renderer, ag_hex(0xff0000), &target));
    target.viewport = (AgRect){0, 0, 0, H};
    for (int i = 0; i < AG_COUNT(drawings); i++)
        drawings[i](&target);
    ASSERT_PIXEL(&target, 0, 0, 255, 0, 0, 255);
}
