#include "support/moving.h"

#include <afterglow/sequence.h>

enum { WIDTH = 131, HEIGHT = 100, SETTLING = 48 };

static const AgColor white = {1, 1, 1, 1};
/* 1.4 pixels, and 0.4, which most frames miss in most places. */
static const float spoke_widths[] = {0.03f, 0.008f};
static const double seconds = 1.0 / 60;

static AgEffect effect;
static AgView view;

static Stage *start(const char *text) {
    open_renderer();
    effect = effect_of(text);
    view = ag_view(WIDTH, HEIGHT);
    Stage *stage = new_stage(&effect, 1);
    stage->scene.background = ag_hex(0x303840);
    return stage;
}

static AgImage run_frames(const AgPicture *picture, int count) {
    AgImage image = {0};
    while (count--) {
        ag_view_advance(&view, seconds);
        image = render_bytes(picture, &view);
    }
    return image;
}

/* The same picture under another effect, or none, and with this many samples. */
static AgImage rival(AgPicture picture, const char *text, int samples) {
    AgEffect other = effect_of(text ? text : "exposure");
    picture.chain = ag_chain(&other, 1);
    picture.samples = samples;
    return render_bytes(&picture, &view);
}

static void assert_beats(const AgImage *image, AgImage other, const AgPicture *picture) {
    AgImage exact = reference_of(*picture, &view);
    ck_assert_double_le(rms_error(image, &exact), rms_error(&other, &exact));
}

TEST_EACH(a_still_view_has_less_error_than_four_samples, 2) {
    Stage *stage = start("taa");
    add_spokes(stage, white, spoke_widths[run]);
    AgImage image = run_frames(&stage->picture, SETTLING);
    assert_beats(&image, rival(stage->picture, NULL, 4), &stage->picture);
}

TEST_EACH(a_quarter_of_the_pixels_beat_all_of_them_without_antialiasing, 2) {
    Stage *stage = start("taa scale=0.5");
    add_spokes(stage, white, spoke_widths[run]);
    AgImage image = run_frames(&stage->picture, SETTLING);
    AgPassInfo source;
    ag_chain_passes(renderer, NULL, &source, 1);
    ck_assert_int_eq(source.height, HEIGHT / 2);
    assert_beats(&image, rival(stage->picture, NULL, 1), &stage->picture);
}

TEST_EACH(a_panning_view_has_less_error_than_fxaa, 9) {
    static const float pixels_a_frame[] = {0.13f, 0.5f, 1.7f};
    Stage *stage = start("taa");
    if (run < 6)
        add_spokes(stage, white, spoke_widths[run / 3]);
    else
        ag_node_rotate(add_checks(stage, 40, 24, 4, false), 10, 0, 0, 1);
    double errors[2] = {0};
    for (int left = 20; left >= 0; left--) {
        float way = (float)left * pixels_a_frame[run % 3] * 8 / HEIGHT;
        slide_camera(stage, way, 0.3f * way);
        AgImage image = run_frames(&stage->picture, 1);
        if (left >= 6)
            continue;
        AgImage exact = reference_of(stage->picture, &view),
                other = rival(stage->picture, "fxaa", 1);
        errors[0] += rms_error(&image, &exact) / 6;
        errors[1] += rms_error(&other, &exact) / 6;
    }
    ck_assert_double_le(errors[0], errors[1]);
}

static AgStatus draw_stage(AgRenderer *given, const AgView *at, const AgRenderTarget *target,
                           void *user) {
    const Stage *stage = user;
    return ag_render_view(given, &stage->scene, &stage->camera, at, target);
}

/* How much of a pure blue shows in the columns up to `end`, where nothing else has any. */
static int bluest(const AgImage *image, int end) {
    int most = 0;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < end; x++)
            most = ag_max(most, bytes_at(image, x, y)[2]);
    return most;
}

/* A callback's nodes have no velocity, so there only depth and colour show what has moved. */
TEST_EACH(a_moving_object_leaves_no_ghost, 8) {
    Stage *stage = start(run & 4 ? "taa scale=0.5" : "taa");
    stage->scene.background = ag_hex(0x402000);
    add_spokes(stage, (AgColor){1, 0.8f, 0, 1}, spoke_widths[0]);
    AgNode *card = add_square(stage, 0x0000ff, 1.2f, 2);
    stage->picture.draw = run & 1 ? draw_stage : NULL;
    stage->picture.user = stage;
    /* The edge's own softness, in pixels. */
    int rim = (run & 1 ? 2 : 1) * (run & 4 ? 3 : 1);
    card->position[0] = -1.013f;
    run_frames(&stage->picture, 16);
    for (int frame = 0; frame < 16; frame++) {
        card->position[0] += run & 2 ? 0.13f : 0.017f;
        AgImage image = run_frames(&stage->picture, 1);
        double edge = WIDTH / 2.0 + (card->position[0] - 0.6) * HEIGHT / 4;
        ck_assert_int_le(bluest(&image, (int)edge - rim), 2);
    }
}

TEST_EACH(a_cut_shows_nothing_of_the_shot_before, 3) {
    Stage *stage = start("taa");
    stage->scene.background = ag_hex(0x402000);
    AgNode *wheel = add_spokes(stage, (AgColor){0, 0, 1, 1}, spoke_widths[run == 2]);
    AgNode *card = add_square(stage, 0x0000ff, 1.2f, 2);
    run_frames(&stage->picture, 24);
    if (run == 0)
        slide_camera(stage, 30, 0);
    else
        wheel->visible = card->visible = false;
    /* With the camera unmoved, what is thinner than a pixel may only have been missed. */
    AgImage image = run_frames(&stage->picture, run == 2 ? 8 : 1);
    ck_assert_int_le(bluest(&image, WIDTH), 2);
}

TEST(a_change_of_light_shows_at_once) {
    Stage *stage = start("taa");
    add_spokes(stage, white, spoke_widths[0]);
    run_frames(&stage->picture, 24);
    stage->materials[0] = ag_unlit_material((AgColor){1, 0, 0, 1});
    stage->scene.background = ag_hex(0x004000);
    AgImage image = run_frames(&stage->picture, 1);
    ck_assert_int_le(bluest(&image, WIDTH), 2);
}

TEST(nothing_compiles_when_the_camera_starts_or_stops) {
    Stage *stage = start("taa");
    add_spokes(stage, white, spoke_widths[0]);
    run_frames(&stage->picture, 1);
    uint64_t compiled = ag_renderer_stats(renderer).programs_compiled;
    slide_camera(stage, 0.1f, 0);
    run_frames(&stage->picture, 3);
    ck_assert_uint_eq(ag_renderer_stats(renderer).programs_compiled, compiled);
}

TEST(a_new_size_or_a_pause_starts_afresh) {
    Stage *stage = start("taa");
    add_spokes(stage, white, spoke_widths[0]);
    for (int resizes = 0; resizes < 2; resizes++) {
        run_frames(&stage->picture, 8);
        view.width += 9 * resizes;
        effect.enabled = resizes;
        run_frames(&stage->picture, !resizes);
        effect.enabled = true;
        AgImage image = run_frames(&stage->picture, 1);
        ag_chain_state_reset(renderer, NULL);
        AgImage fresh = render_bytes(&stage->picture, &view);
        ASSERT_NEAR(worst_difference(&image, &fresh), 0, 0);
    }
}

TEST(a_highlight_keeps_its_light_and_neither_spreads_nor_rings) {
    Stage *stage = start("taa");
    add_square(stage, 0, 3, 4);
    stage->materials[0] = ag_unlit_material((AgColor){900, 300, 20, 1});
    ag_node_rotate(&stage->nodes[0], 20, 0, 0, 1);
    for (int left = 24; left > 0; left--) {
        slide_camera(stage, 0.03f * (float)left, 0);
        run_frames(&stage->picture, 1);
    }
    AgImage image = render_floats(&stage->picture, &view);
    AgImage exact = reference_of(stage->picture, &view);
    const float ground = (float)to_linear(0x30 / 255.0);
    ASSERT_NEAR(*floats_at(&image, WIDTH / 2, HEIGHT / 2), 900, 9);
    for (int y = 1; y < HEIGHT - 1; y++) {
        for (int x = 2; x < WIDTH - 2; x++) {
            int around = 0;
            for (int i = 0; i < 9; i++)
                around = ag_max(around, *bytes_at(&exact, x + i % 3 - 1, y + i / 3 - 1));
            ck_assert(*floats_at(&image, x, y) > 0.99f * ground);
            ck_assert(around > 0x30 || *floats_at(&image, x, y) < 1.01f * ground);
        }
    }
}

TEST_EACH(a_still_export_is_converged_whole_or_in_tiles, 2) {
    Stage *stage = start(run ? "taa scale=0.5" : "taa");
    add_spokes(stage, white, spoke_widths[run]);
    /* The window was elsewhere a frame ago, and the export starts from its state. */
    slide_camera(stage, 0.3f, 0);
    run_frames(&stage->picture, 2 * run);
    slide_camera(stage, 0, 0);
    AgImage images[2];
    for (int tiled = 0; tiled < 2; tiled++) {
        AgExport job = ag_export_to("still.png", WIDTH, HEIGHT);
        job.view.frame = view.frame + 1;
        job.tile = 48 * tiled;
        RENDERS(ag_export(renderer, &stage->picture, &job));
        images[tiled] = open_image("still.png");
        assert_beats(&images[tiled], rival(stage->picture, NULL, 4), &stage->picture);
    }
    /* A tile clips the spokes, and each new corner snaps by up to half a step. */
    ASSERT_NEAR(rms_error(&images[0], &images[1]), 0, 256 * subpixel_step() / 2);
}

TEST(a_sequence_builds_on_its_frames_and_a_new_scale_keeps_them) {
    Stage *stage = start("taa");
    stage->picture.samples = 4;
    add_spokes(stage, white, spoke_widths[0]);
    AgExport job = ag_export_to("%02d.png", WIDTH, HEIGHT);
    AgFrames frames = ag_frames(23, 24, 60);
    RENDERS(ag_export_frames(renderer, &stage->picture, &job, &frames));
    AgImage image = open_image("23.png");
    assert_beats(&image, rival(stage->picture, NULL, 4), &stage->picture);

    run_frames(&stage->picture, 24);
    ASSERT_OK(ag_effect_parse(&effect, "scale", "0.7", &error));
    image = run_frames(&stage->picture, 1);
    assert_beats(&image, rival(stage->picture, NULL, 4), &stage->picture);
}

/* The host draws into a target of its own, with the jitter that it is told. */
TEST_EACH(a_host_gives_what_it_has, 3) {
    Stage *stage = start(run == 2 ? "taa scale=0.5" : "taa");
    add_spokes(stage, white, spoke_widths[0]);
    view.width = 130;
    AgView drawn = run == 2 ? ag_view(view.width / 2, HEIGHT / 2) : view;
    AgRenderTarget world = ag_render_target(drawn.width, drawn.height);
    world.depth = AG_DEPTH_TEXTURE;
    AgPicture picture = ag_image_picture(ag_target_color(&world));
    picture.chain = stage->picture.chain;
    if (run == 1) {
        picture.velocity = ag_texture_from_image(flat_image(3, 3, 0, 0, 0, 1));
    } else {
        picture.depth = ag_target_depth(&world);
        picture.camera = &stage->camera;
    }
    AgImage image;
    for (; view.frame < SETTLING; view.frame++) {
        ag_view_jitter(&view);
        memcpy(drawn.jitter, view.jitter, sizeof view.jitter);
        RENDERS(ag_render_view(renderer, &stage->scene, &stage->camera, &drawn, &world));
        image = render_tiles(&picture, &view, view.frame % 8 == 7 ? 70 : 200);
    }
    view = ag_view(view.width, HEIGHT);
    assert_beats(&image, rival(stage->picture, NULL, run == 2 ? 1 : 4), &stage->picture);
}

TEST(a_broken_pixel_lasts_one_frame_and_transparency_is_kept) {
    start("taa");
    AgImage source = flat_image(WIDTH, HEIGHT, 0.1f, 0.2f, 0.3f, 0.5f);
    AgImage broken = flat_image(WIDTH, HEIGHT, 0.1f, 0.2f, 0.3f, 0.5f);
    *floats_at(&broken, 20, 20) = NAN;
    *floats_at(&broken, 41, 33) = INFINITY;
    AgPicture picture = picture_of(broken, &effect, 1);
    AgRenderTarget target = ag_render_target(WIDTH, HEIGHT);
    REFUSES(ag_render_picture(renderer, &picture, &view, &target), AG_ERROR_INVALID,
            "it needs velocity");
    picture.velocity = ag_texture_from_image(flat_image(1, 1, 0.003f, 0, 0, 1));
    run_frames(&picture, 3);
    AgImage image = render_floats(&picture, &view);
    ck_assert(ag_all_finite(image.pixels, WIDTH * HEIGHT * 4));
    picture.image = ag_texture_from_image(source);
    view.frame++;
    image = render_floats(&picture, &view);
    ASSERT_NEAR(worst_difference(&image, &source), 0, 3e-4);
}
