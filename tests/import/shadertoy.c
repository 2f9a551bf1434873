#include "import/support.h"

#define MAIN "void mainImage(out vec4 color, in vec2 at) "
/* A tab of an export; a buffer's id is its letter. */
#define TAB(type, name, id, inputs, code)                                                    \
    "{\"type\": \"" type "\", \"name\": \"" name "\", \"outputs\": [{\"id\": \"" id "\"}], " \
    "\"inputs\": [" inputs "], \"code\": \"" code "\"}"
#define INPUT(channel, type, id, sampler)                                                    \
    "{\"channel\": " #channel ", \"type\": \"" type "\", \"id\": \"" id "\", \"filepath\": " \
    "\"/media/a/" id ".png\", \"sampler\": {" sampler "}}"
#define EXPORT(tabs) "{\"info\": {\"name\": \"Test\"}, \"renderpass\": [" tabs "]}"

TEST(a_file_with_a_byte_order_mark_is_an_opaque_source_that_tiles) {
    open_assets();
    AgEffect effect = load_text("\xef\xbb\xbf" MAIN
                                "{ color = vec4(at / iResolution.xy, iResolution.z / 2., 0.); }");
    ck_assert_int_eq(ag_shader_role(effect.type), AG_SHADER_GENERATOR);
    ck_assert_ptr_null(effect.type->params[0].name);
    ASSERT_OUTPUT(output_of(&effect, NULL), 1e-4, (x + 0.5) / WIDE, (y + 0.5) / TALL, 0.5, 1);
    AgPicture picture = {.chain = ag_chain(&effect, 1)};
    AgImage whole = render_bytes(&picture, &moment);
    AgImage tiled = render_tiles(&picture, &moment, 2);
    ASSERT_NEAR(worst_difference(&whole, &tiled), 0, 0);
}

TEST_EACH(main_image_may_be_a_macro, 2) {
    static const char *const texts[] = {
        "#define mainImage(O, U) O += vec4(0.5, 0, 0, 0) + U.y / 10.",
        "#define mainImage inner(out vec4, vec2); " MAIN
        "{ inner(color, at); color.r += 0.5; } void inner\n"
        "float tenth(float x, vec2) { return x / 10.; }\n" MAIN
        "{ color = vec4(tenth(at.y, at)); }",
    };
    open_assets();
    AgEffect effect = load_text(texts[run]);
    ASSERT_OUTPUT(output_of(&effect, NULL), 1e-4, 0.55 + y / 10.0, 0.05 + y / 10.0, 0.05 + y / 10.0,
                  1);
}

TEST(time_and_date_follow_the_view) {
    open_assets();
    AgEffect effect =
        load_text(MAIN "{ color.rgb = at.x < 1. ? vec3(iTime, iTimeDelta, iFrameRate / 10.)\n"
                       ": vec3(float(iFrame) / 10., iChannelTime[3], iDate.y + iDate.z / 10.); }");
    ag_view_advance(&moment, 0.25);
    ag_view_advance(&moment, 0.125);
    ASSERT_OUTPUT(output_of(&effect, NULL), 1e-4, x ? 0.2 : 0.375, x ? 0.375 : 0.125, x ? 0.1 : 0.8,
                  1);
}

TEST(the_mouse_drags_and_clicks_as_on_the_site) {
    open_assets();
    AgEffect effect = load_text(MAIN "{ color = 0.5 + (at.x < 1. ? iMouse : iMouse.wwww) / 20.; }");
    static const struct {
        float x, y;
        bool down;
        double seen[4];
    } steps[] = {
        {0.9f, 0.9f, false, {0, 0, 0, 0}},
        {0.5f, 0.2f, true, {3.5, 4, 3.5, 4}},
        {1, 0.6f, true, {7, 2, 3.5, -4}},
        {0, 0, false, {7, 2, -3.5, -4}},
    };
    for (int i = 0; i < AG_COUNT(steps); i++) {
        const double *seen = steps[i].seen;
        ag_effect_set_mouse(&effect, steps[i].x, steps[i].y, steps[i].down);
        ASSERT_OUTPUT(output_of(&effect, NULL), 1e-4, 0.5 + seen[x ? 3 : 0] / 20,
                      0.5 + seen[x ? 3 : 1] / 20, 0.5 + seen[x ? 3 : 2] / 20, 1);
    }
}

TEST(the_picture_is_channel_0_and_files_go_on_the_others) {
    open_assets();
    AgEffect effect =
        load_text(MAIN "{ color.r = texture(iChannel0, (at + vec2(1, 0)) / iResolution.xy).r;\n"
                       "color.g = texture(iChannel2, at / iChannelResolution[2].xy).g; color.b = "
                       "texture(iChannel3, at).a; }");
    ck_assert_int_eq(ag_shader_role(effect.type), AG_SHADER_FILTER);
    AgImage picture = noise_image(WIDE, TALL, AG_FORMAT_SRGBA8, 1, true);
    AgImage tile = noise_image(3, 2, AG_FORMAT_SRGBA8, 1, true);
    ASSERT_OK(ag_image_save(&tile, "tile.png", &error));
    ASSERT_OK(ag_assets_load_param(assets, &effect, "iChannel2", "tile.png", &error));
    ASSERT_OUTPUT(output_of(&effect, &picture), 0.01,
                  code_at(&picture, ag_min(x + 1, WIDE - 1), y, 0), code_at(&tile, x % 3, y % 2, 1),
                  0, 1);
}

TEST(buffers_are_floats_that_start_at_zero_and_swap_in_order) {
    open_assets();
    AgEffect effect = load_text(EXPORT(TAB(
        "image", "Image", "", INPUT(0, "buffer", "A", "") "," INPUT(1, "buffer", "B", ""),
        MAIN
        "{ color = vec4(HERE(iChannel0).a, HERE(iChannel0).r, HERE(iChannel1).a, 0) / -100.; "
        "}") "," TAB("buffer", "Buffer B", "B", INPUT(3, "buffer", "A", ""),
                     MAIN
                     "{ color = HERE(iChannel3) * 2.; }") "," TAB("common", "Common", "", "",
                                                                  "#define HERE(c) "
                                                                  "texelFetch(c, ivec2(at), "
                                                                  "0)") "," TAB("buffer", "Buf A",
                                                                                "A",
                                                                                INPUT(
                                                                                    0, "buffer",
                                                                                    "A",
                                                                                    "") "," INPUT(1,
                                                                                                  "buffer",
                                                                                                  "B",
                                                                                                  ""),
                                                                                MAIN "{ color = "
                                                                                     "vec4(HERE("
                                                                                     "iChannel1).a,"
                                                                                     " 0, 0, "
                                                                                     "HERE("
                                                                                     "iChannel0).a "
                                                                                     "- at.x); "
                                                                                     "}")));
    ck_assert_int_eq(ag_shader_role(effect.type), AG_SHADER_GENERATOR);
    for (int frame = 0; frame < 3; frame++, ag_view_advance(&moment, 0.1))
        ASSERT_OUTPUT(output_of(&effect, NULL), 1e-4, (x + 0.5) * (frame + 1) / 100,
                      (x + 0.5) * frame / 50, (x + 0.5) * (frame + 1) / 50, 1);
}

TEST(a_buffer_keeps_the_pixels_that_are_discarded) {
    open_assets();
    AgEffect effect = load_text(EXPORT(TAB(
        "image", "Image", "", INPUT(0, "buffer", "A", ""),
        MAIN
        "{ color = texelFetch(iChannel0, ivec2(at), 0); }") "," TAB("buffer", "Buffer A", "A", "",
                                                                    MAIN "{ color = vec4(0.25 + "
                                                                         "iTime); if (int(at.x) != "
                                                                         "iFrame) discard; }")));
    for (int frame = 0; frame < 3; frame++, ag_view_advance(&moment, 0.25))
        ASSERT_OUTPUT(output_of(&effect, NULL), 1e-4, (x <= frame) * (x + 1) / 4.0,
                      (x <= frame) * (x + 1) / 4.0, (x <= frame) * (x + 1) / 4.0, 1);
}

TEST(an_export_says_how_each_channel_is_sampled) {
    open_assets();
    AgImage tile = noise_image(3, 2, AG_FORMAT_SRGBA8, 1, true);
    ASSERT_OK(ag_image_save(&tile, "near.png", &error));
    AgEffect effect = load_text("{\"Shader\": " EXPORT(TAB(
        "image", "Image", "",
        INPUT(0, "texture", "near", "\"filter\": \"nearest\", \"wrap\": \"repeat\", \"vflip\": \"true\"") "," INPUT(
            1, "texture", "near",
            "\"filter\": \"linear\", \"wrap\": \"clamp\", \"vflip\": \"false\"") "," INPUT(2,
                                                                                           "textur"
                                                                                           "e",
                                                                                           "far",
                                                                                           "\"filte"
                                                                                           "r\": "
                                                                                           "\"neare"
                                                                                           "st\", "
                                                                                           "\"srgb"
                                                                                           "\": "
                                                                                           "\"true"
                                                                                           "\""),
        MAIN "{ vec2 p = at / vec2(3, 2); color.r = texture(iChannel0, p + 0.1).r;"
             "color.g = texture(iChannel1, p).g; color.b = texture(iChannel2, vec2(0)).b; }")) "}");
    AgImage output;
    REFUSES(try_to_draw(&effect, NULL, &output), AG_ERROR_FILE,
            "set iChannel2=FILE, or put far.png");
    ASSERT_OK(ag_assets_load_param(assets, &effect, "iChannel2", "near.png", &error));
    ASSERT_OUTPUT(output_of(&effect, NULL), 0.005, code_at(&tile, x % 3, y % 2, 0),
                  code_at(&tile, ag_min(x, 2), y == 0, 1), to_linear(code_at(&tile, 0, 0, 2)), 1);
}

TEST(passes_that_differ_on_a_channel_get_a_parameter_each) {
    open_assets();
    AgEffect effect = load_text("[" EXPORT(TAB(
        "image", "Image", "", INPUT(0, "webcam", "camera", "") "," INPUT(1, "buffer", "A", ""),
        MAIN
        "{ color.r = texelFetch(iChannel0, ivec2(at), 0).r; color.g = texelFetch(iChannel1, "
        "ivec2(at), 0).g; }") "," TAB("buffer", "Buffer A", "A", INPUT(0, "texture", "wood", ""),
                                      MAIN
                                      "{ color = texelFetch(iChannel0, ivec2(at), 0); }")) "]");
    AgImage picture = noise_image(WIDE, TALL, AG_FORMAT_SRGBA8, 1, true);
    AgImage wood = noise_image(WIDE, TALL, AG_FORMAT_SRGBA8, 1, true);
    ASSERT_OK(
        ag_effect_set(&effect, "iChannel0_A", ag_sampler(ag_texture_from_image(wood)), &error));
    ASSERT_OUTPUT(output_of(&effect, &picture), 1e-3, code_at(&picture, x, y, 0),
                  code_at(&wood, x, y, 1), 0, 1);
}

TEST(music_is_decibels_under_a_wave) {
    open_assets();
    AgEffect effect = load_text(EXPORT(TAB(
        "image", "Image", "", INPUT(0, "music", "song", "") "," INPUT(1, "keyboard", "keys", ""),
        MAIN "{ color.r = texelFetch(iChannel0, ivec2(128, 0), 0).r + texture(iChannel1, at).r;"
             "color.g = texelFetch(iChannel0, ivec2(4, 1), 0).r; color.b = texelFetch(iChannel0, "
             "ivec2(300, 0), 0).r; }")));
    static float samples[4096];
    for (int i = 0; i < 4096; i++)
        samples[i] = (float)(0.01 * sin(2 * acos(-1) * i / 16));
    ag_assets_set_sound(assets, (AgSamples){samples, 4096, 1, 4096});
    moment.time = 1;
    ASSERT_OUTPUT(output_of(&effect, NULL), 1e-3, (20 * log10(0.01 * 0.42 / 2) + 100) / 70, 0.505,
                  0, 1);
}

#define SHOWS_CHANNEL_0(input) \
    TAB("image", "Image", "", input, MAIN "{ color = texelFetch(iChannel0, ivec2(at), 0); }")

TEST(a_texture_on_channel_0_makes_a_source_and_is_named_if_it_is_missing) {
    open_assets();
    AgImage image = noise_image(WIDE, TALL, AG_FORMAT_SRGBA8, 1, true);
    const char *text = EXPORT(SHOWS_CHANNEL_0(INPUT(0, "texture", "wood", "")));
    AgEffect missing = load_text(text);
    REFUSES(try_to_draw(&missing, &image, &(AgImage){0}), AG_ERROR_FILE, "put wood.png beside it");
    ASSERT_OK(ag_assets_load_param(assets, &missing, "iChannel0", "picture", &error));
    ASSERT_OUTPUT(output_of(&missing, &image), 1e-3, code_at(&image, x, y, 0),
                  code_at(&image, x, y, 1), code_at(&image, x, y, 2), 1);

    ASSERT_OK(ag_image_save(&image, "wood.png", &error));
    AgEffect present = load_text(text);
    ck_assert_int_eq(ag_shader_role(present.type), AG_SHADER_GENERATOR);
    ASSERT_OUTPUT(output_of(&present, NULL), 1e-3, code_at(&image, x, y, 0),
                  code_at(&image, x, y, 1), code_at(&image, x, y, 2), 1);
}

TEST(the_sites_grey_noise_has_only_red) {
    open_assets();
    AgImage image = noise_image(WIDE, TALL, AG_FORMAT_SRGBA8, 1, true);
    ASSERT_OK(ag_image_save(&image, "4dXGzn.png", &error));
    AgEffect effect = load_text(EXPORT(SHOWS_CHANNEL_0(INPUT(0, "texture", "4dXGzn", ""))));
    ASSERT_OUTPUT(output_of(&effect, NULL), 1e-3, code_at(&image, x, y, 0), 0, 0, 1);
}

TEST(a_sound_pass_is_skipped_with_a_note) {
    open_assets();
    AgEffect effect = load_text(EXPORT(TAB("sound", "", "", "", "?") "," SHOWS_CHANNEL_0("")));
    ck_assert_str_eq(notes_of(&effect), "its sound pass is skipped\n");
    ASSERT_OUTPUT(output_of(&effect, NULL), 0, 0, 0, 0, 1);
    ASSERT_FAILS(try_to_load("vec2 mainSound(int n, float t) { return vec2(0); }", &effect),
                 AG_ERROR_UNSUPPORTED, "open the shader's Image tab");
}

TEST(an_error_names_the_tab) {
    open_assets();
    AgEffect effect =
        load_text(EXPORT(TAB("image", "Image", "", "", "\\n\\n" MAIN "{ color = absent; }") "," TAB(
            "common", "Common", "", "", "\\nfloat f() { return lost; }")));
    AgImage output;
    REFUSES(try_to_draw(&effect, NULL, &output), AG_ERROR_SHADER, ".fs (Common):2: ");
    ASSERT_CONTAINS(ag_renderer_error(renderer), ".fs (Image):3: ");
}
