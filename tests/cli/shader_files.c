/* Shader files of each dialect, as the command takes them. */
#include "cli/support.h"

#include <stdio.h>

#define MAIN "void mainImage(out vec4 color, in vec2 at) "
#define SHOWS_THE_WAVE MAIN "{ color = texelFetch(iChannel1, ivec2(9, 1), 0); }"
#define MAKE_SOUND "ffmpeg -v error -f lavfi -i 'aevalsrc=0.6|0.6:d=1' song.wav && "

static void assert_flat(const char *path, int red, int green, int blue) {
    AgImage image = open_image(path);
    const int expected[] = {red, green, blue};
    const uint8_t *pixel = image.pixels;
    for (int i = 0; i < image.width * image.height; i++, pixel += 4)
        for (int c = 0; c < 3; c++)
            ASSERT_NEAR(pixel[c], expected[c], 2);
}

static void save_export(const char *type, const char *file) {
    char text[512];
    snprintf(text, sizeof text,
             "{\"renderpass\": [{\"type\": \"sound\"}, {\"type\": \"image\", \"code\": \"%s\","
             "\"inputs\": [{\"channel\": 1, \"type\": \"%s\", \"filepath\": \"/media/%s\"}]}]}",
             SHOWS_THE_WAVE, type, file);
    save_text("site.json", text);
}

TEST(a_uniform_that_nothing_sets_is_named_and_can_be_set) {
    save_text("a.frag",
              "uniform float level; void main() { gl_FragColor = vec4(level, 0, 0, 1); }");
    COMPLAINS(0, "afterglow render a.frag --size 3x2 -o a.png",
              "a.frag: nothing sets the uniform \"level\"");
    SUCCEEDS("afterglow render a.frag level=0.2 --size 3x2 -o a.png");
    ck_assert_ptr_null(strstr(complained, "level"));
    assert_flat("a.png", 51, 0, 0);
}

TEST(a_transition_ends_on_a_shader) {
    save_flat("red.png", 3, 2, 0xff0000ff);
    save_text("blue.glsl", MAIN "{ color.b = 1.; }");
    save_text("fade.glsl",
              "vec4 transition(vec2 p) { return mix(getFromColor(p), getToColor(p), progress); }");
    SUCCEEDS("afterglow render red.png -e fade.glsl endImage=blue.glsl progress=0.2 -o a.png");
    assert_flat("a.png", 204, 0, 51);
    save_text("blue.glsl", "\n" MAIN "{");
    COMPLAINS(1, "afterglow render red.png -e blend layer=blue.glsl -o a.png", "blue.glsl:2: ");
}

TEST(a_sound_file_goes_on_any_channel_and_reaches_a_layer) {
    save_text("wave.glsl", SHOWS_THE_WAVE);
    SUCCEEDS(MAKE_SOUND
             "afterglow render wave.glsl iChannel1=song.wav --size 3x2 --time 0.5 -o a.png");
    assert_flat("a.png", 204, 204, 204);
    save_text("heard.glsl", "#iChannel1 \"music\"\n" SHOWS_THE_WAVE);
    COMPLAINS(0, "afterglow render a.png -e blend layer=heard.glsl -o b.png", "listens");
    assert_flat("b.png", 128, 128, 128);
    SUCCEEDS(
        "afterglow render b.png -e blend layer=heard.glsl --sound song.wav --time 0.5 -o c.png");
    assert_flat("c.png", 204, 204, 204);
}

TEST(an_export_plays_the_music_and_the_video_that_are_beside_it) {
    save_export("music", "song.wav");
    COMPLAINS(0, MAKE_SOUND "afterglow render site.json --size 3x2 --time 0.5 -o a.png",
              "site.json: its sound pass is skipped");
    assert_flat("a.png", 204, 204, 204);
    save_export("video", "clip.mov");
    COMPLAINS(2, "afterglow render site.json --size 3x2 -o a.png", "needs a picture");
    SUCCEEDS(
        "ffmpeg -v error -f lavfi -i color=0x3366cc:16x16:d=0.2,format=rgb24 -c:v png clip.mov "
        "&& afterglow render site.json --size 3x2 -o a.png");
    assert_flat("a.png", 0x33, 0x66, 0xcc);
}

TEST(a_cube_map_that_lacks_a_face_says_so) {
    save_text("sky.glsl", MAIN "{ color = texture(iChannel0, at.xyx); }");
    save_flat("sky.png", 2, 2, 0xff0000ff);
    COMPLAINS(1, "afterglow render sky.glsl iChannel0=sky.png -o a.png", "'sky_1.png' is missing");
}
