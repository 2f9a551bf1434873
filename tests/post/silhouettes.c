/* Depth effects where a pixel holds two surfaces: on multisampled and on resampled edges. */
#include "support/stage.h"

enum { WIDTH = 91, HEIGHT = 67 };

static const char lost_in_fog[] = "fog color=#c8c8c8 start=10 density=5";

/* A card in the fog's colour, before a black wall that the fog hides. */
static Stage *card_before_wall(const AgEffect *effects, int count) {
    Stage *stage = new_stage(effects, count);
    ag_node_rotate(add_square(stage, 0xc8c8c8, 3, 3), 17, 0, 0, 1);
    add_square(stage, 0, 400, 50);
    stage->picture.samples = 4;
    return stage;
}

static void assert_all_fog(const AgImage *image) {
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            ASSERT_NEAR(bytes_at(image, x, y)[1], 200, 1);
}

static AgStatus draw_stage(AgRenderer *given, const AgView *view, const AgRenderTarget *target,
                           void *user) {
    const Stage *stage = user;
    return ag_render_view(given, &stage->scene, &stage->camera, view, target);
}

TEST_EACH(fog_leaves_no_rim_on_a_multisampled_edge, 6) {
    open_renderer();
    static const char *const before[] = {"exposure stops=0", "ssao intensity=0",
                                         "bloom threshold=2"};
    const AgEffect effects[] = {effect_of(before[run % 3]), effect_of(lost_in_fog),
                                effect_of("blur sigma=0")};
    Stage *stage = card_before_wall(effects, 3);
    stage->picture.chain.fuse = run < 3;
    stage->picture.hdr_resolve = run == 0;
    stage->picture.draw = run == 1 ? draw_stage : NULL;
    stage->picture.user = stage;
    AgView view = ag_view(WIDTH, HEIGHT);
    AgImage whole = render_bytes(&stage->picture, &view),
            tiled = render_tiles(&stage->picture, &view, 40);
    assert_all_fog(&whole);
    assert_all_fog(&tiled);
}

/* OpenGL ES 3.0 cannot read the samples of a target that the caller drew. */
TEST(nor_on_a_callers_own_multisampled_target) {
    open_renderer();
    AgEffect fog = effect_of(lost_in_fog);
    Stage *stage = card_before_wall(NULL, 0);
    AgRenderTarget target = ag_color_target(WIDTH, HEIGHT, AG_FORMAT_RGBA16F);
    target.depth = AG_DEPTH_TEXTURE;
    target.samples = ag_renderer_driver(renderer)->gles ? 1 : 4;
    RENDERS(ag_render(renderer, &stage->scene, &stage->camera, &target));
    AgPicture picture = ag_image_picture(ag_target_color(&target));
    picture.depth = ag_target_depth(&target);
    picture.camera = &stage->camera;
    picture.chain = ag_chain(&fog, 1);
    const AgView views[] = {ag_view(WIDTH, HEIGHT), ag_view(200, 170), ag_view(40, 21)};
    for (int i = 0; i < AG_COUNT(views); i++) {
        AgImage image = render_bytes(&picture, &views[i]);
        assert_all_fog(&image);
    }
}

TEST(a_multisampled_scene_is_drawn_once_for_a_depth_effect) {
    open_renderer();
    AgEffect fog = effect_of(lost_in_fog);
    Stage *stage = card_before_wall(&fog, 1);
    AgView view = ag_view(WIDTH, HEIGHT);
    AgRenderTarget target = ag_render_target(WIDTH, HEIGHT);
    uint64_t draws = ag_renderer_stats(renderer).draws;
    RENDERS(ag_render_picture(renderer, &stage->picture, &view, &target));
    ck_assert_uint_eq(ag_renderer_stats(renderer).draws - draws, 2 + 1);
    ck_assert_int_eq(pass_count(), 2);
}

/* How far the light in each column of pixels strays from a straight edge's, which changes evenly.
 */
static double roughness(const AgImage *image) {
    double sums[30] = {0}, worst = 0;
    for (int x = 0; x < AG_COUNT(sums); x++)
        for (int y = 0; y < HEIGHT / 2; y++)
            sums[x] += *floats_at(image, 30 + x, y);
    for (int x = 1; x < AG_COUNT(sums); x++)
        worst = fmax(worst, fabs(sums[x] - sums[x - 1] - (sums[29] - sums[0]) / 29));
    return worst;
}

TEST(an_outline_is_as_smooth_as_the_scenes_edges) {
    open_renderer();
    AgEffect outline = effect_of("outline width=2 color=#000000");
    Stage *stage = new_stage(&outline, 1);
    ag_node_rotate(add_square(stage, 0xffffff, 4, 3), 7, 0, 0, 1);
    AgView view = ag_view(WIDTH, HEIGHT);
    AgImage stairs = render_floats(&stage->picture, &view);
    stage->picture.samples = 4;
    AgImage smooth = render_floats(&stage->picture, &view);
    ck_assert(roughness(&stairs) > 0.8);
    outline = effect_of("outline color=#00000000");
    AgImage plain = render_floats(&stage->picture, &view);
    ck_assert(roughness(&plain) < 0.4);
    ASSERT_NEAR(roughness(&smooth), 0, roughness(&plain) + 0.01);
    /* The line takes one pixel of the square's edge. */
    double taken = 0;
    for (int y = 0; y < HEIGHT / 2; y++)
        taken += *floats_at(&plain, 45, y) - *floats_at(&smooth, 45, y);
    ASSERT_NEAR(taken, 1, 0.26);
}

TEST_EACH(depth_of_field_on_an_image_focuses_on_its_centre, 2) {
    open_renderer();
    AgImage image = noise_image(WIDTH, HEIGHT, AG_FORMAT_SRGBA8, 1, true);
    AgImage depth = new_image(WIDTH, HEIGHT, AG_FORMAT_R32F);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        *floats_at(&depth, i % WIDTH, i / WIDTH) = i % WIDTH < 20 ? 5 : run ? INFINITY : 14;
    AgEffect effect = effect_of("depth-of-field aperture=6");
    AgPicture picture = picture_of(image, &effect, 1);
    picture.depth = ag_texture_from_image(depth);
    AgView view = ag_view(WIDTH, HEIGHT);
    AgImage result = render_tiles(&picture, &view, 32);
    AgRect sharp = {35, 0, WIDTH - 35, HEIGHT}, blurred = {0, 0, 15, HEIGHT};
    AgImage parts[] = {ag_image_crop(&result, sharp), ag_image_crop(&image, sharp),
                       ag_image_crop(&result, blurred), ag_image_crop(&image, blurred)};
    ASSERT_NEAR(worst_difference(&parts[0], &parts[1]), 0, 1);
    ck_assert(worst_difference(&parts[2], &parts[3]) > 100);
}
