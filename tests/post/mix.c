#include "support/formula.h"

static const char *const effects[] = {"exposure stops=1", "blur sigma=3", "bloom threshold=0.5",
                                      "lens-distortion",  "pixelate",     "tonemap"};

TEST_EACH(it_goes_from_the_input_to_the_result_in_linear_light, AG_COUNT(effects)) {
    open_renderer();
    AgImage input = noise_image(37, 23, AG_FORMAT_RGBA32F, 3, false);
    AgEffect effect = effect_of(effects[run]);
    AgImage whole = apply(effect, input);
    ASSERT_OK(ag_effect_parse(&effect, "mix", "0.3", &error));
    AgImage mixed = apply(effect, input);
    for (int y = 0; y < input.height; y++)
        for (int x = 0; x < input.width; x++)
            for (int c = 0; c < 4; c++)
                ASSERT_NEAR(floats_at(&mixed, x, y)[c],
                            0.7f * floats_at(&input, x, y)[c] + 0.3f * floats_at(&whole, x, y)[c],
                            1e-5);
    assert_tiles_agree(effect);
}

static int passes_for(const char *middle) {
    AgEffect chain[] = {effect_of("exposure stops=1"), effect_of(middle), effect_of("vignette")};
    AgPicture picture = picture_of(flat_image(37, 23, 0.2f, 0.3f, 0.4f, 1), chain, 3);
    render_bytes(&picture, &(AgView){37, 23, .pixel_ratio = 1});
    return pass_count();
}

TEST(a_point_effect_still_fuses_and_at_zero_any_effect_is_skipped) {
    open_renderer();
    ck_assert_int_eq(passes_for("grade mix=0.5"), 1);
    ck_assert_int_eq(passes_for("bloom mix=0"), 1);
    ck_assert_int_eq(passes_for("lut mix=0"), 1);
    ck_assert_int_eq(passes_for("bloom mix=0.5"), passes_for("bloom"));
}

TEST(history_is_kept_unmixed_and_counts_even_at_zero) {
    open_renderer();
    AgEffect effect = effect_of("feedback mix=0.5");
    AgPicture picture = picture_of(flat_image(5, 3, 1, 1, 1, 1), &effect, 1);
    float trails[2];
    for (int i = 0; i < 2; i++) {
        AgView view = ag_view(5, 3);
        ag_chain_state_reset(renderer, NULL);
        picture.image = ag_texture_from_image(flat_image(5, 3, 1, 1, 1, 1));
        for (int frame = 0; frame < 3; frame++, ag_view_advance(&view, 0.1)) {
            AgImage result = render_floats(&picture, &view);
            trails[i] = *floats_at(&result, 2, 1);
            picture.image = ag_texture_from_image(flat_image(5, 3, 0, 0, 0, 1));
        }
        effect.mix = 1;
    }
    ck_assert(trails[1] > 0.01f);
    ASSERT_NEAR(trails[0], trails[1] / 2, 1e-6);

    bool keeps = false;
    effect.mix = 0;
    RENDERS(ag_picture_keeps_history(renderer, &picture, NULL, &keeps));
    ck_assert(keeps);
}

TEST(it_stays_from_zero_to_one) {
    open_renderer();
    AgEffect effect = ag_effect("blur");
    ASSERT_FAILS(ag_effect_parse(&effect, "mix", "1.5", &error), AG_ERROR_INVALID, "from 0 to 1");
    effect.mix = NAN;
    AgPicture picture = picture_of(flat_image(5, 3, 1, 1, 1, 1), &effect, 1);
    AgRenderTarget target = ag_render_target(5, 3);
    REFUSES(ag_render_picture(renderer, &picture, NULL, &target), AG_ERROR_INVALID, "its mix");
}
