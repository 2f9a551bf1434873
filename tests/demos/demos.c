/* The demos, run as a user runs them. */
#include "support/desktop.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

#define DEMOS "'" BUILD_FOLDER "'/demos/"

enum { WIDTH = 241, HEIGHT = 135 };
static const char *const demos[] = {
    "first", "render-targets", "depth-viewer", "feedback-visualizer", "readback", "post-stack"};

static AgImage run_demo(const char *demo, int scale, const char *arguments) {
    ck_assert_int_eq(shell(DEMOS "%s --headless --size %dx%d --frames 4 --screenshot shot.png %s "
                                 "2>log || ! cat log",
                           demo, WIDTH * scale, HEIGHT * scale, arguments),
                     0);
    return open_image("shot.png");
}

/* The mean difference in codes over the columns from `left` to `right`, with `b` stretched to fit.
 */
static double difference(const AgImage *a, const AgImage *b, int left, int right) {
    int scale = a->width / b->width;
    double sum = 0;
    for (int y = 0; y < a->height; y++) {
        const uint8_t *row_a = ag_image_row(a, y), *row_b = ag_image_row(b, y / scale);
        for (int i = 4 * left; i < 4 * right; i++)
            sum += abs(row_a[i] - row_b[i / 4 / scale * 4 + i % 4]);
    }
    return sum / (3.0 * a->height * (right - left));
}

/* How far an export is from a run at its size, as a share of how far a stretched screenshot is. */
static double export_error(const char *demo, int frames) {
    char arguments[64];
    snprintf(arguments, sizeof arguments, "--frames %d --export large.png", frames);
    AgImage small = run_demo(demo, 1, arguments), exported = open_image("large.png");
    *strstr(arguments, " --export") = '\0';
    AgImage native = run_demo(demo, 2, arguments);
    ck_assert(exported.width == 2 * WIDTH && exported.height == 2 * HEIGHT);
    double stretch_error = difference(&native, &small, 0, native.width);
    ck_assert_double_gt(stretch_error, 0.1);
    return difference(&native, &exported, 0, native.width) / stretch_error;
}

TEST_EACH(an_export_at_twice_the_size_is_drawn_again_and_not_stretched, AG_COUNT(demos)) {
    ck_assert_double_le(export_error(demos[run], 1), 0.01);
}

/* They come from the window's history, and so are resampled. */
TEST(an_export_has_the_trails) {
    ck_assert_double_lt(export_error("feedback-visualizer", 8), 1);
}

static const struct {
    const char *demo, *arguments;
    bool changes_left, changes_right;
} variants[] = {
    {"render-targets", "--press D", true, true},
    {"render-targets", "--gles", false, false},
    {"depth-viewer", "--press L", false, true},
    {"depth-viewer", "--press 'Right Right Down'", false, true},
    {"depth-viewer", "--press P", true, true},
    {"depth-viewer", "--press R --gles", false, false},
    {"feedback-visualizer", "--press 'Down Down Down Down Down Down'", true, true},
    {"feedback-visualizer",
     "--press 'Right Right Right Right Right Right Right Right Right Right Right Right'", true,
     true},
    {"feedback-visualizer", "--gles", false, false},
    {"post-stack", "--press '2 5 6 7 9 0 R T U I A'", true, true},
    {"post-stack", "--press Tab", true, true},
    {"readback", "--press M", true, true},
    {"readback", "--gles", false, false},
};

TEST_EACH(keys_change_what_they_say_and_no_more, AG_COUNT(variants)) {
    AgImage plain = run_demo(variants[run].demo, 1, "");
    AgImage varied = run_demo(variants[run].demo, 1, variants[run].arguments);
    ck_assert_int_eq(difference(&plain, &varied, 0, WIDTH / 2) > 0.1, variants[run].changes_left);
    ck_assert_int_eq(difference(&plain, &varied, WIDTH / 2, WIDTH) > 0.1,
                     variants[run].changes_right);
}

static void start_desktop_for_demos(void) {
    start_desktop();
    /* These unload their GL driver, with its globals. Leaks are sought in the other runs. */
    setenv("ASAN_OPTIONS", "detect_leaks=0", true);
}

TEST(a_click_selects_the_bead_under_it) {
    /* The marker starts in the middle. */
    AgImage marked = run_demo("readback", 1, "--press 'Space M'");
    AgImage plain = run_demo("readback", 1, "--press Space");
    start_desktop_for_demos();
    ck_assert_int_eq(shell("(" DEMOS "readback --size %dx%d --frames 20000 --press Space --probe "
                           "--screenshot clicked.png; touch ended) 2>log &",
                           WIDTH, HEIGHT),
                     0);
    wait_until("grep -qs shown log");
    ck_assert_int_eq(shell("xdotool mousemove --window %lu %d %d click 1 key Escape",
                           focus_window("Readback"), WIDTH / 2, HEIGHT / 2),
                     0);
    wait_until("test -e ended");
    AgImage clicked = open_image("clicked.png");
    ck_assert_double_lt(difference(&clicked, &marked, 0, WIDTH),
                        0.1 * difference(&clicked, &plain, 0, WIDTH));
}

TEST(two_runs_of_three_presses_leave_six_files) {
    start_desktop_for_demos();
    const char *const pair[] = {"first", "First", "render-targets", "Render targets"};
    ck_assert_int_eq(shell("(" DEMOS "%s --size 160x90 --frames 20000 & " DEMOS
                           "%s --size 160x90 --frames 20000; wait; touch ended) 2>log &",
                           pair[0], pair[2]),
                     0);
    focus_window(pair[1]);
    focus_window(pair[3]);
    for (int i = 1; i < AG_COUNT(pair); i += 2) {
        focus_window(pair[i]);
        ck_assert_int_eq(shell("xdotool key F12 F12 F12 Escape"), 0);
    }
    wait_until("test -e ended");
    ck_assert_int_eq(count_images("screenshot-*.png", 160, 90), 6);
    ck_assert_int_eq(shell("test $(grep -c Saved log) = 6 && ! grep -i error log"), 0);
}

TEST(exit_statuses_tell_failure_from_wrong_usage) {
    ck_assert_int_eq(shell(DEMOS "first --help | grep -q -e --screenshot"), 0);
    ck_assert_int_eq(shell(DEMOS "first --size big 2>log"), 2);
    ck_assert_int_eq(shell(DEMOS "first --headless --frames 1 --export no/a.png 2>log"), 1);
    ck_assert_int_eq(shell("grep -q no/a.png log"), 0);
}

TEST(a_recording_that_cannot_start_is_logged_and_the_program_goes_on) {
    ck_assert_int_eq(shell("PATH=. " DEMOS "readback --headless --size 9x9 --frames 2 --press F10 "
                           "--screenshot a.png 2>log"),
                     0);
    ck_assert_int_eq(shell("test $(grep -c ffmpeg log) = 1 && test -e a.png"), 0);
}

TEST(interrupting_a_headless_recording_leaves_the_old_file_and_no_other) {
    ck_assert_int_eq(
        shell("mkdir out; echo old >out/clip.mp4; " DEMOS
              "first --headless --size 64x36 --frames 1000000 --record out/clip.mp4 2>log & "
              "timeout 60 sh -c 'until test -e out/.afterglow-*; do sleep 0.05; done'; "
              "kill $!; wait $!"),
        1);
    ck_assert_int_eq(shell("grep -q interrupted log && test \"$(ls -A out)\" = clip.mp4 && grep "
                           "-qx old out/clip.mp4"),
                     0);
}
