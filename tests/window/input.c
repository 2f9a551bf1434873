/* Polling, the orbit camera and fullscreen, with input sent from outside. */
#include <afterglow/afterglow.h>

#include "support/desktop.h"
#include "support/test.h"

#include <time.h>

enum { WIDTH = 400, HEIGHT = 200 };

static AgWindow *window;
static unsigned long window_id;
static AgCamera camera;

static void close_window(void *opened) {
    ASSERT_OK(ag_window_close(opened, &error));
}

static void next_frame(void) {
    ck_assert(ag_window_begin(window));
    ag_window_end(window);
}

/* Runs xdotool, and then a frame. */
static AgPointer send(const char *commands) {
    ck_assert_int_eq(shell("xdotool %s", commands), 0);
    next_frame();
    return ag_window_pointer(window);
}

static AgWindowOptions test_options(void) {
    AgWindowOptions options = ag_window_options("under test");
    options.width = WIDTH;
    options.height = HEIGHT;
    options.step = 0.5;
    return options;
}

static void open_window(AgWindowOptions options) {
    ASSERT_OK(ag_window_open(&window, &options, &error));
    after_test(close_window, window);
    window_id = focus_window(options.title);
    ck_assert_int_eq(shell("xdotool mousemove --window %lu 100 50", window_id), 0);
    next_frame();
}

TEST(keys_are_down_while_held_and_for_one_frame_when_tapped) {
    start_desktop();
    open_window(test_options());
    send("keydown w keydown Shift_L key space");
    ck_assert(ag_window_key_down(window, "W") && ag_window_key_down(window, "Left Shift"));
    ck_assert(ag_window_key_down(window, "Space") && !ag_window_key_down(window, "S"));
    send("keyup Shift_L");
    ck_assert(ag_window_key_down(window, "W") && !ag_window_key_down(window, "Left Shift"));
    ck_assert(!ag_window_key_down(window, "Space"));
}

static void poll_misspelt_key(AgWindow *polled, void *user) {
    (void)user;
    ck_assert(!ag_window_key_down(polled, "W") && !ag_window_key_down(polled, "Spcae"));
}

TEST(a_misspelt_key_ends_the_run_with_its_name) {
    AgWindowOptions options = test_options();
    options.headless = true;
    options.input = poll_misspelt_key;
    ASSERT_OK(ag_window_open(&window, &options, &error));
    ag_window_run(window, &(AgPicture){0});
    ASSERT_FAILS(ag_window_close(window, &error), AG_ERROR_INVALID, "'Spcae'");
}

TEST(every_button_the_wheel_and_drags_are_polled) {
    start_desktop();
    open_window(test_options());
    AgPointer pointer = send(
        "mousemove_relative 9 9 mousedown 3 mousemove_relative -- 20 -7 click 2 click 8 click 9");
    ck_assert_uint_eq(pointer.held, AG_BUTTON_RIGHT);
    ck_assert_uint_eq(pointer.released, AG_BUTTON_MIDDLE | AG_BUTTON_BACK | AG_BUTTON_FORWARD);
    ck_assert_uint_eq(pointer.pressed, pointer.held | pointer.released);
    ck_assert(pointer.drag[0] == 20 && pointer.drag[1] == -7 && pointer.x == 129 && !pointer.down);

    pointer = send("mouseup 3 click 4 click 4 click 4 click 5 click 7");
    ck_assert(!pointer.held && !pointer.pressed && pointer.released == AG_BUTTON_RIGHT);
    ck_assert(pointer.wheel[0] == 1 && pointer.wheel[1] == 2 && pointer.drag[0] == 0);
}

static void assert_at(const float *point, double x, double y, double z) {
    ASSERT_NEAR(point[0], x, 1e-3);
    ASSERT_NEAR(point[1], y, 1e-3);
    ASSERT_NEAR(point[2], z, 1e-3);
}

static void open_orbit(AgOrbit orbit) {
    start_desktop();
    camera = ag_perspective_camera(90, 1, 100);
    camera.position[2] = 4;
    AgWindowOptions options = test_options();
    options.orbit = orbit;
    open_window(options);
}

TEST(the_orbit_turns_zooms_and_slides) {
    open_orbit((AgOrbit){&camera});
    send("mousedown 1 mousemove_relative 100 0 mouseup 1");
    assert_at(camera.position, -4, 0, 0);
    send("click --repeat 5 --delay 5 4");
    assert_at(camera.position, -2, 0, 0);
    /* The view is now 4 units high, and +z is on its right. */
    send("mousedown 3 mousemove_relative 50 25 mouseup 3");
    assert_at(camera.look_at, 0, 0.5, -1);
    assert_at(camera.position, -2, 0.5, -1);
    send("mousedown 1 mousemove_relative 0 50 mouseup 1");
    assert_at(camera.position, -sqrt(2), 0.5 + sqrt(2), -1);
}

TEST(the_orbit_spins_until_it_is_dragged_and_keeps_its_limits) {
    open_orbit((AgOrbit){&camera, .spin = 180, .distance = {3, 5}, .elevation = {0, 30}});
    next_frame();
    assert_at(camera.position, 4, 0, 0);
    send("mousedown 1 mousemove_relative 0 120 mouseup 1 click --repeat 9 --delay 5 5");
    next_frame();
    assert_at(camera.position, 2.5 * sqrt(3), 2.5, 0);
}

/* The window manager answers in its own time. */
static void wait_for_size(int width, int height) {
    const AgView *view = ag_window_view(window);
    for (int i = 0; i < 3000 && (view->width != width || view->height != height); i++) {
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
        next_frame();
    }
    ck_assert(view->width == width && view->height == height);
}

TEST_EACH(the_fullscreen_key_fills_the_screen_and_goes_back, 2) {
    start_desktop();
    ck_assert_int_eq(shell("HOME=$PWD openbox --sm-disable --startup 'touch managed' >log 2>&1 &"),
                     0);
    wait_until("test -e managed");
    AgWindowOptions options = test_options();
    options.fullscreen = run;
    open_window(options);
    if (!options.fullscreen)
        send("key F11");
    wait_for_size(1280, 720);
    send("key F11");
    wait_for_size(WIDTH, HEIGHT);
}

TEST(a_program_may_take_the_fullscreen_key) {
    bool pressed = false;
    AgKey key = ag_toggle_key("F11", "mine", &pressed);
    AgWindowOptions options = test_options();
    options.headless = true;
    options.keys = &key;
    options.key_count = 1;
    options.press = "F11";
    ASSERT_OK(ag_window_open(&window, &options, &error));
    close_window(window);
    ck_assert(pressed);
}
