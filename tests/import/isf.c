#include "import/support.h"

#include <stdlib.h>
#include <time.h>

#define PICTURE "{\"NAME\": \"inputImage\", \"TYPE\": \"image\"}"

TEST(a_filter_sees_straight_srgb_and_replaces_the_picture) {
    open_assets();
    AgEffect effect =
        load_isf("\"INPUTS\": [" PICTURE "]",
                 "void main() { gl_FragColor = IMG_THIS_PIXEL(inputImage).gbra * 0.5; }");
    ck_assert_int_eq(ag_shader_role(effect.type), AG_SHADER_FILTER);
    AgImage image = noise_image(WIDE, TALL, AG_FORMAT_SRGBA8, 1, true);
    bytes_at(&image, 2, 1)[3] = 90;
    ASSERT_OUTPUT(output_of(&effect, &image), 0.001, code_at(&image, x, y, 1) / 2,
                  code_at(&image, x, y, 2) / 2, code_at(&image, x, y, 0) / 2,
                  code_at(&image, x, y, 3) / 2);
}

TEST(the_chain_goes_on_in_linear_light) {
    open_assets();
    AgEffect effect = load_isf("", "void main() { gl_FragColor = vec4(0.5, 0.25, 3.0, 0.5); }");
    ck_assert_int_eq(ag_shader_role(effect.type), AG_SHADER_GENERATOR);
    ASSERT_OUTPUT(apply(effect, flat_image(WIDE, TALL, 1, 1, 1, 1)), 1e-4, to_linear(0.5) / 2,
                  to_linear(0.25) / 2, 0.5, 0.5);
}

TEST(coordinates_start_at_the_bottom_left_in_tiles_too) {
    open_assets();
    AgEffect effect = load_isf(
        "",
        "void main() { gl_FragColor = vec4(isf_FragNormCoord, gl_FragCoord.yx / RENDERSIZE.x); }");
    ASSERT_OUTPUT(output_of(&effect, NULL), 1e-6, (x + 0.5) / WIDE, (y + 0.5) / TALL,
                  (y + 0.5) / WIDE, (x + 0.5) / WIDE);
    AgPicture picture = {.chain = ag_chain(&effect, 1)};
    AgImage whole = render_bytes(&picture, &moment);
    AgImage tiled = render_tiles(&picture, &moment, 3);
    ASSERT_NEAR(worst_difference(&whole, &tiled), 0, 0);
}

TEST(a_generator_draws_one_tile_of_a_huge_picture) {
    open_assets();
    AgEffect effect = load_isf("", "void main() { if (gl_FragCoord.x < 90002.0) discard;\n"
                                   "gl_FragColor = vec4(isf_FragNormCoord, 0.0, 1.0); }");
    AgPicture picture = {.chain = ag_chain(&effect, 1)};
    AgView view = ag_view(100000, 50000);
    view.tile = (AgRect){90000, 10000, WIDE, TALL};
    ASSERT_OUTPUT(render_floats(&picture, &view), 1e-3, x < 2 ? 0 : to_linear(0.9),
                  x < 2 ? 0 : to_linear(0.8), 0, x >= 2);
}

TEST(images_are_filtered_clamped_and_measured_in_their_own_pixels) {
    open_assets();
    AgEffect effect =
        load_isf("\"INPUTS\": [{\"NAME\": \"startImage\", \"TYPE\": \"image\"},"
                 "{\"NAME\": \"endImage\", \"TYPE\": \"image\"}, {\"NAME\": \"unset\", \"TYPE\": "
                 "\"image\"}]",
                 "void main() { gl_FragColor = vec4(IMG_PIXEL(endImage, vec2(1.75, 0.5)).r,\n"
                 "IMG_NORM_PIXEL(endImage, vec2(9.0, 9.0), 1.0).g + IMG_THIS_NORM_PIXEL(unset).a,\n"
                 "IMG_SIZE(endImage).x, _endImage_imgRect.w); }");
    ck_assert_int_eq(ag_shader_role(effect.type), AG_SHADER_TRANSITION);
    AgImage end = noise_image(3, 2, AG_FORMAT_SRGBA8, 1, true);
    ASSERT_OK(ag_image_save(&end, "end.png", &error));
    ASSERT_OK(ag_assets_load_param(assets, &effect, "endImage", "end.png", &error));
    ASSERT_OUTPUT(output_of(&effect, NULL), 0.005,
                  0.75 * code_at(&end, 1, 0, 0) + 0.25 * code_at(&end, 2, 0, 0),
                  code_at(&end, 2, 1, 1), 3, 2);
}

TEST(a_vertex_shader_moves_the_corners_over_a_cleared_target) {
    open_assets();
    save_file(
        "quad.fs",
        "/*{\"INPUTS\": [{\"NAME\": \"position\", \"TYPE\": \"float\", \"DEFAULT\": 3}]}*/\n"
        "varying vec2 carried; void main() { gl_FragColor = vec4(vv_FragNormCoord, carried); }");
    save_file("quad.vs",
              "varying vec2 carried; void main() { vv_vertShaderInit();\n"
              "carried = clamp(isf_FragNormCoord * 9.0, 0.0, 1.0);\n"
              "gl_Position.x = min(gl_Position.x, 2.0 * position / RENDERSIZE.x - 1.0); }");
    AgEffect effect;
    ASSERT_OK(ag_assets_load_effect(assets, "quad.fs", &effect, &error));
    ASSERT_OUTPUT(output_of(&effect, NULL), 1e-3, x < 3 ? (x + 0.5) / 3 : 0,
                  x < 3 ? (y + 0.5) / TALL : 0, x < 3 ? (x + 0.5) / 3 : 0,
                  x < 3 ? (y + 0.5) / TALL : 0);
}

TEST(buffers_swap_after_each_pass) {
    open_assets();
    AgEffect effect = load_isf(
        "\"PASSES\": [{\"TARGET\": \"early\", \"FLOAT\": true},"
        "{\"TARGET\": \"sum\", \"PERSISTENT\": true, \"FLOAT\": 1}, {\"TARGET\": \"bytes\"}, {}]",
        "void main() { float total = IMG_THIS_PIXEL(sum).r;\n"
        "if (PASSINDEX == 0) gl_FragColor = vec4(total + IMG_THIS_PIXEL(early).r);\n"
        "if (PASSINDEX == 1) gl_FragColor = vec4(total - 1.25, 0.0, 0.0, 0.0);\n"
        "if (PASSINDEX == 2) gl_FragColor = vec4(0.31, 7.0, 0.0, 0.0);\n"
        "if (PASSINDEX == 3) gl_FragColor = vec4(IMG_THIS_PIXEL(early).r, total, "
        "IMG_THIS_PIXEL(bytes).rg); }");
    for (int frame = 0; frame < 3; frame++, ag_view_advance(&moment, 0.1))
        for (int again = 0; again < 2; again++)
            ASSERT_OUTPUT(output_of(&effect, NULL), 1e-5, -1.25 * frame, -1.25 * (frame + 1),
                          79 / 255.0, 1);
}

TEST_EACH(a_last_pass_with_a_target_is_kept_shown_and_rescaled, 3) {
    static const char *const headers[] = {
        "\"PASSES\": [{\"TARGET\": \"trail\", \"PERSISTENT\": true}]",
        "\"ISFVSN\": \"2\", \"PERSISTENT_BUFFERS\": [\"trail\"], \"PASSES\": [{\"TARGET\": "
        "\"trail\"}]",
        "\"PERSISTENT_BUFFERS\": {\"trail\": {\"FLOAT\": true}}, \"PASSES\": [{\"TARGET\": "
        "\"trail\"}]",
    };
    open_assets();
    AgEffect effect =
        load_isf(headers[run],
                 "void main() { gl_FragColor = IMG_THIS_PIXEL(trail) + vec4(0.2, 0, 0, 0.4); }");
    ASSERT_OUTPUT(output_of(&effect, NULL), 1e-3, 0.2, 0, 0, 0.4);
    ag_view_advance(&moment, 0.1);
    moment.width = 11;
    ASSERT_OUTPUT(output_of(&effect, NULL), 1e-3, 0.4, 0, 0, 0.8);
}

TEST(sizes_are_formulas_rounded_down_to_at_least_one) {
    open_assets();
    AgEffect effect = load_isf(
        "\"INPUTS\": [{\"NAME\": \"part\", \"TYPE\": \"float\", \"DEFAULT\": 0.7}], \"PASSES\": ["
        "{\"TARGET\": \"a\", \"FLOAT\": true, \"WIDTH\": \"$WIDTH / 2\", \"HEIGHT\": "
        "\"$HEIGHT/99.0\"},"
        "{\"TARGET\": \"b\", \"WIDTH\": \"max(floor($part * 100), min(3, 4))\", \"HEIGHT\": 9}, "
        "{}]",
        "void main() { gl_FragColor = PASSINDEX == 0 ? RENDERSIZE.xyxy\n"
        ": vec4(IMG_THIS_PIXEL(a).xy, IMG_SIZE(b)); }");
    ASSERT_OUTPUT(output_of(&effect, NULL), 1e-5, 3, 1, 70, 9);
    ASSERT_OK(ag_effect_parse(&effect, "part", "0", &error));
    ASSERT_OUTPUT(output_of(&effect, NULL), 1e-5, 3, 1, 3, 9);
}

TEST(inputs_have_defaults_and_reach_the_shader_unscaled) {
    open_assets();
    AgEffect effect = load_isf(
        "\"INPUTS\": [{\"NAME\": \"middle\", \"TYPE\": \"float\", \"MIN\": 2, \"MAX\": 5},"
        "{\"NAME\": \"on\", \"TYPE\": \"bool\"}, {\"NAME\": \"off\", \"TYPE\": \"bool\", "
        "\"DEFAULT\": 0.0},"
        "{\"NAME\": \"mode\", \"TYPE\": \"long\", \"VALUES\": [10, 20, 30], \"DEFAULT\": 30,"
        " \"LABELS\": [\"Low\", \"Mid\", \"low\"]},"
        "{\"NAME\": \"at\", \"TYPE\": \"point2D\", \"DEFAULT\": [300, -2], \"MIN\": [0, 0], "
        "\"MAX\": [1, 1]},"
        "{\"NAME\": \"tint\", \"TYPE\": \"color\", \"DEFAULT\": [1, 0.25, 0, 0.5]}]",
        "void main() { gl_FragColor = gl_FragCoord.x < 1.0 ? tint\n"
        ": vec4(middle, on && !off ? mode : 0, at); }");
    ASSERT_OUTPUT(output_of(&effect, NULL), 0, x ? 3.5 : 1, x ? 30 : 0.25, x ? 300 : 0,
                  x ? -2 : 0.5);
    ASSERT_OK(ag_assets_load_param(assets, &effect, "mode", "mid", &error));
    ASSERT_OK(ag_assets_load_param(assets, &effect, "tint", "#ff8000", &error));
    ASSERT_OUTPUT(output_of(&effect, NULL), 1e-5, x ? 3.5 : 1, x ? 20 : 128 / 255.0, x ? 300 : 0,
                  x ? -2 : 1);
    ASSERT_FAILS(ag_effect_parse(&effect, "middle", "6", &error), AG_ERROR_INVALID, "from 2 to 5");
}

TEST(time_starts_at_zero_and_an_event_lasts_one_frame) {
    open_assets();
    AgEffect effect =
        load_isf("\"INPUTS\": [{\"NAME\": \"bang\", \"TYPE\": \"event\"}]",
                 "void main() { gl_FragColor = vec4(TIME, TIMEDELTA, FRAMEINDEX, bang); }");
    ck_assert_int_eq(ag_input_kind(effect.type, "bang"), AG_INPUT_EVENT);
    ASSERT_OUTPUT(output_of(&effect, NULL), 0, 0, 0, 0, 0);
    ASSERT_OK(ag_effect_set(&effect, "bang", ag_int(2), &error));
    for (int frame = 1; frame < 4; frame++) {
        ag_view_advance(&moment, 0.25);
        ASSERT_OUTPUT(output_of(&effect, NULL), 0, 0.25 * frame, 0.25, frame, frame == 2);
    }
}

TEST_EACH(a_shader_that_joins_late_fills_its_buffers_on_its_own_frame_0, 3) {
    static const char *const files[] = {
        "/*{\"PASSES\": [{\"TARGET\": \"sum\", \"PERSISTENT\": true, \"FLOAT\": true}]}*/\n"
        "void main() { gl_FragColor = FRAMEINDEX == 0 ? vec4(0.5, 0.0, 0.0, 1.0)\n"
        "    : vec4(IMG_THIS_PIXEL(sum).r + 0.125, FRAMEINDEX, 0.0, 1.0); }",
        "void mainImage(out vec4 c, vec2 at) { c = texelFetch(iChannel0, ivec2(at), 0); }",
        "uniform sampler2D backbuffer;\nuniform int u_frame;\n"
        "void main() { gl_FragColor = u_frame == 0 ? vec4(0.5, 0.0, 0.0, 1.0)\n"
        "    : vec4(texture2D(backbuffer, vec2(0.5)).r + 0.125, u_frame, 0.0, 1.0); }",
    };
    open_assets();
    if (run == 1)
        save_file(
            "shader1-buffer-a.fs", "%s",
            "void mainImage(out vec4 c, vec2 at) { c = iFrame == 0 ? vec4(0.5, 0.0, 0.0, 1.0)\n"
            "    : vec4(texelFetch(iChannel0, ivec2(at), 0).r + 0.125, iFrame, 0.0, 1.0); }");
    AgEffect effect = load_text(files[run]);
    moment.frame = 700;
    for (int frame = 0; frame < 2; frame++, ag_view_advance(&moment, 0.25)) {
        ASSERT_OUTPUT(output_of(&effect, NULL), 0.004, 0.5 + 0.125 * frame, frame, 0, 1);
        ASSERT_OUTPUT(output_of(&effect, NULL), 0.004, 0.5 + 0.125 * frame, frame, 0, 1);
    }
    moment.frame = 3;
    ASSERT_OUTPUT(output_of(&effect, NULL), 0.004, 0.5, 0, 0, 1);
}

TEST(the_date_is_local_and_runs_with_the_time) {
    open_assets();
    AgEffect effect = load_isf("", "void main() { gl_FragColor = DATE; }");
    moment.time = 1.5;
    ASSERT_OUTPUT(output_of(&effect, NULL), 0, 2000, 1, 1, 1.5);
    setenv("TZ", "EET-2", 1);
    tzset();
    ag_assets_set_date(assets, 1709251199); /* the last second of February 2024, in UTC */
    ASSERT_OUTPUT(output_of(&effect, NULL), 0, 2024, 3, 1, 7200.5);
}

TEST(sound_is_a_wave_and_a_spectrum_with_a_row_for_each_channel) {
    open_assets();
    AgEffect effect =
        load_isf("\"INPUTS\": [{\"NAME\": \"wave\", \"TYPE\": \"audio\"},"
                 "{\"NAME\": \"bands\", \"TYPE\": \"audioFFT\", \"MAX\": 7}]",
                 "void main() { gl_FragColor = vec4(IMG_NORM_PIXEL(wave, vec2(1.0, 0.0)).r,\n"
                 "IMG_NORM_PIXEL(bands, vec2(isf_FragNormCoord.x, 1.0)).g, IMG_SIZE(bands)); }");
    ck_assert_int_eq(ag_shader_role(effect.type), AG_SHADER_GENERATOR);
    ASSERT_OUTPUT(output_of(&effect, NULL), 0, 0.5, 0, 7, 1);

    static float samples[8192][2];
    for (int i = 0; i < 8192; i++) {
        samples[i][0] = (float)i / 8192;
        samples[i][1] = (float)(0.02 * sin(2 * acos(-1) * i * 3 / 16)); /* 3/8 of the way up */
    }
    ag_assets_set_sound(assets, (AgSamples){samples[0], 8192, 2, 8192, .start = 10});
    moment.time = 10.5;
    ASSERT_OUTPUT(output_of(&effect, NULL), 1e-3, 0.75,
                  x == 2 ? (20 * log10(0.02 * 0.42 / 2) + 100) / 70 : 0, 7, 2);
    moment.time = 12;
    ASSERT_OUTPUT(output_of(&effect, NULL), 0, 0.5, 0, 7, 2);
}

TEST(a_rough_header_reads_like_a_clean_one) {
    open_assets();
    AgEffect effect =
        load_text("\xef\xbb\xbfSaved from the web\r\n/* by someone */\r\n/*\r\n{\"DESCRIPTION\": "
                  "\"two\r\n\tlines */\",\r\n"
                  "\"INPUTS\": [{\"NAME\": \"level\", \"TYPE\": \"float\", \"DEFAULT\": "
                  "\"0.5\",},],\r\n}\r\n*/\r\n"
                  "#extension GL_OES_standard_derivatives : enable\r\nprecision mediump float;\r\n"
                  "void main() { gl_FragColor = vec4(level, dFdx(gl_FragCoord.x), 4097.0 + level, "
                  "1.0); }\r\n");
    ASSERT_CONTAINS(effect.type->summary, "lines");
    ASSERT_OUTPUT(output_of(&effect, NULL), 0, 0.5, 1, 4097.5, 1);
}

TEST(kept_bytes_reach_a_file_unchanged) {
    open_assets();
    AgEffect effect = load_isf("\"PASSES\": [{\"TARGET\": \"trail\", \"PERSISTENT\": true}]",
                               "void main() { gl_FragColor = IMG_THIS_PIXEL(trail) + "
                               "vec4(floor(gl_FragCoord.xy), 9, 20) / 255.0; }");
    AgPicture picture = {.chain = ag_chain(&effect, 1)};
    for (int frame = 1; frame < 3; frame++, ag_view_advance(&moment, 0.1)) {
        AgImage bytes = render_bytes(&picture, &moment);
        for (int i = 0; i < WIDE * TALL; i++) {
            const int step[] = {i % WIDE, TALL - 1 - i / WIDE, 9, 20};
            for (int channel = 0; channel < 4; channel++)
                ck_assert_int_eq(bytes_at(&bytes, i % WIDE, i / WIDE)[channel],
                                 step[channel] * frame);
        }
    }
}
