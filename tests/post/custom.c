/* Users' own effects. */
#include "support/post.h"

#include <afterglow/plan.h>

typedef struct Custom {
    AgShader shader;
    AgEffectType type;
} Custom;

static AgEffect custom(AgKind kind, const char *source, const AgParam *params) {
    static Custom customs[16];
    static int count;
    Custom *made = &customs[count++];
    *made = (Custom){{source, "mine.glsl", 10}, {"mine", "", params, kind, &made->shader}};
    return ag_custom_effect(&made->type);
}

TEST(two_effects_may_use_the_same_names) {
    open_renderer();
    static const AgParam params[] = {{"x", AG_TYPE_FLOAT, "3"}, {"flip", AG_TYPE_BOOL, "on"}, {0}};
    const AgEffect effects[] = {
        custom(AG_KIND_POINT,
               "\xef\xbb\xbf#define GAIN 2.0\r\nstruct Pair { float x, helper; };\r\n"
               "float helper(Pair p) { return p.x * p.helper; } // effect\r\n"
               "vec4 effect(vec4 c, vec2 uv) { return vec4(helper(Pair(c.x, GAIN)) + x); }",
               params),
        custom(AG_KIND_POINT,
               "uniform float x;\n#define GAIN 5.0\nconst float helper[2] = float[2](1.0, GAIN);\n"
               "vec4 effect(vec4 c, vec2 uv) { return c * helper[flip ? 1 : 0] - x; }",
               params),
    };
    AgPicture picture = picture_of(flat_image(3, 2, 0.5f, 0, 0, 1), effects, 2);
    AgView view = ag_view(3, 2);
    AgImage result = render_floats(&picture, &view);
    ASSERT_NEAR(*floats_at(&result, 1, 1), (0.5 * 2 + 3) * 5 - 3, 1e-5);
    ck_assert_int_eq(pass_count(), 1);
}

TEST(names_may_begin_with_an_underscore) {
    open_renderer();
    static const AgParam params[] = {{"_gain", AG_TYPE_FLOAT, "3"}, {0}};
    AgEffect effect = custom(AG_KIND_POINT,
                             "vec4 _scaled(vec4 c) { return c * _gain; }\n"
                             "vec4 effect(vec4 c, vec2 uv) { return _scaled(c); }",
                             params);
    AgPicture picture = picture_of(flat_image(3, 2, 0.5f, 0, 0, 1), &effect, 1);
    AgView view = ag_view(3, 2);
    AgImage result = render_floats(&picture, &view);
    ASSERT_NEAR(*floats_at(&result, 1, 1), 1.5, 1e-5);
}

TEST(an_error_in_a_fused_shader_gives_the_users_file_and_line) {
    open_renderer();
    const AgEffect effects[] = {
        ag_effect("blur"), custom(AG_KIND_POINT,
                                  "float half_of(float v) { return v / 2.0; }\n"
                                  "vec4 effect(vec4 c, vec2 uv) {\n  return c * half_of(c.rg);\n}",
                                  NULL)};
    AgPicture picture = picture_of(flat_image(3, 2, 0, 0, 0, 1), effects, 2);
    AgRenderTarget target = ag_render_target(3, 2);
    REFUSES(ag_render_picture(renderer, &picture, NULL, &target), AG_ERROR_SHADER,
            "mine.glsl:12: ");
    ASSERT_CONTAINS(ag_renderer_error(renderer), "half_of");
    ck_assert_ptr_null(strstr(ag_renderer_error(renderer), "_half_of"));
}

TEST_EACH(each_kind_reads_what_it_says, 4) {
    open_renderer();
    const AgKind kinds[] = {AG_KIND_PIXEL_WARP, AG_KIND_WARP, AG_KIND_GATHER, AG_KIND_PROGRAM};
    const char *const sources[] = {
        "vec2 warp(vec2 uv) { return uv + vec2(1.25, 2.0) / ag_size; }",
        "vec2 warp(vec2 uv) { return uv + vec2(1.25, 2.0) / ag_size; }",
        "vec4 effect(vec2 uv) { return 0.75 * source_at(ag_pixel + ivec2(1, 2)) +"
        " 0.25 * source(uv + 2.0 / source_size); }",
        "uniform sampler2D source; uniform vec2 ag_resolution; in vec2 uv; out vec4 result;"
        "void main() { result = texture(source, uv + vec2(1.25, 2.0) / ag_resolution); }",
    };
    const AgEffect effects[] = {
        custom(AG_KIND_POINT, "vec4 effect(vec4 c, vec2 uv) { return c * c + uv.x; }", NULL),
        custom(kinds[run], sources[run], NULL)};
    AgImage image = noise_image(11, 7, AG_FORMAT_RGBA32F, 1, true);
    AgPicture picture = picture_of(image, effects, 2);
    AgView view = ag_view(11, 7);
    AgImage result = render_floats(&picture, &view);
    ck_assert_int_eq(pass_count(), run ? 2 : 1);
    for (int i = 0; i < 11 * 7; i++) {
        double taps[2];
        for (int tap = 0; tap < 2; tap++) {
            int x = ag_min(i % 11 + 1 + tap, 10);
            taps[tap] = pow(*floats_at(&image, x, ag_max(i / 11 - 2, 0)), 2) + (x + 0.5) / 11;
        }
        ASSERT_NEAR(*floats_at(&result, i % 11, i / 11),
                    run ? 0.75 * taps[0] + 0.25 * taps[1] : taps[0], 1e-4);
    }
}

TEST(shaders_see_the_view) {
    open_renderer();
    static const AgParam params[] = {{"width", AG_TYPE_LENGTH, "10%"}, {0}};
    AgEffect effect =
        custom(AG_KIND_POINT,
               "vec4 effect(vec4 c, vec2 uv) { return vec4(ag_time + ag_delta,"
               " float(ag_frame) + float(ag_seed), width * ag_pixel_ratio, ag_size.x); }",
               params);
    AgPicture picture = picture_of(flat_image(7, 5, 0, 0, 0, 1), &effect, 1);
    AgView view = {7, 5, .pixel_ratio = 2, .frame = 30, .time = 4, .delta = 0.5, .seed = 9};
    AgImage result = render_floats(&picture, &view);
    AgImage expected = flat_image(7, 5, 4.5f, 39, 1, 7);
    ASSERT_NEAR(worst_difference(&result, &expected), 0, 1e-6);
}

static AgLayer plan_wrongly(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    static const AgShader shader = AG_SHADER("vec4 effect(vec4 c, vec2 uv) { return c; }");
    AgStep step = {.shader = &shader, .input = input};
    switch (*(const int *)effect->type->user) {
    case 0:
        return 77;
    case 1:
        step.shader = NULL;
        break;
    case 2:
        step = (AgStep){.kind = AG_KIND_GATHER, .shader = &shader};
        break;
    case 3:
        ag_plan_read(plan, "again", ag_plan_step(plan, step), (AgReach){0});
        break;
    default:
        ag_plan_fail(plan, AG_ERROR_INVALID, "100%s its own");
    }
    return ag_plan_step(plan, step);
}

TEST(mistakes_in_a_plan_name_the_effect) {
    open_renderer();
    const char *const messages[] = {"did not give", "no shader", "needs an input", "reads itself",
                                    "100%s its own"};
    for (int i = 0; i < AG_COUNT(messages); i++) {
        AgEffectType type = {"mine", .plan = plan_wrongly, .user = &i};
        AgEffect effect = ag_custom_effect(&type);
        AgPicture picture = picture_of(flat_image(3, 2, 0, 0, 0, 1), &effect, 1);
        AgRenderTarget target = ag_render_target(3, 2);
        ck_assert(ag_render_picture(renderer, &picture, NULL, &target) != AG_OK);
        ASSERT_CONTAINS(ag_renderer_error(renderer), "effect \"mine\": ");
        ASSERT_CONTAINS(ag_renderer_error(renderer), messages[i]);
    }
}

static AgLayer plan_reveal(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    static const AgShader shader =
        AG_SHADER("uniform sampler2D stored; in vec2 uv; out vec4 result;"
                  "void main() { result = vec4(texture(stored, uv).rgb, 1.0); }");
    (void)effect;
    AgLayer stored = ag_plan_encode(plan, input, AG_ENCODING_SRGB);
    AgLayer result = ag_plan_step(
        plan,
        (AgStep){.kind = AG_KIND_PROGRAM, .shader = &shader, .encoding = AG_ENCODING_DISPLAY});
    ag_plan_read(plan, "stored", stored, (AgReach){0});
    return result;
}

TEST(a_program_over_an_images_own_bytes_is_one_pass) {
    open_renderer();
    static const AgEffectType reveal = {"reveal", .plan = plan_reveal};
    AgEffect effect = ag_custom_effect(&reveal);
    AgImage image = new_image(5, 3, AG_FORMAT_SRGBA8);
    memcpy(bytes_at(&image, 3, 0), (uint8_t[]){10, 120, 250, 0}, 4);
    AgPicture picture = picture_of(image, &effect, 1);
    AgView view = ag_view(5, 3);
    AgImage result = render_bytes(&picture, &view);
    ck_assert_mem_eq(bytes_at(&result, 3, 0), ((uint8_t[]){10, 120, 250, 255}), 4);
    ck_assert_int_eq(pass_count(), 1);
    int textures = ag_renderer_stats(renderer).textures;
    ag_release(renderer, picture.image.id);
    ck_assert_int_eq(ag_renderer_stats(renderer).textures, textures - 1);
}

static AgLayer plan_switch(AgPlan *plan, const AgEffect *effect, AgLayer input) {
    static const AgShader shader =
        AG_SHADER("vec4 effect(vec4 c, vec2 uv) { return DOUBLES ? c * 2.0 : c; }");
    AgLayer result = ag_plan_step(plan, (AgStep){.shader = &shader, .input = input});
    ag_plan_define(plan, "DOUBLES", effect->values[0].i);
    return result;
}

TEST(each_value_of_a_constant_has_its_own_program) {
    open_renderer();
    static const AgParam params[] = {{"doubles", AG_TYPE_BOOL}, {0}};
    static const AgEffectType type = {"switch", "", params, .plan = plan_switch};
    for (int doubles = 0; doubles < 2; doubles++) {
        AgEffect effect = ag_custom_effect(&type);
        effect.values[0] = ag_bool(doubles);
        AgImage result = apply(effect, flat_image(3, 2, 1, 0, 0, 1));
        ASSERT_NEAR(*floats_at(&result, 2, 1), 1 + doubles, 0);
    }
}

TEST(a_shader_of_the_wrong_kind_hears_what_to_define) {
    open_renderer();
    AgEffect effect = custom(AG_KIND_POINT, "vec4 effect(vec2 uv) { return uv.xyxy; }", NULL);
    AgPicture picture = picture_of(flat_image(3, 2, 0, 0, 0, 1), &effect, 1);
    AgRenderTarget target = ag_render_target(3, 2);
    REFUSES(ag_render_picture(renderer, &picture, NULL, &target), AG_ERROR_SHADER,
            "defines vec4 effect(vec4 color, vec2 uv)");
}

TEST_EACH(a_mistake_in_a_shader_is_named_with_its_place_and_its_mend, 5) {
    open_renderer();
    static const struct {
        AgKind kind;
        AgStatus status;
        const char *text, *words;
    } mistakes[] = {
        {AG_KIND_GATHER, AG_ERROR_SHADER, "\nvec4 effect(vec4 color, vec2 uv) { return color; }",
         "mine.glsl:2: a gather defines vec4 effect(vec2 uv)"},
        {AG_KIND_POINT, AG_ERROR_SHADER, "\n\nvec2 warp(vec2 uv) { return uv; }",
         "mine.glsl:3: a point effect defines vec4 effect(vec4 color, vec2 uv)"},
        {AG_KIND_WARP, AG_ERROR_SHADER, "vec2 wrap(vec2 uv) { return uv; }",
         "mine.glsl:1: a warp defines vec2 warp(vec2 uv)"},
        {AG_KIND_POINT, AG_ERROR_UNIFORM,
         "\nuniform float strenght;\nvec4 effect(vec4 c, vec2 uv) { return c * strenght; }",
         "mine.glsl:2: nothing sets the uniform \"strenght\"; it is given strength"},
        {AG_KIND_POINT, AG_ERROR_SHADER,
         "vec4 effect(vec4 c, vec2 uv) {\n    return c * strenght;\n}", "mine.glsl:2: "},
    };
    static const AgParam params[] = {{"strength", AG_TYPE_FLOAT}, {0}};
    AgShader shader = {mistakes[run].text, "mine.glsl", 1};
    AgEffectType type = {"mine", .params = params, .kind = mistakes[run].kind, .shader = &shader};
    AgEffect effect = ag_custom_effect(&type);
    AgPicture picture = picture_of(flat_image(3, 3, 0, 0, 0, 1), &effect, 1);
    AgRenderTarget target = ag_render_target(3, 3);
    REFUSES(ag_render_picture(renderer, &picture, NULL, &target), mistakes[run].status,
            mistakes[run].words);
}

TEST(an_input_is_filtered_however_the_call_is_written) {
    open_renderer();
    const char *const sources[] = {
        "vec4 effect(vec2 uv) { return source\n (vec2(0.5)) + 0.0 * source_at(ag_pixel); }",
        "vec4 effect(vec2 uv) { return source /* between */ (vec2(0.5)); }",
        "#define READ source\nvec4 effect(vec2 uv) { return READ(vec2(0.5)); }"};
    AgImage image = flat_image(2, 1, 0, 0, 0, 1);
    *floats_at(&image, 1, 0) = 1;
    for (int i = 0; i < AG_COUNT(sources); i++) {
        AgEffectType type = {"middle", .kind = AG_KIND_GATHER, .shader = &(AgShader){sources[i]}};
        AgImage result = apply(ag_custom_effect(&type), image);
        ASSERT_NEAR(*floats_at(&result, 0, 0), 0.5, 0.01);
    }
}

TEST(encoded_effect_is_called_only_for_the_last_effect_before_srgb_bytes) {
    open_renderer();
    static const AgShader shader = AG_SHADER(
        "vec4 effect(vec4 color, vec2 uv) { return vec4(0, 0, 0, 1); }"
        "vec4 encoded_effect(vec4 color, vec2 uv) { return ag_encoded(vec3(0.2), 1.0); }");
    static const AgEffectType type = {"marked", .shader = &shader};
    AgEffect effects[] = {ag_custom_effect(&type), ag_effect("exposure")};
    AgView view = ag_view(3, 2);
    for (int count = 1; count <= 2; count++) {
        AgPicture picture = picture_of(flat_image(3, 2, 1, 1, 1, 1), effects, count);
        AgImage bytes = render_bytes(&picture, &view), floats = render_floats(&picture, &view);
        ck_assert_int_eq(*bytes_at(&bytes, 1, 1), count == 1 ? 51 : 0);
        ASSERT_NEAR(*floats_at(&floats, 1, 1), 0, 0);
    }
}
