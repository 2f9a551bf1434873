/* The viewer's panels, under a real mouse. Every window here is 480x270. */
#include "cli/viewer.h"

#include <stdio.h>
#include <stdlib.h>

enum { BAR_WIDTH = 224, GRADIENT_LEFT = 122, GRADIENT_WIDTH = 110, TIMELINE_Y = 246 };

static int row_y(int row) {
    return 44 + 20 * row;
}

/* The panels answer to the mouse only once they have been drawn. */
static void open_panels(const char *command, const char *title) {
    enum { ACCENT = 0xffc06e };
    open_view(command, title);
    wait_for(ACCENT, true);
}

/* The window sees one click in a frame. A saved look tells that it has taken all that came before.
 */
static void wait_for_redraw(void) {
    ck_assert_int_eq(shell("rm -f saved.look; xdotool key s"), 0);
    wait_until("test -e saved.look");
}

static void drag(int row, int from, int to) {
    mouse(from, row_y(row), "mousedown 1");
    mouse(to, row_y(row) + 25, "mouseup 1");
}

static void save_knobs(void) {
    save_text("k.fs",
              "/*{\"INPUTS\": ["
              "{\"NAME\": \"red\", \"TYPE\": \"float\", \"DEFAULT\": 3, \"MIN\": 2, \"MAX\": 7},"
              "{\"NAME\": \"green\", \"TYPE\": \"bool\", \"DEFAULT\": false},"
              "{\"NAME\": \"blue\", \"TYPE\": \"long\", \"VALUES\": [1, 3], \"LABELS\": [\"dim\", "
              "\"lit\"], \"DEFAULT\": 1}]}*/\n"
              "void main() { gl_FragColor = vec4((red - 2.0) / 5.0, green ? 0.8 : 0.4, float(blue) "
              "/ 5.0, 1.0); }");
}

TEST(values_are_dragged_within_their_ranges_and_switches_are_clicked) {
    save_knobs();
    open_panels("exec afterglow view k.fs -e exposure stops=-1 --size 480x270", "k.fs");
    mouse(100, row_y(3), "click 1");
    wait_for(0x336633, true);
    drag(0, 30, 30 + BAR_WIDTH / 2);
    wait_for(0xb26633, true);
    drag(0, 200, 470);
    wait_for(0xff6633, true);
    mouse(100, row_y(0), "click 3");
    wait_for(0x336633, true);
    drag(0, 200, 200 - BAR_WIDTH / 4);
    wait_for(0x006633, true);
    mouse(100, row_y(1), "click 1");
    wait_for(0x00cc33, true);
    mouse(100, row_y(2), "click 1");
    wait_for(0x00cc99, true);
    assert_printed_command_matches();
    ASSERT_CONTAINS(printed, "k.fs red=2 green=true blue=lit --fps");
}

TEST(the_wheel_reaches_rows_that_do_not_fit) {
    save_flat("in.png", 480, 270, 0x89bcbcff);
    open_panels("exec afterglow view in.png -e grade -e exposure stops=-1", "in.png");
    wait_for(0x638989, true);
    /* The last of the nine rows is then exposure's mix. */
    mouse(100, row_y(2), "click --repeat 5 --delay 1 5");
    wait_for_redraw();
    drag(8, 230, 0);
    wait_for(0x89bcbc, true);
    leave();
    ASSERT_CONTAINS(printed, "-e grade -e exposure stops=-1 mix=0 ");
}

TEST(a_colour_is_picked_from_its_sliders_or_from_the_picture) {
    save_flat("in.png", 480, 270, 0x3399ccff);
    save_text("c.fs", "/*{\"INPUTS\": [{\"NAME\": \"inputImage\", \"TYPE\": \"image\"},"
                      "{\"NAME\": \"ink\", \"TYPE\": \"color\", \"DEFAULT\": [0, 0, 0, 1]}]}*/\n"
                      "void main() { gl_FragColor = vec4(ink.rgb * 0.6, 1.0); }");
    open_panels("exec afterglow view in.png -e c.fs", "in.png");
    /* Black keeps the hue and the saturation that it is given, until it is brightened. */
    mouse(GRADIENT_LEFT + GRADIENT_WIDTH / 2, row_y(2), "click 1");
    wait_for_redraw();
    drag(3, GRADIENT_LEFT + 5, 400);
    wait_for_redraw();
    drag(4, GRADIENT_LEFT + 5, 400);
    wait_for(0x009999, true);
    mouse(60, row_y(1), "click 1");
    wait_for_redraw();
    mouse(400, 150, "click 1");
    wait_for(0x1f5c7a, true);
    leave();
    ASSERT_CONTAINS(printed, "c.fs ink='#3399cc' ");
}

TEST(a_click_focuses_on_what_is_under_it) {
    /* A portrait picture, so that it lies in the middle of the window. Its upper half is nearer. */
    SUCCEEDS("oiiotool --pattern constant:color=.2,.2,.2,2.5 400x540 4 --fill:color=.2,.2,.2,12.3 "
             "400x270+0+270 --chnames R,G,B,Z -o in.exr");
    open_panels("exec afterglow view in.exr -e depth-of-field focus=5", "in.exr");
    ck_assert_int_eq(shell("xdotool windowsize --sync %lu 480 270", window), 0);
    wait_for(0, true);
    for (int i = 0; i < 2; i++) {
        mouse(330, i ? 140 : 130, "click 1");
        wait_until(i ? "xdotool key s; grep -q 'focus=12.3$' saved*"
                     : "xdotool key s; grep -q 'focus=2.5$' saved*");
    }
    leave();
}

TEST(time_is_scrubbed_and_the_button_pauses) {
    save_text("t.fs", "/*{}*/ void main() { gl_FragColor = vec4(TIME / 25.5, 0.4, 0.2, 1.0); }");
    open_panels("exec afterglow view t.fs --fps 1 --duration 21 --time 3 --size 480x270", "t.fs");
    wait_for(0x1e6633, true);
    mouse(227, TIMELINE_Y, "mousedown 1");
    wait_for(0x646633, true);
    mouse(479, 100, "");
    wait_for(0xc86633, true);
    mouse(0, 100, "mouseup 1");
    wait_for(0x006633, true);
    mouse(26, TIMELINE_Y, "click 1");
    wait_for(0x006633, false);
    leave();
}

TEST(a_shader_does_not_get_the_mouse_that_works_a_panel) {
    save_text("m.glsl", "uniform float green; void mainImage(out vec4 color, vec2 pixel) {\n"
                        "    color = vec4(step(1.0, iMouse.x), min(green, 0.4), 0.6, 1.0);\n}\n");
    open_panels("exec afterglow view m.glsl --size 480x270", "m.glsl");
    drag(0, 100, 400);
    wait_for(0x006699, true);
    mouse(400, 100, "click 1");
    wait_for(0xff6699, true);
    leave();
}
