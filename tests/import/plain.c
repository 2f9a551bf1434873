/* The Book of Shaders, glslViewer, GLSL Sandbox and gl-transitions. */
#include "import/document.h"
#include "import/support.h"

TEST_EACH(the_book_of_shaders_names_are_set_with_or_without_an_isf_header, 2) {
    open_assets();
    const char *code = "#ifdef GL_ES\nprecision mediump float;\n#endif\n"
                       "uniform vec2 u_resolution; uniform vec3 u_mouse; uniform float u_time; "
                       "uniform int u_frame;"
                       "void main() { gl_FragColor = vec4(gl_FragCoord.xy / u_resolution,"
                       "  u_time + float(u_frame) / 10., (u_mouse.x + u_mouse.y) / 10.); }";
    AgEffect effect = run ? load_isf("", code) : load_text(code);
    ck_assert_int_eq(ag_shader_role(effect.type), AG_SHADER_GENERATOR);
    ck_assert_str_eq(notes_of(&effect), "");
    ag_view_advance(&moment, 0.25);
    ag_effect_set_mouse(&effect, 0.5f, 0.2f, false);
    ASSERT_OUTPUT(output_of(&effect, NULL), 1e-3, (x + 0.5) / WIDE, (y + 0.5) / TALL, 0.35, 0.75);
}

TEST(the_picture_is_u_tex0_and_other_images_repeat) {
    open_assets();
    AgEffect effect =
        load_text("#version 330\nuniform sampler2D u_tex1, u_tex0; uniform vec2 u_tex1Resolution;\n"
                  "in vec2 v_texcoord; out vec4 color;\n"
                  "void main() { color = vec4(texture(u_tex0, v_texcoord).r,"
                  "  texture(u_tex1, gl_FragCoord.xy / u_tex1Resolution).g, 0, 1); }");
    ck_assert_int_eq(ag_input_kind(effect.type, "u_tex0"), AG_INPUT_PICTURE);
    ASSERT_CONTAINS(notes_of(&effect), "\"u_tex1\", so it is zero; give it u_tex1=FILE");
    AgImage picture = noise_image(WIDE, TALL, AG_FORMAT_SRGBA8, 1, true);
    AgImage tile = noise_image(3, 2, AG_FORMAT_SRGBA8, 1, true);
    ASSERT_OK(ag_effect_set(&effect, "u_tex1", ag_sampler(ag_texture_from_image(tile)), &error));
    ck_assert_str_eq(notes_of(&effect), "");
    ASSERT_OUTPUT(output_of(&effect, &picture), 0.005, code_at(&picture, x, y, 0),
                  code_at(&tile, x % 3, y % 2, 1), 0, 1);
}

TEST(viewer_buffers_run_in_order_at_their_own_sizes) {
    open_assets();
    AgEffect effect = load_text(
        "uniform vec2 u_resolution;\nuniform sampler2D u_buffer0; // 4x2\n"
        "uniform sampler2D u_doubleBuffer0; // 2.0\nvarying vec2 v_texcoord;\nvoid main() {\n"
        "#if defined( BUFFER_0 )\ngl_FragColor = vec4(u_resolution.x - 10. * u_resolution.y);\n"
        "#elif defined(DOUBLE_BUFFER_0)\ngl_FragColor = vec4(texture2D(u_doubleBuffer0, "
        "v_texcoord).r"
        " + texture2D(u_buffer0, v_texcoord).r, u_resolution, 1);\n"
        "#else\ngl_FragColor = texture2D(u_doubleBuffer0, v_texcoord) / vec4(-100, 100, 100, 1);\n"
        "#endif\n}");
    for (int frame = 1; frame < 4; frame++, ag_view_advance(&moment, 0.1))
        ASSERT_OUTPUT(output_of(&effect, NULL), 1e-3, 0.16 * frame, 0.02 * WIDE, 0.02 * TALL, 1);
}

static bool keeps_history(const AgEffect *effect) {
    bool keeps;
    RENDERS(ag_picture_keeps_history(renderer, &(AgPicture){.chain = ag_chain(effect, 1)}, &moment,
                                     &keeps));
    return keeps;
}

TEST(a_sandbox_shader_is_opaque_and_may_have_come_from_shadertoy) {
    open_assets();
    AgEffect effect = load_text(
        "uniform float time; uniform vec2 mouse, surfaceSize; uniform sampler2D backbuffer;\n"
        "varying vec2 surfacePosition;\n#define iTime time\n"
        "void mainImage(out vec4 c, vec2 p) { c = vec4(p / surfaceSize + 0.5, iTime + mouse.y, 0); "
        "}"
        "void main() { mainImage(gl_FragColor, surfacePosition); }");
    moment.time = 0.125;
    ASSERT_OUTPUT(output_of(&effect, NULL), 1e-3, (x + 0.5) / WIDE, (y + 0.5) / TALL, 0.625, 1);
    ck_assert(!keeps_history(&effect));
}

TEST(the_backbuffer_is_the_last_frame_with_its_alpha) {
    open_assets();
    AgEffect effect = load_text(
        "uniform vec2 resolution; uniform sampler2D backbuffer;\nvoid main() {\n"
        "vec4 last = texture2D(backbuffer, (gl_FragCoord.xy - vec2(1, 0)) / resolution);\n"
        "gl_FragColor = vec4(last.a, 0, 0, gl_FragCoord.x < 1. ? 0.2 : last.a); }");
    ck_assert_int_eq(ag_shader_role(effect.type), AG_SHADER_GENERATOR);
    for (int frame = 0; frame < 4; frame++, ag_view_advance(&moment, 0.1))
        ASSERT_OUTPUT(output_of(&effect, NULL), 1e-3, frame > 0 && x <= frame ? 0.2 : 0, 0, 0, 1);
}

TEST(a_uniform_that_nothing_sets_is_named_until_it_is_set) {
    open_assets();
    AgEffect effect = load_text("uniform float gain, unused; uniform mat4 turn;\n"
                                "void main() { gl_FragColor = vec4(gain, turn[0].xy, 1); }");
    ASSERT_CONTAINS(notes_of(&effect), "the uniform \"gain\"");
    ASSERT_CONTAINS(notes_of(&effect), "\"turn\"");
    ck_assert_ptr_null(strstr(notes_of(&effect), "unused"));
    ASSERT_OK(ag_effect_parse(&effect, "gain", "0.5", &error));
    ck_assert_ptr_null(strstr(notes_of(&effect), "gain"));
    ASSERT_OUTPUT(output_of(&effect, NULL), 1e-3, 0.5, 0, 0, 1);
}

TEST(a_transition_goes_from_the_picture_to_its_end_image) {
    open_assets();
    AgEffect effect =
        load_text("float wide = ratio * 5.;\n"
                  "vec4 transition(vec2 uv) { return uv.x * wide < 2."
                  "? getToColor(uv) : mix(getFromColor(uv), getToColor(uv), progress); }");
    ck_assert_int_eq(ag_shader_role(effect.type), AG_SHADER_TRANSITION);
    AgImage from = noise_image(WIDE, TALL, AG_FORMAT_SRGBA8, 1, true);
    AgImage to = noise_image(WIDE, TALL, AG_FORMAT_SRGBA8, 1, true);
    ASSERT_OK(ag_effect_set(&effect, "endImage", ag_sampler(ag_texture_from_image(to)), &error));
    ASSERT_OK(ag_effect_parse(&effect, "progress", "0.25", &error));
#define MIXED(channel)                                    \
    ((x < 2 ? 0 : 0.75) * code_at(&from, x, y, channel) + \
     (x < 2 ? 1 : 0.25) * code_at(&to, x, y, channel))
    ASSERT_OUTPUT(output_of(&effect, &from), 0.005, MIXED(0), MIXED(1), MIXED(2), 1);
}

TEST(defaults_come_from_comments_in_each_of_their_forms) {
    static const char *const defaults[][2] = {
        {"a", "-0.5"},    {"b", "0.25,2"}, {"c", "1,1"},     {"d", "3,3,3"}, {"e", "3,3,3"},
        {"cells", "4,5"}, {"on", "true"},  {"off", "false"}, {"n", "-1"},    {"time", "7"}};
    open_assets();
    AgEffect effect = load_text("uniform float a; //=-.5 ; // a remark\r\n"
                                "uniform vec2 b /*= vec2(.25, 2.)*/, c /* = vec2(1.) */;\r\n"
                                "uniform vec3 d, e; // = vec3(3)\r\n"
                                "uniform ivec2 cells;// = ivec2(4,5)\r\n"
                                "uniform bool on; // = true\r\nuniform bool off; // = 0 \r\n"
                                "uniform int n; // = -1\r\nuniform float time; // = 7\r\n"
                                "float half_a = a / -2.;\r\n"
                                "vec4 transition(vec2 uv) { return vec4(cells / 3, half_a, 1); }");
    for (int i = 0; i < AG_COUNT(defaults); i++) {
        char text[64];
        const AgParam *param = ag_find_param(effect.type, defaults[i][0], &error);
        ck_assert_msg(param, "%s", error.message);
        ag_value_to_text(param, ag_effect_get(&effect, param->name), text, sizeof text);
        ck_assert_str_eq(text, defaults[i][1]);
    }
    ASSERT_OK(ag_effect_parse(&effect, "cells", "2,5", &error));
    ASSERT_OUTPUT(output_of(&effect, NULL), 1e-3, 0, 1, 0.25, 1);
}

TEST(no_name_has_the_double_underscore_that_webgl_refuses) {
    open_assets();
    AgEffect effect = load_isf(
        "\"INPUTS\": [{\"NAME\": \"_a\", \"TYPE\": \"float\", \"DEFAULT\": 0.25},"
        "{\"NAME\": \"b___c\", \"TYPE\": \"float\", \"DEFAULT\": 0.5},"
        "{\"NAME\": \"in__\", \"TYPE\": \"image\"}]",
        "struct S { float _f; }; void main() { S _s = S(_a); gl_FragColor = vec4(_s._f, b___c,"
        "IMG_THIS_PIXEL(in__).b, _in___imgSize.x / 10.); }");
    ck_assert_ptr_null(strstr(ag_document_of(effect.type)->passes[0].fragment.source, "__"));
    AgImage picture = noise_image(WIDE, TALL, AG_FORMAT_SRGBA8, 1, true);
    ASSERT_OUTPUT(output_of(&effect, &picture), 0.005, 0.25, 0.5, code_at(&picture, x, y, 2), 0.7);
}
