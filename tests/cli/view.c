/* afterglow view, in a real window. */
#include "cli/viewer.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static void save_shader(const char *path, const char *body) {
    char text[512];
    snprintf(text, sizeof text,
             "/*{\"INPUTS\": [{\"NAME\": \"level\", \"TYPE\": \"float\", \"DEFAULT\": 0.5, "
             "\"MIN\": 0, \"MAX\": 1}]}*/\nvoid main() {\n%s\n}\n",
             body);
    /* As editors do that replace the file. */
    save_text("draft", text);
    ck_assert_int_eq(rename("draft", path), 0);
}

TEST(the_printed_command_draws_what_was_on_screen) {
    save_shader("it's $a.fs", "float d = distance(isf_FragNormCoord, vec2(fract(TIME * 3.0), 0.3));"
                              "float clock = float(min(FRAMEINDEX, 20)) * 10.0 / 255.0;"
                              "gl_FragColor = vec4(step(d, 0.1) * level, 0.2, clock, 1.0);");
    open_view("exec afterglow view \"it's \\$a.fs\" -e feedback -e blur -e grain --seed 7 "
              "--size 321x203 --time 0.2 --background '#102030'",
              "a.fs");
    /* The original's blue tells the frame. Level rises twice, and blur goes off. */
    press("F1 c");
    wait_for(0x003300 + 120, true);
    press("Right Right Down Down Down Down Down Down Down Down Down Down Left r period period");
    wait_for(0x003300 + 20, true);
    press("space");
    wait_for(0x003300 + 200, true);
    press("space c");
    assert_printed_command_matches();
    ASSERT_CONTAINS(printed, "level=0.6 -e feedback -e grain ");
}

TEST(a_save_shows_and_a_broken_one_keeps_the_last_good_picture) {
    save_shader("a.fs", "gl_FragColor = vec4(level, 0.0, 0.0, 1.0);");
    open_view("exec afterglow view a.fs level=0.4 -e feedback half_life=3600 blur=0 --size 480x300",
              "a.fs");
    press("F1");
    wait_for(0x660000, true);
    save_shader("a.fs", "gl_FragColor = nonsense;");
    wait_for(ERROR_TEXT, true);
    wait_for(0x660000, true);
    /* The red is the old version's trail, and the green has the old value. */
    save_shader("a.fs", "gl_FragColor = vec4(0.0, level, 0.0, 1.0);");
    wait_for(0x666600, true);
    wait_for(ERROR_TEXT, false);
    press("r");
    wait_for(0x006600, true);
    leave();
    ASSERT_CONTAINS(complained, "a.fs:3");
    ck_assert(!strstr(strstr(complained, "a.fs:3") + 1, "afterglow: "));
}

TEST(a_shader_that_starts_broken_can_be_mended) {
    save_shader("a.fs", "gl_FragColor = nonsense;");
    open_view("exec afterglow view a.fs --size 480x300", "a.fs");
    wait_for(ERROR_TEXT, true);
    save_shader("a.fs", "gl_FragColor = vec4(0.2, 0.4, 0.6, 1.0);");
    wait_for(0x336699, true);
    leave();
}

TEST_EACH(a_file_that_does_not_load_is_shown_until_it_is_mended, 2) {
    save_flat("in.png", 480, 270, 0xffffffff);
    save_text("a.frag", "#include \"absent.glsl\"\nvoid main() { gl_FragColor = COLOR; }\n");
    save_text("a.look", "\na.frag\n");
    open_view(run ? "exec afterglow view in.png -e a.look" : "exec afterglow view a.frag",
              "Waiting");
    wait_for(ERROR_TEXT, true);
    save_text("absent.glsl", "#define COLOR vec4(0.2, 0.4, 0.6, 1.0)\n");
    window = focus_window(run ? "^in.png" : "^a.frag");
    wait_for(0x336699, true);
    leave();
    ASSERT_CONTAINS(complained, "absent.glsl");
}

TEST(leaving_a_broken_file_fails_and_a_missing_one_opens_nothing) {
    save_text("a.fs", "/*{ not JSON }*/");
    open_view("exec afterglow view a.fs", "Waiting");
    press("Escape");
    ck_assert_int_ne(finish_command(viewer), 0);
    ck_assert_str_eq(printed, "");
    COMPLAINS(1, "afterglow view b.fs", "b.fs");
}

TEST(keys_step_round_a_folders_looks_past_a_broken_one) {
    save_flat("in.png", 480, 270, 0xffffffff);
    SUCCEEDS("mkdir set; cd set; echo grade gain=1,0,0 >a.look; echo grade gain=0,1,0 >b.look; "
             "echo nonsense >c.look; printf 'blur\\ngrade gain=0,0,1' >é.look; touch b.txt");
    open_view("exec afterglow view in.png -e set/b.look -e exposure stops=-1", "in.png");
    wait_for(0x00bc00, true);
    press("Next");
    wait_for(ERROR_TEXT, true);
    wait_for(0x00bc00, true);
    press("Next");
    wait_for(0x0000bc, true);
    wait_for(ERROR_TEXT, false);
    press("Next");
    wait_for(0xbc0000, true);
    press("Prior");
    wait_for(0x0000bc, true);
    leave();
    ASSERT_CONTAINS(printed, "in.png -e blur -e grade gain=0,0,1 -e exposure stops=-1 ");
}

/* The screen is 1280x720. */
TEST(a_photograph_keeps_its_shape_and_its_own_size_in_any_window) {
    SUCCEEDS("oiiotool --pattern checker:width=400:height=400:color1=.3,.3,.3 1600x2400 3 -d uint8 "
             "-o in.png");
    open_view("exec afterglow view in.png -e blur sigma=60 -e vignette color=#ff0000", "in.png");
    press("F1");
    wait_for(0, false);
    ck_assert_int_eq(shell("xdotool windowsize --sync %lu 700 300", window), 0);
    wait_for(0, true);
    press("F12");
    leave();
    ck_assert(!strstr(printed, "--size"));
    char command[1024];
    snprintf(command, sizeof command, "mv screenshot-*.png shot.png; %.500s", printed);
    SUCCEEDS(command);
    ck_assert_int_eq(count_images("out.png", 1600, 2400), 1);
    SUCCEEDS("afterglow render out.png --size 200x -o small.png");
    AgImage shot = open_image("shot.png"), small = open_image("small.png");
    ck_assert_int_eq(shot.width, 700);
    AgImage middle = ag_image_crop(&shot, (AgRect){250, 0, 200, 300});
    ASSERT_NEAR(worst_difference(&middle, &small), 0, 4);
    assert_rgba_at(&shot, 249, 0, 0x000000ff, 0);
    assert_rgba_at(&shot, 450, 299, 0x000000ff, 0);
}

TEST(fullscreen_keeps_the_pictures_shape) {
    save_flat("in.png", 200, 300, 0x336699ff);
    open_view("exec afterglow view in.png -e feedback", "in.png");
    wait_for(0x336699, true);
    ck_assert_int_eq(shell("HOME=$PWD openbox --sm-disable --startup 'touch managed' >log 2>&1 &"),
                     0);
    wait_until("test -e managed");
    focus_window("in.png");
    press("F1 F11");
    wait_until("xdotool getwindowgeometry $(cat window-id) | grep 1280x720");
    wait_for(0, true);
    press("F12");
    leave();
    SUCCEEDS("mv screenshot-*.png shot.png");
    AgImage shot = open_image("shot.png");
    assert_rgba_at(&shot, 399, 360, 0x000000ff, 0);
    assert_rgba_at(&shot, 400, 0, 0x336699ff, 1);
    assert_rgba_at(&shot, 879, 719, 0x336699ff, 1);
    assert_rgba_at(&shot, 880, 360, 0x000000ff, 0);
}

TEST(an_image_reloads_and_compares_with_its_original) {
    save_flat("in.png", 301, 203, 0x89bcbcff);
    open_view("exec afterglow view in.png -e exposure stops=-1", "in.png");
    press("F1");
    wait_for(0x638989, true);
    press("c");
    wait_for(0x89bcbc, true);
    save_flat("in.png", 301, 203, 0xbc89bcff);
    wait_for(0xbc89bc, true);
    press("c");
    wait_for(0x896389, true);
    press("Down Left d Up Right");
    wait_for(0xbc89bc, true);
    kill(viewer, SIGTERM);
    ck_assert_int_eq(finish_command(viewer), 0);
    ASSERT_CONTAINS(printed, "afterglow render in.png --fps 60 --frames ");
}

TEST(a_key_shows_each_pass_and_then_the_result_again) {
    save_flat("in.png", 301, 203, 0x89bcbcff);
    open_view("exec afterglow view in.png -e blur sigma=1 -e exposure stops=-1", "in.png");
    press("F1");
    wait_for(0x638989, true);
    press("p");
    wait_for(0x89bcbc, true);
    press("p");
    wait_for(0x638989, true);
    leave();
}

TEST(a_sequence_loops_and_records) {
    save_flat("0.png", 200, 120, 0x804020ff);
    save_flat("1.png", 200, 120, 0x204080ff);
    open_view("exec afterglow view %d.png --fps 5", "d.png");
    press("F1 F10");
    for (int loop = 0; loop < 2; loop++) {
        wait_for(0x204080, true);
        wait_for(0x804020, true);
    }
    press("F10 space");
    assert_printed_command_matches();
    SUCCEEDS("ffprobe -v error -show_entries stream=r_frame_rate *.mp4");
    ASSERT_CONTAINS(printed, "=5/1");
}

TEST(the_mouse_reaches_a_shader_and_the_printed_command) {
    save_text("m.glsl", "void mainImage(out vec4 color, vec2 pixel) {\n"
                        "    color = vec4(floor(iMouse.xy / 51.0) * 0.2, 0.6, 1.0);\n"
                        "}\n");
    open_view("exec afterglow view m.glsl --size 301x203", "m.glsl");
    press("F1");
    mouse(230, 30, "mousedown 1");
    wait_for(0xcc9999, true);
    ck_assert_int_eq(shell("xdotool mouseup 1"), 0);
    assert_printed_command_matches();
}

TEST(no_display_is_named) {
    save_flat("in.png", 3, 3, 0);
    COMPLAINS(1, "env -u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR afterglow view in.png",
              "display");
}

TEST(a_lut_reloads) {
    save_flat("in.png", 301, 203, 0x808080ff);
    save_text("look.cube", "LUT_1D_SIZE 2\n0.2 0.4 0.6\n0.2 0.4 0.6\n");
    open_view("exec afterglow view in.png -e lut file=look.cube --timings", "in.png");
    wait_for(0x336699, true);
    save_text("look.cube", "LUT_1D_SIZE 2\n0.6 0.4 0.2\n0.6 0.4 0.2\n");
    wait_for(0x996633, true);
    assert_printed_command_matches();
}

TEST(a_paused_start_steps_and_an_event_is_kept) {
    save_text("e.fs", "/*{\"INPUTS\": [{\"NAME\": \"flash\", \"TYPE\": \"event\"}]}*/\n"
                      "void main() { gl_FragColor = vec4(TIME / 10.0, flash, 0.6, 1.0); }\n");
    open_view("exec afterglow view e.fs --fps 1 --time 4 --size 301x203", "e.fs");
    press("F1");
    wait_for(0x660099, true);
    press("period period period");
    wait_for(0xb30099, true);
    press("Right period");
    wait_for(0xccff99, true);
    assert_printed_command_matches();
    ASSERT_CONTAINS(printed, "e.fs flash=8 --fps 1 --size 301x203 --frames 8:9 ");
}

TEST(a_screenshot_that_fails_is_told) {
    save_flat("in.png", 301, 203, 0x808080ff);
    open_view("sh -c 'mkdir gone; cd gone; rmdir ../gone; exec afterglow view \"$OLDPWD/in.png\"'",
              "in.png");
    press("F12");
    leave();
    ASSERT_CONTAINS(complained, "afterglow: cannot write 'screenshot-");
}

TEST(a_look_reloads_and_is_saved_with_what_was_changed) {
    save_flat("in.png", 480, 300, 0xffffffff);
    save_text("a.look", "grade gain=1,0,0");
    open_view("exec afterglow view in.png -e exposure -e a.look --crop 400x300", "in.png");
    press("F1");
    wait_for(0xff0000, true);
    save_text("a.look", "\nfog");
    wait_for(ERROR_TEXT, true);
    wait_for(0xff0000, true);
    save_text("a.look", "grade gain=0,1,0\nblur sigma=0..1");
    wait_for(0x00ff00, true);
    wait_for(ERROR_TEXT, false);
    press("space Down Left s");
    wait_until("test -e saved.look");
    assert_file_holds("saved.look",
                      "version 1\nexposure stops=-0.1\ngrade gain=0,1,0\nblur sigma=0..1\n");
    assert_printed_command_matches();
    ASSERT_CONTAINS(printed, "-e blur sigma=0..1 --fps 60 --duration 10 --crop 400x300");
}

TEST(a_render_brings_its_own_depth_each_time_that_it_is_saved) {
#define RENDER_AT(z)                                                                     \
    "oiiotool --pattern constant:color=1,0,0," z " 640x480 4 --chnames L.R,L.G,L.B,L.Z " \
    "-o new.exr && mv new.exr a.exr"
    SUCCEEDS(RENDER_AT("25"));
    open_view("exec afterglow view a.exr layer=L -e depth-linearize near=0 far=100", "a.exr");
    wait_for(0x898989, true);
    ck_assert_int_eq(shell("%s", RENDER_AT("50")), 0);
    wait_for(0xbcbcbc, true);
    leave();
    ASSERT_CONTAINS(printed, "a.exr layer=L -e");
}

TEST(a_shader_that_reads_the_keyboard_has_the_keys_until_tab) {
    save_text("game.glsl", "#iChannel0 \"keyboard\"\nvoid mainImage(out vec4 color, vec2 at) {"
                           "color.r = texelFetch(iChannel0, ivec2(37, 0), 0).r;"
                           "color.g = texelFetch(iChannel0, ivec2(83, 2), 0).r; color.b = .2; }");
    open_view("exec afterglow view game.glsl --size 480x270", "game.glsl");
    ck_assert_int_eq(shell("xdotool keydown Left"), 0);
    wait_for(0xff0033, true);
    ck_assert_int_eq(shell("xdotool keyup Left"), 0);
    press("s");
    wait_for(0x00ff33, true);
    ck_assert_int_ne(access("saved.look", F_OK), 0);
    press("Tab s");
    wait_until("test -e saved.look");
    wait_for(0x00ff33, true);
    leave();
}
