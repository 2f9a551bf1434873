/* afterglow view, in a real window. */
#include "cli/support.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static pid_t viewer;
static unsigned long window;

static void open_view(const char *command, const char *title) {
    viewer = start_on_desktop(command);
    window = focus_window(title);
}

static void press(const char *keys) {
    ck_assert_int_eq(shell("xdotool key %s", keys), 0);
}

static void leave(void) {
    press("Escape");
    ck_assert_msg(finish_command(viewer) == 0, "%s", complained);
}

static bool is_near(const uint8_t *pixel, uint32_t rgb) {
    for (int i = 0; i < 3; i++)
        if (abs(pixel[i] - (int)(rgb >> (16 - 8 * i) & 255)) > 1)
            return false;
    return true;
}

/* Waits until the window has a pixel of this colour, or with `wanted` false until it has none. */
static void wait_for(uint32_t rgb, bool wanted) {
    for (int tries = 0; tries < 3000; tries++) {
        AgImage shown = grab_window(window);
        bool found = false;
        for (int i = 0; i < shown.width * shown.height; i++)
            found |= is_near((const uint8_t *)shown.pixels + 4 * i, rgb);
        ag_image_free(&shown);
        if (found == wanted)
            return;
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    }
    ck_abort_msg("#%06x never %s", rgb, wanted ? "came" : "went");
}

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

/* Takes a screenshot, leaves, and runs what was printed. */
static void assert_printed_command_matches(void) {
    press("F12");
    leave();
    char command[4096];
    snprintf(command, sizeof command, "mv screenshot-*.png shot.png; %s", printed);
    SUCCEEDS(command);
    snprintf(printed, sizeof printed, "%s", command);
    AgImage shot = open_image("shot.png"), again = open_image("out.png");
    ck_assert(shot.width == again.width && shot.height == again.height);
    ASSERT_NEAR(worst_difference(&shot, &again), 0, 1);
}

TEST(the_printed_command_draws_what_was_on_screen) {
    save_shader("it's $a.fs", "float d = distance(isf_FragNormCoord, vec2(fract(TIME * 3.0), 0.3));"
                              "gl_FragColor = vec4(step(d, 0.1) * level, 0.2, 0.4, 1.0);");
    open_view("exec afterglow view \"it's \\$a.fs\" -e feedback -e blur -e grain --seed 7 "
              "--size 321x203 --time 0.2 --background '#102030'",
              "a.fs");
    /* Level rises twice, blur goes off, and the run is stepped from its start. */
    press("F1 Right Right Down Down Down Down Down Down Down Down Down Left");
    wait_for(0, false);
    press("space r");
    wait_until("sleep 0.5");
    press("space period period");
    wait_until("sleep 0.5");
    assert_printed_command_matches();
    ASSERT_CONTAINS(printed, "level=0.6 -e feedback -e grain ");
}

TEST(a_save_shows_and_a_broken_one_keeps_the_last_good_picture) {
    enum { ERROR_TEXT = 0xff7060 };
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
    wait_for(0xff7060, true);
    save_shader("a.fs", "gl_FragColor = vec4(0.2, 0.4, 0.6, 1.0);");
    wait_for(0x336699, true);
    leave();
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
    ASSERT_CONTAINS(printed, "afterglow render in.png --fps 60 --size 301x203 --frames ");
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
    ck_assert_int_eq(shell("xdotool mousemove --window %lu 230 30 mousedown 1", window), 0);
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
    enum { ERROR_TEXT = 0xff7060 };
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
