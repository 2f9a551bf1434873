#include "support/post.h"

static AgEffect scale_by(float factor) {
    static const AgShader shader =
        AG_SHADER("vec4 effect(vec4 c, vec2 uv) { return vec4(c.rgb * factor + offset, c.a); }");
    static const AgParam params[] = {{"factor", AG_TYPE_FLOAT}, {"offset", AG_TYPE_FLOAT}, {0}};
    static const AgEffectType scale = {"scale", "", params, AG_KIND_POINT, &shader};
    AgEffect effect = ag_custom_effect(&scale);
    ASSERT_OK(ag_effect_set(&effect, "factor", ag_float(factor), &error));
    return effect;
}

TEST_EACH(every_code_passes_through_an_empty_chain_upright, 2) {
    open_renderer();
    AgImage image = noise_image(257, 9, AG_FORMAT_SRGBA8, 1, run);
    for (int code = 0; code < 256; code++)
        memcpy(bytes_at(&image, code, 0), (uint8_t[]){(uint8_t)code, 0, 255, 255}, 4);
    AgPicture picture = picture_of(image, NULL, 0);
    AgView view = ag_view(257, 9);
    AgImage result = render_bytes(&picture, &view);
    ASSERT_NEAR(worst_difference(&result, &image), 0, 0);
    ck_assert_int_eq(pass_count(), 1);
}

TEST(each_encoding_and_storage_shows_the_same_light) {
    open_renderer();
    AgPicture picture = picture_of(flat_image(3, 2, 0.5f, 0.18f, 0, 1), NULL, 0);
    AgRenderTarget target = ag_render_target(3, 2);
    RENDERS(ag_render_picture(renderer, &picture, NULL, &target));
    ASSERT_PIXEL(&target, 1, 1, 188, 118, 0, 255);
    for (AgEncoding encoding = AG_ENCODING_SRGB; encoding <= AG_ENCODING_DISPLAY; encoding++) {
        AgRenderTarget encoded = ag_color_target(3, 2, AG_FORMAT_RGBA8);
        encoded.encoding = encoding;
        RENDERS(ag_render_picture(renderer, &picture, NULL, &encoded));
        ASSERT_PIXEL(&encoded, 1, 1, 188, 118, 0, 255);
        AgEffect blur = effect_of("blur sigma=1");
        AgChain chain = ag_chain(&blur, 1);
        RENDERS(ag_render_chain(renderer, &chain, ag_target_color(&encoded), NULL, &target));
        ASSERT_PIXEL(&target, 2, 0, 188, 118, 0, 255);
    }
}

TEST_EACH(a_red_top_stays_on_top, 4) {
    open_renderer();
    AgImage image = flat_image(5, 9, 0, 0, 1, 1);
    for (int i = 0; i < 20; i++)
        memcpy(floats_at(&image, i % 5, i / 5), (float[]){1, 0, 0}, 3 * sizeof(float));
    const AgEffect effects[] = {effect_of("blur sigma=0.3"), ag_effect("feedback"), scale_by(1)};
    AgPicture picture = picture_of(image, effects, run);
    AgView view = ag_view(5, 9);
    AgImage result = render_bytes(&picture, &view);
    ck_assert_mem_eq(bytes_at(&result, 2, 0), ((uint8_t[]){255, 0, 0, 255}), 4);
    ck_assert_mem_eq(bytes_at(&result, 2, 8), ((uint8_t[]){0, 0, 255, 255}), 4);
}

TEST(point_effects_share_one_pass_and_keep_their_order) {
    open_renderer();
    AgEffect effects[40];
    double expected = 0.25;
    for (int i = 0; i < AG_COUNT(effects); i++) {
        effects[i] = scale_by(i % 2 ? 0.8f : 1.2f);
        expected = expected * (i % 2 ? 0.8 : 1.2) + 0.01;
        ASSERT_OK(ag_effect_set(&effects[i], "offset", ag_float(0.01f), &error));
    }
    AgPicture picture = picture_of(flat_image(3, 2, 0.25f, 0, 0, 1), effects, AG_COUNT(effects));
    AgView view = ag_view(3, 2);
    for (int fuse = 1; fuse >= 0; fuse--) {
        picture.chain.fuse = fuse;
        AgImage result = render_floats(&picture, &view);
        ASSERT_NEAR(*floats_at(&result, 1, 1), expected, 1e-5);
        ck_assert_int_eq(pass_count(), fuse ? 1 : 41);
    }
}

TEST(passes_split_at_the_sampler_limit) {
    open_renderer();
    static const AgShader shader =
        AG_SHADER("vec4 effect(vec4 c, vec2 uv) { return c + more(uv); }");
    static const AgParam params[] = {{"more", AG_TYPE_TEXTURE}, {0}};
    static const AgEffectType add = {"add", "", params, AG_KIND_POINT, &shader};
    static AgEffect effects[AG_MAX_EFFECTS];
    int limit = ag_renderer_driver(renderer)->max_samplers;
    AgImage one = flat_image(3, 2, 1, 0, 0, 0);
    for (int i = 0; i < limit; i++) {
        effects[i] = ag_custom_effect(&add);
        ASSERT_OK(
            ag_effect_set(&effects[i], "more", ag_sampler(ag_texture_from_image(one)), &error));
    }
    for (int count = limit - 1; count <= limit; count++) {
        AgPicture picture = picture_of(one, effects, count);
        AgView view = ag_view(3, 2);
        AgImage result = render_floats(&picture, &view);
        ASSERT_NEAR(*floats_at(&result, 0, 0), count + 1, 1e-4);
        ck_assert_int_eq(pass_count(), count < limit ? 1 : 2);
    }
}

TEST(the_passes_and_their_times_can_be_read) {
    open_renderer();
    const AgEffect effects[] = {scale_by(2), effect_of("blur sigma=8"), scale_by(3)};
    AgPicture picture = picture_of(flat_image(64, 40, 1, 1, 1, 1), effects, 3);
    picture.chain.timed = true;
    AgView view = ag_view(64, 40);
    render_bytes(&picture, &view);
    ag_finish(renderer);
    AgPassInfo passes[8];
    const char *const labels[] = {"scale", "blur reduce", "blur across", "blur down",
                                  "blur enlarge + scale + output"};
    ck_assert_int_eq(ag_chain_passes(renderer, NULL, passes, 8), AG_COUNT(labels));
    for (int i = 0; i < AG_COUNT(labels); i++) {
        ck_assert_str_eq(passes[i].label, labels[i]);
        ck_assert_int_eq(passes[i].width, i % 4 ? 64 / 4 + 2 : 64);
        ck_assert((passes[i].milliseconds >= 0) == ag_renderer_driver(renderer)->timer_queries);
    }
    /* Each pass compiled or built something, and so was drawn again for its time. */
    ck_assert_uint_ge(ag_renderer_stats(renderer).passes,
                      ag_renderer_driver(renderer)->timer_queries ? 9 : 5);
}

TEST(a_long_chain_holds_no_more_scratch_than_a_short_one) {
    open_renderer();
    AgEffect effects[20];
    for (int i = 0; i < 20; i++)
        effects[i] = i % 2 ? scale_by(1) : effect_of("blur sigma=1");
    AgPicture picture = picture_of(flat_image(33, 21, 1, 1, 1, 1), effects, 4);
    AgView view = ag_view(33, 21);
    render_bytes(&picture, &view);
    int textures = ag_renderer_stats(renderer).textures;
    picture.chain.count = 20;
    render_bytes(&picture, &view);
    ck_assert_int_eq(ag_renderer_stats(renderer).textures, textures);
}

TEST(toggling_compiles_nothing_the_second_time) {
    open_renderer();
    AgEffect effects[] = {scale_by(2), ag_effect("blur"), scale_by(3)};
    AgPicture picture = picture_of(flat_image(9, 5, 1, 1, 1, 1), effects, 3);
    AgView view = ag_view(9, 5);
    uint64_t compiled[6];
    for (int i = 0; i < 6; i++) {
        effects[1].enabled = i % 2;
        ASSERT_OK(ag_effect_set(&effects[0], "factor", ag_int(i), &error));
        AgImage result = render_floats(&picture, &view);
        ASSERT_NEAR(*floats_at(&result, 4, 2), 3 * i, 1e-4);
        compiled[i] = ag_renderer_stats(renderer).programs_compiled;
    }
    ck_assert_uint_eq(compiled[5], compiled[1]);
}

TEST(resizing_leaves_no_scratch_behind) {
    open_renderer();
    AgEffect effects[] = {effect_of("blur sigma=5"), effect_of("feedback blur=0")};
    AgPicture picture = picture_of(flat_image(40, 30, 1, 1, 1, 1), effects, 2);
    AgRenderTarget target = ag_render_target(40, 30);
    AgStats at_rest[2];
    for (int frame = 0; frame < 200; frame++) {
        bool rests = frame < 4 || frame >= 196;
        target.width = rests ? 40 : 20 + random_below(40);
        AgView view = ag_view(target.width, 30);
        view.frame = frame;
        RENDERS(ag_render_picture(renderer, &picture, &view, &target));
        if (rests)
            at_rest[frame > 4] = ag_renderer_stats(renderer);
    }
    ck_assert_int_eq(at_rest[1].textures, at_rest[0].textures);
    ck_assert_uint_eq(at_rest[1].bytes, at_rest[0].bytes);
}

TEST_EACH(the_check_names_the_first_pass_to_make_a_nan, 2) {
    open_renderer();
    static const AgShader shader =
        AG_SHADER("vec4 effect(vec4 c, vec2 uv) { return ag_pixel == ivec2(3, 1) ? c * "
                  "uintBitsToFloat(0x7fc00000u) : c; }");
    static const AgEffectType spoil = {"spoil", .shader = &shader};
    const AgEffect effects[] = {scale_by(2), ag_custom_effect(&spoil), scale_by(3)};
    AgImage image = flat_image(7, 5, 1, 1, 1, 1);
    *floats_at(&image, 6, 0) = run ? INFINITY : 1;
    AgPicture picture = picture_of(image, effects, 3);
    picture.chain.check_finite = true;
    AgRenderTarget target = ag_render_target(7, 5);
    REFUSES(ag_render_picture(renderer, &picture, NULL, &target), AG_ERROR_NOT_FINITE,
            run ? "\"source\" made a NaN or an infinity, first at (6, 0)"
                : "\"spoil\" made a NaN or an infinity, first at (3, 3)");
}

static AgStatus draw_inner_chain(AgRenderer *given, const AgView *view,
                                 const AgRenderTarget *target, void *picture) {
    return ag_render_picture(given, picture, view, target);
}

TEST(a_drawing_may_run_a_chain_of_its_own) {
    open_renderer();
    const AgEffect inner_effects[] = {effect_of("blur sigma=1"), scale_by(2)};
    const AgEffect outer_effects[] = {effect_of("blur sigma=5"), scale_by(3)};
    AgPicture inner = picture_of(flat_image(9, 7, 1, 0, 0, 1), inner_effects, 2);
    AgPicture outer = ag_drawn_picture(draw_inner_chain, &inner);
    outer.chain = ag_chain(outer_effects, 2);
    AgView view = ag_view(9, 7);
    AgImage result = render_floats(&outer, &view);
    ASSERT_NEAR(*floats_at(&result, 8, 6), 6, 1e-4);
}

TEST(bad_chains_are_refused_by_name) {
    open_renderer();
    AgEffect effect = ag_effect("blurr");
    AgPicture picture = picture_of(flat_image(3, 2, 0, 0, 0, 1), &effect, 1);
    AgRenderTarget target = ag_render_target(3, 2);
    REFUSES(ag_render_picture(renderer, &picture, NULL, &target), AG_ERROR_INVALID, "blur, ");
    effect = ag_effect("blur");
    effect.values[0] = ag_pixels(NAN);
    REFUSES(ag_render_picture(renderer, &picture, NULL, &target), AG_ERROR_NOT_FINITE, "\"sigma\"");
    effect.values[0] = ag_bool(true);
    REFUSES(ag_render_picture(renderer, &picture, NULL, &target), AG_ERROR_UNIFORM, "not a length");
    picture.chain.count = AG_MAX_EFFECTS + 1;
    REFUSES(ag_render_picture(renderer, &picture, NULL, &target), AG_ERROR_LIMIT, "limit of 256");
    picture.chain = ag_chain(NULL, 1);
    REFUSES(ag_render_picture(renderer, &picture, NULL, &target), AG_ERROR_INVALID, "NULL");
    picture = ag_scene_picture(&(AgScene){0}, NULL);
    REFUSES(ag_render_picture(renderer, &picture, NULL, &target), AG_ERROR_INVALID, "no camera");
    picture = ag_image_picture(ag_target_color(&target));
    REFUSES(ag_render_picture(renderer, &picture, NULL, &target), AG_ERROR_SELF_SAMPLING,
            "samples");
    REFUSES(ag_render_picture(renderer, &picture, NULL, &(AgRenderTarget){0}), AG_ERROR_INVALID,
            "no id");
}

TEST(filters_floats_by_hand_where_the_driver_cannot) {
    AgImage image = noise_image(37, 23, AG_FORMAT_RGBA32F, 4, false);
    AgEffect blur = effect_of("blur sigma=5");
    open_renderer();
    AgImage expected = apply(blur, image);
    open_gles_without("-GL_OES_texture_float_linear");
    AgImage actual = apply(blur, image);
    ASSERT_NEAR(worst_difference(&actual, &expected), 0, 0.01);
}

TEST(a_scene_that_does_not_clear_starts_from_nothing) {
    open_renderer();
    AgCamera camera = ag_perspective_camera(45, 0.1f, 10);
    AgScene scene = ag_scene(NULL, 0);
    scene.background = ag_hex(0xffffff);
    AgPicture picture = ag_scene_picture(&scene, &camera);
    AgView view = ag_view(5, 3);
    render_floats(&picture, &view);
    scene.clear = false;
    AgImage result = render_floats(&picture, &view);
    AgImage nothing = flat_image(5, 3, 0, 0, 0, 0);
    ASSERT_NEAR(worst_difference(&result, &nothing), 0, 0);
}

TEST(an_opaque_picture_keeps_the_colour_under_any_alpha) {
    open_renderer();
    AgEffect effect = scale_by(2);
    AgPicture picture = picture_of(flat_image(3, 2, 0.25f, 0.09f, 0, 0), &effect, 1);
    picture.opaque = true;
    AgView view = ag_view(3, 2);
    AgImage result = render_bytes(&picture, &view);
    ck_assert_mem_eq(bytes_at(&result, 2, 1), ((uint8_t[]){188, 118, 0, 255}), 4);
    ck_assert_int_eq(pass_count(), 1);
}
