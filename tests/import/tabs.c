/* Shadertoy's tabs as files, and what their channels can be given. */
#include "import/support.h"

#include <stdio.h>

#define MAIN "void mainImage(out vec4 color, in vec2 at) "

static AgEffect load_file(const char *path) {
    AgEffect effect;
    ASSERT_OK(ag_assets_load_effect(assets, path, &effect, &error));
    return effect;
}

TEST_EACH(tabs_are_found_by_name_and_read_the_buffer_of_each_channels_number, 3) {
    static const char *const names[][5] = {
        {"Image.glsl", "Common.glsl", "Buffer A.glsl", "Buffer B.glsl", "Sound.glsl"},
        {"sea-image.frag", "sea-common.frag", "sea-buffer-a.frag", "sea-bufB.frag",
         "sea-sound.frag"},
        {"sea.glsl", "sea_common.glsl", "sea_BufA.glsl", "sea.BufferB.GLSL", "sea_sound.glsl"},
    };
    open_assets();
    save_file(names[run][0], MAIN "{ color = vec4(HERE(iChannel0), HERE(iChannel1), 0, 0); }");
    save_file(names[run][1], "#define HERE(c) texelFetch(c, ivec2(at), 0).r");
    save_file(names[run][2], MAIN "{ color.r = HERE(iChannel0) + 0.1; }");
    save_file(names[run][3], MAIN "{ color.r = HERE(iChannel0) * 2.; }");
    save_file(names[run][4], "vec2 mainSound(int n, float t) { return vec2(0); }");
    save_file("other-common.glsl", "#error");
    AgEffect effect = load_file(names[run][0]);
    ck_assert_int_eq(ag_shader_role(effect.type), AG_SHADER_GENERATOR);
    ASSERT_CONTAINS(notes_of(&effect), "sound pass is skipped");
    ASSERT_CONTAINS(notes_of(&effect), "nothing says what iChannel0_B reads");
    for (int frame = 1; frame < 3; frame++, ag_view_advance(&moment, 0.1))
        ASSERT_OUTPUT(output_of(&effect, NULL), 1e-3, 0.1 * frame, 0.2 * frame, 0, 1);

    /* Buffer A now adds to what Buffer B had on the frame before. */
    ag_chain_state_reset(renderer, NULL);
    ASSERT_OK(ag_assets_load_param(assets, &effect, "iChannel0_A", "buffer-b", &error));
    ASSERT_OUTPUT(output_of(&effect, NULL), 1e-3, 0.1, 0.2, 0, 1);
    ag_view_advance(&moment, 0.1);
    ASSERT_OUTPUT(output_of(&effect, NULL), 1e-3, 0.3, 0.6, 0, 1);
    ASSERT_FAILS(ag_assets_load_param(assets, &effect, "iChannel0", "Buffer C", &error),
                 AG_ERROR_INVALID, "it has no buffer-c");
}

TEST(directives_say_what_is_on_each_channel) {
    open_assets();
    AgImage tile = noise_image(3, 2, AG_FORMAT_SRGBA8, 1, true);
    ASSERT_OK(ag_image_save(&tile, "tile.png", &error));
    save_file("Common.glsl", "const float step = 0.25;");
    save_file("Buffer C.glsl",
              "#iChannel3 \"self\"\n" MAIN "{ color = texture(iChannel3, at) + step; }");
    save_file(
        "Image.glsl",
        "#include \"Common.glsl\"\n#iChannel1 'file://Buffer C.glsl'\n"
        "#iChannel0 \"file://tile.png\"\n#iChannel0::WrapMode \"Clamp\"\n"
        "#iChannel0::MinFilter \"Nearest\"\n// #iChannel2 \"absent.png\"\n" MAIN
        "{ color.r = texture(iChannel0, at / vec2(3, 2)).r; color.g = texture(iChannel1, at).r; }");
    AgEffect effect = load_file("Image.glsl");
    ck_assert_str_eq(notes_of(&effect), "");
    for (int frame = 1; frame < 3; frame++, ag_view_advance(&moment, 0.1))
        ASSERT_OUTPUT(output_of(&effect, NULL), 0.005,
                      code_at(&tile, ag_min(x, 2), ag_min(y, 1), 0), 0.25 * frame, 0, 1);

    ASSERT_FAILS(try_to_load("\n#iChannel0 \"other.glsl\"\n" MAIN "{}", &effect),
                 AG_ERROR_MALFORMED, ":2: #iChannel0 takes");
    ASSERT_FAILS(try_to_load("#iChannel0 \"file://../tile.png\"\n" MAIN
                             "{ color = texture(iChannel0, at); }",
                             &effect),
                 AG_ERROR_FILE, "../tile.png");
}

TEST(any_channel_of_a_pasted_tab_takes_music) {
    open_assets();
    AgEffect effect = load_text(MAIN "{ color.rg = vec2(texelFetch(iChannel2, ivec2(9, 1), 0).r,"
                                     "iChannelResolution[2].x / 1000.); }");
    ck_assert(!ag_effect_reads(&effect, AG_INPUT_SOUND));
    ASSERT_OK(ag_assets_load_param(assets, &effect, "iChannel2", "music", &error));
    ck_assert(ag_effect_reads(&effect, AG_INPUT_SOUND));
    static float samples[4096];
    for (int i = 0; i < AG_COUNT(samples); i++)
        samples[i] = 0.4f;
    ag_assets_set_sound(assets, (AgSamples){samples, 4096, 1, 4096});
    moment.time = 1;
    ASSERT_OUTPUT(output_of(&effect, NULL), 1e-3, 0.7, 0.512, 0, 1);
}

TEST(the_keyboard_has_rows_for_held_pressed_and_toggled) {
    open_assets();
    AgEffect effect =
        load_text("#iChannel1 \"keyboard\"\n" MAIN "{ for (int row = 0; row < 3; row++)"
                  "color[row] = texelFetch(iChannel1, ivec2(64 + int(at.x), row), 0).r; }");
    ck_assert(ag_effect_reads(&effect, AG_INPUT_KEYBOARD));
    static const int steps[][3] = {{0, 0, 0}, {1, 1, 1}, {1, 0, 1}, {0, 0, 1}, {1, 1, 0}};
    for (int i = 0; i < AG_COUNT(steps); i++) {
        ag_assets_set_keys(assets, (bool[AG_KEY_CODES]){['B'] = steps[i][0]});
        ASSERT_OUTPUT(output_of(&effect, NULL), 1e-3, x == 2 && steps[i][0], x == 2 && steps[i][1],
                      x == 2 && steps[i][2], 1);
    }
}
