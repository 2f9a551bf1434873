/* What the colour effects and the simple lens effects have in common. */
#include "support/formula.h"

#include <afterglow/lut.h>

#include <stdlib.h>

static const struct {
    const char *name;
    double mismatch; /* between sizes; largest where the default length is about a pixel at 540p */
} sized[] = {
    {"chromatic-aberration", 0.1},
    {"grain", 0.3},
    {"lens-distortion", 0.05},
    {"pixelate", 0.1},
    {"sharpen", 0.1},
    {"vignette", 0.01},
};
static const char *const unsized[] = {"blend", "chroma-key", "crt", "curves", "dither", "exposure",
                                      "grade", "lens-flare", "lut", "smaa",   "tonemap"};

static AgValue end_of_range(const AgParam *param, bool high) {
    if (param->choices) {
        int count = 0;
        while (param->choices[count].name)
            count++;
        return ag_int(param->choices[random_below(count)].value);
    }
    float end = high ? param->max : param->min;
    switch (param->type) {
    case AG_TYPE_INT:
        return ag_int((int)end);
    case AG_TYPE_BOOL:
        return ag_bool(high);
    case AG_TYPE_LENGTH:
        return ag_percent(end);
    case AG_TYPE_COLOR:
        return ag_color((AgColor){1, 0, 9, high});
    default:
        return (AgValue){param->type, .f = {end, end, end, end}};
    }
}

static AgValue texture_for(const AgEffect *effect) {
    AgTexture texture = ag_texture_from_image(awkward_image());
    if (strcmp(effect->type->name, "lut") == 0) {
        AgLutTable cube = ag_lut_table(2 + random_below(5), texture.image.pixels);
        ASSERT_OK(ag_lut_create(&texture, NULL, &cube, &error));
        after_test(free, texture.image.pixels);
    }
    return ag_sampler(texture);
}

static bool has_choices(const AgEffectType *type) {
    const AgParam *param = type->params;
    while (param->name && !param->choices)
        param++;
    return param->name != NULL;
}

static void push_to_extremes(AgEffect *effect, bool with_choices) {
    for (const AgParam *param = effect->type->params; param->name; param++) {
        if (param->choices && !with_choices)
            continue;
        AgValue value = param->type == AG_TYPE_TEXTURE ? texture_for(effect)
                                                       : end_of_range(param, random_below(2));
        ASSERT_OK(ag_effect_set(effect, param->name, value, &error));
    }
}

TEST_EACH(no_setting_makes_a_nan_and_only_choices_compile, AG_COUNT(sized) + AG_COUNT(unsized)) {
    open_renderer();
    AgImage image = awkward_image();
    const float odd[][4] = {{65504, -65504, 0, 1}, {65504, 1, -0.0f, 1e-30f},
                            {3, 2, 1, 0},          {1e-38f, 0, 0, 1e-38f},
                            {1, 1, 1, -1},         {9, 9, 9, 9}};
    memcpy(floats_at(&image, 20, 15), odd, sizeof odd);
    AgEffect effect =
        ag_effect(run < AG_COUNT(sized) ? sized[run].name : unsized[run - AG_COUNT(sized)]);
    uint64_t compiled = 0;
    for (int trial = 0; trial < 40; trial++) {
        bool chooses = trial % 2 == 0;
        push_to_extremes(&effect, chooses);
        AgImage result = apply(effect, image);
        ck_assert_msg(ag_all_finite(result.pixels, 4 * image.width * image.height), "%s",
                      effect.type->name);
        if (trial == 0 || (chooses && has_choices(effect.type)))
            compiled = ag_renderer_stats(renderer).programs_compiled;
        ck_assert_msg(ag_renderer_stats(renderer).programs_compiled == compiled, "%s compiled",
                      effect.type->name);
    }
}

TEST(effects_that_encode_their_own_result_give_the_same_bytes) {
    open_renderer();
    AgEffect effects[] = {effect_of("curves hue=50 black=0.2"), effect_of("dither bits=3"),
                          ag_effect("lut")};
    ASSERT_OK(ag_effect_set(&effects[2], "file", texture_for(&effects[2]), &error));
    AgView view = ag_view(AWKWARD_WIDTH, AWKWARD_HEIGHT);
    for (int i = 0; i < AG_COUNT(effects); i++) {
        AgPicture picture = picture_of(awkward_image(), &effects[i], 1);
        AgImage direct = render_bytes(&picture, &view);
        picture = picture_of(render_floats(&picture, &view), NULL, 0);
        AgImage through_floats = render_bytes(&picture, &view);
        ASSERT_NEAR(worst_difference(&direct, &through_floats), 0, 1);
    }
}

/* What an effect does to waves of up to 65 to the height, averaged down to 540 rows. */
static AgImage change_at(int height, const char *name) {
    AgRenderTarget source = ag_color_target(height / 3, height, AG_FORMAT_RGBA32F);
    paint(&source, "vec3 phase = uv.x * vec3(9, 70, 100) + uv.y * vec3(400, 40, -290);"
                   "result = vec4(0.4 + 0.3 * sin(phase), 1.0);");
    AgImage before = read_floats(&source), after = apply(ag_effect(name), before);
    AgImage change = new_image(180, 540, AG_FORMAT_RGBA32F);
    int scale = height / 540;
    for (int y = 0; y < height; y++) {
        const float *was = ag_image_row(&before, y), *is = ag_image_row(&after, y);
        float *sums = ag_image_row(&change, y / scale);
        for (int i = 0; i < 4 * before.width; i++)
            sums[i / 4 / scale * 4 + i % 4] += (is[i] - was[i]) / (float)(scale * scale);
    }
    return change;
}

/* Measured against the effect's own change, so that a faint one cannot pass by being faint. */
TEST_EACH(the_default_look_at_540p_is_that_at_2160p_scaled_down, AG_COUNT(sized)) {
    open_renderer();
    const float *small = change_at(540, sized[run].name).pixels;
    const float *large = change_at(2160, sized[run].name).pixels;
    double mismatch = 0, change = 0;
    for (int i = 0; i < 4 * 180 * 540; i++) {
        mismatch += pow(small[i] - large[i], 2);
        change += pow(large[i], 2);
    }
    ASSERT_NEAR(sqrt(mismatch / change), 0, sized[run].mismatch);
}
