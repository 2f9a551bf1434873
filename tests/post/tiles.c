#include "support/post.h"

#include <afterglow/plan.h>

typedef struct Light {
    int x, y;
    int64_t pixels_drawn;
} Light;

/* One very bright pixel on a dim gradient. */
static AgStatus draw_light(AgRenderer *given, const AgView *view, const AgRenderTarget *target,
                           void *user) {
    static const AgShader shader = AG_SHADER(
        "uniform vec4 ag_tile; uniform vec2 light; out vec4 result;"
        "void main() { vec2 at = floor(gl_FragCoord.xy) + ag_tile.xy;"
        "result = vec4(at == light ? vec3(3000.0) : vec3(fract(at / 977.0) * 0.2, 0.0), 1.0); }");
    Light *light = user;
    light->pixels_drawn += (int64_t)target->width * target->height;
    AgMaterial material = ag_material(shader);
    ag_material_set(&material, "light", ag_vec2((float)light->x, (float)light->y));
    return ag_render_pass(given, &material, view, target);
}

static void assert_tiles_match(const AgPicture *picture, const AgView *view, int side) {
    AgImage whole = render_bytes(picture, view);
    AgImage tiled = render_tiles(picture, view, side);
    ASSERT_NEAR(worst_difference(&tiled, &whole), 0, 1);
    tiled = render_frame(picture, view, (AgTiles){.format = AG_FORMAT_RGBA8, .side = side});
    ASSERT_NEAR(worst_difference(&tiled, &whole), 0, 1);
}

TEST(a_light_on_a_tiles_corner_glows_at_every_sigma) {
    open_renderer();
    Light light = {128, 201 - 64};
    AgEffect blur = ag_effect("blur");
    AgPicture picture = ag_drawn_picture(draw_light, &light);
    picture.chain = ag_chain(&blur, 1);
    AgView view = ag_view(333, 201);
    const float sigmas[] = {1, 3, 5, 20, 70};
    for (int i = 0; i < AG_COUNT(sigmas); i++) {
        ASSERT_OK(ag_effect_set(&blur, "sigma", ag_float(sigmas[i]), &error));
        assert_tiles_match(&picture, &view, 64);
        light.pixels_drawn = 0;
        render_frame(&picture, &view, (AgTiles){.format = AG_FORMAT_RGBA8, .side = 64});
        ck_assert_int_lt(light.pixels_drawn, (int64_t)333 * 201 * 2);
    }
}

TEST(a_programs_own_tiles_show_the_source_as_it_is_now_in_any_order) {
    open_renderer();
    Light light = {20, 20};
    AgEffect blur = effect_of("blur sigma=30");
    AgPicture picture = ag_drawn_picture(draw_light, &light);
    picture.chain = ag_chain(&blur, 1);
    AgView view = ag_view(150, 99);
    view.tile = (AgRect){0, 0, 64, 64};
    render_floats(&picture, &view);
    light.x = 120;
    view.tile.x = 64;
    AgImage tile = render_floats(&picture, &view);
    AgImage whole = render_floats(&picture, &(AgView){150, 99, .pixel_ratio = 1});
    whole = ag_image_crop(&whole, view.tile);
    ASSERT_NEAR(worst_difference(&tile, &whole), 0, 1e-4);
}

static uint64_t most_bytes;

static bool note_memory(const AgView *view, double done, void *user) {
    (void)view, (void)done, (void)user;
    uint64_t bytes = ag_renderer_stats(renderer).bytes;
    most_bytes = bytes > most_bytes ? bytes : most_bytes;
    return true;
}

TEST(a_long_chain_of_wide_effects_takes_linear_work_and_less_memory_in_tiles) {
    AgEffect blooms[12];
    for (int i = 0; i < AG_COUNT(blooms); i++)
        blooms[i] = effect_of("bloom threshold=0.1 radius=30%");
    Light light = {500, 300};
    AgPicture picture = ag_drawn_picture(draw_light, &light);
    picture.chain = ag_chain(blooms, AG_COUNT(blooms));
    open_renderer();
    AgView view = ag_view(1100, 600);
    AgImage images[2];
    uint64_t bytes[2];
    for (int tiled = 0; tiled < 2; tiled++) {
        RENDERS(ag_chain_state_create(renderer, &view.state));
        most_bytes = 0;
        light.pixels_drawn = 0;
        images[tiled] = render_frame(
            &picture, &view,
            (AgTiles){.format = AG_FORMAT_RGBA8, .side = 256 * tiled, .progress = note_memory});
        bytes[tiled] = most_bytes;
        ag_chain_state_destroy(renderer, view.state);
    }
    ASSERT_NEAR(worst_difference(&images[0], &images[1]), 0, 1);
    ck_assert_int_lt(light.pixels_drawn, (int64_t)1100 * 600 * 5);
    ck_assert_uint_lt(bytes[1], bytes[0]);
}

static AgLayer plan_far_gather(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    (void)effect;
    static const AgShader shader =
        AG_SHADER("vec4 effect(vec2 uv) { return source_at(ag_pixel + 8); }");
    return ag_plan_step(plan, (AgStep){.kind = AG_KIND_GATHER, .shader = &shader, .input = input});
}

TEST(a_gather_step_with_no_reach_may_read_anywhere) {
    open_renderer();
    static const AgEffectType shift = {"shift", .plan = plan_far_gather};
    const AgEffect effects[] = {effect_of("exposure"), ag_custom_effect(&shift)};
    AgPicture picture = picture_of(noise_image(101, 67, AG_FORMAT_SRGBA8, 1, true), effects, 2);
    AgView view = ag_view(101, 67);
    assert_tiles_match(&picture, &view, 32);
}

static AgStatus refuse_tile(AgRenderer *given, const AgTile *tile, void *user) {
    (void)user;
    return tile->place.x ? ag_fail(given, AG_ERROR_FILE, "no room for %d", tile->place.x) : AG_OK;
}

TEST(a_tile_that_is_refused_ends_the_frame_and_wrong_options_start_none) {
    open_renderer();
    AgPicture picture = picture_of(flat_image(3, 3, 1, 1, 1, 1), NULL, 0);
    AgView view = ag_view(40, 10);
    AgTiles tiles = {refuse_tile, AG_FORMAT_RGBA8, .side = 10};
    REFUSES(ag_render_tiles(renderer, &picture, &view, &tiles), AG_ERROR_FILE, "no room for 10");
    tiles.content = AG_CONTENT_IDS;
    REFUSES(ag_render_tiles(renderer, &picture, &view, &tiles), AG_ERROR_INVALID, "tiles of ids");
    tiles.content = AG_CONTENT_DEPTH;
    REFUSES(ag_render_tiles(renderer, &picture, &view, &tiles), AG_ERROR_INVALID, "needs depth");
    view.width = 0;
    REFUSES(ag_render_tiles(renderer, &picture, &view, &tiles), AG_ERROR_INVALID, "is empty");
}

TEST(history_is_carried_through_tiled_frames) {
    open_renderer();
    Light light = {60, 40};
    AgEffect feedback = effect_of("feedback blur=20 zoom=3 rotation=200");
    AgPicture picture = ag_drawn_picture(draw_light, &light);
    picture.chain = ag_chain(&feedback, 1);
    AgImage last[2];
    for (int tiled = 0; tiled < 2; tiled++) {
        ag_chain_state_reset(renderer, NULL);
        for (AgView view = ag_view(150, 99); view.frame < 4; ag_view_advance(&view, 0.1)) {
            light.x = 60 + 9 * (int)view.frame;
            last[tiled] = render_tiles(&picture, &view, tiled ? 64 : 150);
        }
    }
    ASSERT_NEAR(worst_difference(&last[0], &last[1]), 0, 1);
}

TEST(an_effect_that_reads_anywhere_is_held_whole_or_refused_by_name) {
    open_renderer();
    static const AgShader shader = AG_SHADER("vec2 warp(vec2 uv) { return 1.0 - uv.yx; }");
    static const AgEffectType mirror = {"mirror", .kind = AG_KIND_WARP, .shader = &shader};
    Light light = {60, 40};
    const AgEffect effects[] = {ag_custom_effect(&mirror), effect_of("blur sigma=2"),
                                ag_custom_effect(&mirror)};
    AgPicture picture = ag_drawn_picture(draw_light, &light);
    picture.chain = ag_chain(effects, 3);
    AgView view = ag_view(150, 99);
    assert_tiles_match(&picture, &view, 64);

    AgView poster = ag_view(40000, 40000);
    poster.tile = (AgRect){0, 0, 8, 8};
    AgRenderTarget tile = ag_render_target(8, 8);
    REFUSES(ag_render_picture(renderer, &picture, &poster, &tile), AG_ERROR_LIMIT,
            "\"mirror\" cannot be drawn in tiles");
}

TEST(a_scaled_image_tiles) {
    open_renderer();
    AgPicture picture = picture_of(noise_image(231, 57, AG_FORMAT_SRGBA8, 1, true), NULL, 0);
    AgView view = ag_view(150, 99);
    assert_tiles_match(&picture, &view, 64);
    picture.fit = AG_FIT_CONTAIN;
    assert_tiles_match(&picture, &view, 37);
    picture.image = ag_texture_from_image(noise_image(64, 48, AG_FORMAT_SRGBA8, 1, true));
    view = ag_view(321, 201);
    assert_tiles_match(&picture, &view, 100);
}
