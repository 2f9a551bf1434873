/* What a user's effect can ask of the source: normals, ids, velocity, matrices and jitter. */
#include "support/stage.h"

#include <afterglow/plan.h>

enum { WIDTH = 81, HEIGHT = 60 };

static const AgShader normals_shader =
    AG_SHADER("vec4 effect(vec4 c, vec2 uv) { return normals(uv); }");
static const AgShader ids_shader = AG_SHADER("vec4 effect(vec4 c, vec2 uv) { return ids(uv); }");
static const AgShader velocity_shader =
    AG_SHADER("vec4 effect(vec4 c, vec2 uv) { return velocity(uv); }");
static const AgEffectType shows_normals = {"n", .shader = &normals_shader, .uses_normals = true};
static const AgEffectType shows_ids = {"i", .shader = &ids_shader, .uses_ids = true};
static const AgEffectType shows_velocity = {"v", .shader = &velocity_shader, .uses_velocity = true};

static AgStatus draw_stage(AgRenderer *given, const AgView *view, const AgRenderTarget *target,
                           void *user) {
    const Stage *stage = user;
    return ag_render_view(given, &stage->scene, &stage->camera, view, target);
}

static void assert_texel(const AgImage *image, int x, int y, const double expected[3],
                         double tolerance) {
    for (int c = 0; c < 3; c++)
        ASSERT_NEAR(floats_at(image, x, y)[c], expected[c], tolerance);
}

TEST_EACH(a_scene_draws_normals_and_a_callbacks_are_derived, 4) {
    open_renderer();
    AgEffect effect = ag_custom_effect(&shows_normals);
    Stage *stage = new_stage(&effect, 1);
    ag_node_rotate(add_square(stage, 0, 3, 4), 30, 0, 1, 0);
    stage->picture.draw = run % 2 ? draw_stage : NULL;
    stage->picture.user = stage;
    stage->picture.samples = run < 2 ? 1 : 4;
    AgView view = ag_view(WIDTH, HEIGHT);
    AgImage normals =
        render_frame(&stage->picture, &view, (AgTiles){.format = AG_FORMAT_RGBA32F, .side = 16});
    int covered = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        double coverage = floats_at(&normals, i % WIDTH, i / WIDTH)[3];
        covered += coverage == 1;
        /* Depth cannot tell the slope of a corner that is one pixel wide. */
        const float *alpha = floats_at(&normals, i % WIDTH, i / WIDTH) + 3;
        if (run % 2 && coverage > 0 && alpha[-4] == 0 && alpha[4] == 0)
            continue;
        assert_texel(&normals, i % WIDTH, i / WIDTH,
                     (double[]){0.5 * coverage, 0, sqrt(0.75) * coverage}, 0.005);
    }
    ck_assert_int_gt(covered, 350);
    ck_assert_int_lt(covered, 500);
}

TEST(ids_reach_effects_and_exports_exactly) {
    open_renderer();
    AgEffect effect = ag_custom_effect(&shows_ids);
    Stage *stage = new_stage(&effect, 1);
    add_square(stage, 0, 3, 4)->id = 0xfedcba99;
    stage->picture.samples = 4;
    AgView view = ag_view(WIDTH, HEIGHT);
    AgImage seen = render_floats(&stage->picture, &view);
    /* GLSL may round an integer to either of the floats beside it. */
    ASSERT_NEAR(*floats_at(&seen, 40, 30), 0xfedcba99, 255);
    assert_texel(&seen, 40, 30, (double[]){*floats_at(&seen, 40, 30), 0xba99, 0xfedc}, 0);
    assert_texel(&seen, 3, 3, (double[]){0, 0, 0}, 0);
    AgImage ids =
        render_frame(&stage->picture, &view,
                     (AgTiles){.format = AG_FORMAT_ID, .content = AG_CONTENT_IDS, .side = 32});
    ck_assert_uint_eq(((uint32_t *)ag_image_row(&ids, 30))[40], 0xfedcba99);
    ck_assert_uint_eq(((uint32_t *)ag_image_row(&ids, 3))[3], 0);
}

/* With a vertical angle of 90 degrees, the view is twice as high as it is far. */
TEST_EACH(velocity_follows_the_camera_and_the_nodes, 3) {
    open_renderer();
    AgEffect effect = ag_custom_effect(&shows_velocity);
    Stage *stage = new_stage(&effect, 1);
    AgNode *card = add_square(stage, 0, 2, 4), *wall = add_square(stage, 0, 14, 10);
    card->id = 1;
    wall->id = 2;
    stage->picture.draw = run == 2 ? draw_stage : NULL;
    stage->picture.user = stage;
    stage->picture.samples = run == 1 ? 4 : 1;
    AgView view = ag_view(WIDTH, HEIGHT);
    AgImage first = render_floats(&stage->picture, &view);
    assert_texel(&first, 40, 30, (double[]){0, 0, 0}, 1e-6);

    ag_view_advance(&view, 0.1);
    stage->camera.position[0] = stage->camera.look_at[0] = 0.2f;
    card->position[1] = 0.3f;
    AgNode swapped = *card; /* ids, not places, say which is which */
    *card = *wall;
    *wall = swapped;
    double across = (double)HEIGHT / WIDTH;
    for (int side = 0; side <= 32; side += 32) {
        AgImage moved = render_frame(&stage->picture, &view,
                                     (AgTiles){.format = AG_FORMAT_RGBA32F, .side = side});
        /* A callback's nodes are unknown, so only the camera moves them. */
        assert_texel(&moved, 40, 30, (double[]){-0.2 / 8 * across, run == 2 ? 0 : 0.3 / 8, 0},
                     1e-4);
        assert_texel(&moved, 55, 45, (double[]){-0.2 / 20 * across, 0, 0}, 1e-4);
        assert_texel(&moved, 1, 1, (double[]){0, 0, 0}, 1e-4);
    }
    bool keeps;
    RENDERS(ag_picture_keeps_history(renderer, &stage->picture, &view, &keeps));
    ck_assert(keeps);
}

TEST(an_images_own_layers_cover_it_at_any_size) {
    open_renderer();
    AgImage normals = flat_image(2, 1, 0, 0.6f, 0.8f, 1), ids = new_image(1, 2, AG_FORMAT_ID);
    *floats_at(&normals, 1, 0) = -1;
    ((uint32_t *)ids.pixels)[1] = 9;
    const AgEffectType *types[] = {&shows_normals, &shows_ids, &shows_velocity};
    /* The middle half of the image's width is shown, so velocity across it doubles. */
    const double expected[][3] = {{-1, 0.6, 0.8}, {9, 9, 0}, {0.5, -0.125, 0}};
    for (int i = 0; i < AG_COUNT(types); i++) {
        AgEffect effect = ag_custom_effect(types[i]);
        AgPicture picture = picture_of(flat_image(20, 10, 0, 0, 0, 1), &effect, 1);
        AgView view = ag_view(14, 14);
        AgRenderTarget target = ag_render_target(14, 14);
        REFUSES(ag_render_picture(renderer, &picture, &view, &target), AG_ERROR_INVALID,
                ((const char *[]){"it needs normals", "it needs ids", "it needs velocity"})[i]);
        picture.normals = ag_texture_from_image(normals);
        picture.ids = ag_texture_from_image(ids);
        picture.velocity = ag_texture_from_image(flat_image(5, 5, 0.25f, -0.125f, 0, 1));
        AgImage result = render_floats(&picture, &view);
        assert_texel(&result, 7, 7, expected[i], 1e-6);
        ck_assert(i == 2 || *floats_at(&result, 6, 6) == 0);
    }
}

static AgStatus draw_own_layers(AgRenderer *given, const AgView *view, const AgRenderTarget *target,
                                void *user) {
    (void)user;
    static const AgShader shader =
        AG_SHADER("out vec4 color; out vec4 normal; out vec4 velocity;"
                  "void main() { color = vec4(1.0); normal = vec4(0.0, 1.0, 0.0, 1.0); velocity = "
                  "vec4(0.5, 0.25, 0.0, 1.0); }");
    AgMaterial material = ag_material(shader);
    AG_TRY(ag_clear(given, (AgColor){0}, target));
    return ag_render_pass(given, &material, view, target);
}

TEST(a_callback_may_draw_normals_and_velocity_itself) {
    open_renderer();
    AgCamera camera = ag_perspective_camera(45, 1, 10);
    AgPicture picture = ag_drawn_picture(draw_own_layers, NULL);
    picture.camera = &camera;
    picture.draws_normals = picture.draws_velocity = true;
    AgView view = ag_view(9, 5);
    AgImage normals = render_frame(
        &picture, &view, (AgTiles){.format = AG_FORMAT_RGBA32F, .content = AG_CONTENT_NORMALS});
    AgImage velocity = render_frame(
        &picture, &view, (AgTiles){.format = AG_FORMAT_RGBA32F, .content = AG_CONTENT_VELOCITY});
    assert_texel(&normals, 2, 3, (double[]){0, 1, 0}, 0);
    assert_texel(&velocity, 2, 3, (double[]){0.5, 0.25, 0}, 0);
}

TEST(matrices_are_this_frames_and_the_last_ones_and_a_clone_keeps_both) {
    open_renderer();
    static const AgShader shader = AG_SHADER(
        "vec4 effect(vec4 c, vec2 uv) { return vec4(view_matrix[3].x, previous_view_matrix[3].x,"
        "projection_matrix[1].y, previous_projection_matrix[1].y); }");
    static const AgEffectType type = {"m", .shader = &shader, .uses_matrices = true};
    AgEffect effect = ag_custom_effect(&type);
    Stage *stage = new_stage(&effect, 1);
    AgView view = ag_view(3, 2);
    for (int frame = 1; frame <= 3; frame++) {
        view.frame = frame;
        stage->camera.position[0] = stage->camera.look_at[0] = (float)frame;
        stage->camera.fov = frame == 3 ? 60 : 90;
        render_floats(&stage->picture, &view);
    }
    RENDERS(ag_chain_state_clone(renderer, NULL, &view.state));
    AgImage seen = render_floats(&stage->picture, &view);
    assert_texel(&seen, 1, 1, (double[]){-3, -2, sqrt(3)}, 1e-5);
    ASSERT_NEAR(floats_at(&seen, 1, 1)[3], 1, 1e-5);
    ag_chain_state_reset(renderer, view.state);
    seen = render_floats(&stage->picture, &view);
    assert_texel(&seen, 1, 1, (double[]){-3, -3, sqrt(3)}, 1e-5);
    ag_chain_state_destroy(renderer, view.state);
}

static float jitter[2];

static AgLayer plan_jittered(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    (void)effect;
    ag_plan_jitter(plan, jitter);
    return input;
}

TEST(jitter_shifts_the_scene_by_what_the_effect_is_told_and_covers_a_pixel_evenly) {
    open_renderer();
    static const AgEffectType type = {"j", .plan = plan_jittered};
    AgEffect effect = ag_custom_effect(&type);
    Stage *stage = new_stage(&effect, 1);
    /* Its right edge is 0.3 of the way across column 15. */
    add_square(stage, 0xffffff, 2 * 5.3f * 0.4f, 4);
    double mean = 0;
    for (AgView view = ag_view(20, 20); view.frame < 72; view.frame++) {
        AgImage image = render_floats(&stage->picture, &view);
        if (fabs(jitter[0] - 0.2) > fmax(0.01, subpixel_step() / 2))
            ASSERT_NEAR(*floats_at(&image, 15, 10), jitter[0] > 0.2, 0);
        mean += *floats_at(&image, 15, 10) / 72.0;
    }
    /* An edge that snaps onto the pixel's centre does not cover it. */
    ASSERT_NEAR(mean, 0.3 - subpixel_step() / 2, 0.03);
}

static float half(const AgEffect *effect) {
    (void)effect;
    return 0.5f;
}

TEST_EACH(what_precedes_a_change_of_size_runs_small, 2) {
    open_renderer();
    static const AgShader marks =
        AG_SHADER("vec4 effect(vec4 c, vec2 uv) { return vec4(ag_size, length_given, c.a); }");
    static const AgShader enlarges =
        AG_SHADER("vec4 effect(vec2 uv) { return vec4(source(uv).rgb, ag_size.x); }");
    static const AgParam params[] = {{"length_given", AG_TYPE_LENGTH, "8"}, {0}};
    static const AgEffectType mark = {"mark", .params = params, .shader = &marks};
    static const AgEffectType enlarge = {"enlarge", .kind = AG_KIND_GATHER, .shader = &enlarges,
                                         .reach.pixels = 1, .input_scale = half};
    const AgEffect effects[] = {ag_custom_effect(&mark), ag_custom_effect(&enlarge),
                                ag_custom_effect(&enlarge)};
    AgPicture picture = run ? picture_of(flat_image(20, 15, 0, 0, 0, 1), effects, 2)
                            : new_stage(effects, 2)->picture;
    AgView view = ag_view(80, 60);
    AgImage result =
        render_frame(&picture, &view, (AgTiles){.format = AG_FORMAT_RGBA32F, .side = 32});
    assert_texel(&result, 70, 50, run ? (double[]){20, 15, 2} : (double[]){40, 30, 4}, 1e-4);
    ASSERT_NEAR(floats_at(&result, 70, 50)[3], 80, 0);
    picture.chain.count = 3;
    AgRenderTarget target = ag_render_target(80, 60);
    REFUSES(ag_render_picture(renderer, &picture, &view, &target), AG_ERROR_INVALID, "only once");
}

TEST_EACH(srgb_values_in_floats_keep_their_light_above_white, 2) {
    open_renderer();
    const double light[] = {4, 2, 0.5};
    AgRenderTarget game = ag_color_target(9, 7, run ? AG_FORMAT_RGBA16F : AG_FORMAT_RGBA32F);
    game.encoding = AG_ENCODING_SRGB;
    paint(&game, "result = vec4(1.055 * pow(vec3(4.0, 2.0, 0.5), vec3(1.0 / 2.4)) - 0.055, 1.0);");
    AgEffect blur = effect_of("blur sigma=1");
    AgPicture picture = ag_image_picture(ag_target_color(&game));
    picture.chain = ag_chain(&blur, 1);
    AgView view = ag_view(9, 7);
    AgImage linear = render_floats(&picture, &view);
    assert_texel(&linear, 4, 3, light, 0.01);

    AgRenderTarget out = ag_target_clone(&game);
    RENDERS(ag_render_picture(renderer, &picture, &view, &out));
    AgTexture stored = ag_target_color(&out);
    stored.encoding = AG_ENCODING_LINEAR;
    AgImage encoded = read_image(stored, 9, 7, AG_FORMAT_RGBA32F);
    assert_texel(&encoded, 4, 3, (double[]){to_srgb(4), to_srgb(2), to_srgb(0.5)}, 0.01);
}
