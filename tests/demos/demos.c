/* The demos, run as a user runs them. */
#include "demos/support.h"

static const char *const demos[] = {
    "first",    "render-targets", "depth-viewer", "feedback-visualizer",
    "readback", "post-stack",     "fluid",        "mirror-room"};

TEST_EACH(an_export_at_twice_the_size_is_drawn_again_and_not_stretched, AG_COUNT(demos)) {
    /* An export's taa has converged, and a window's has not after one frame, so it is switched off.
     */
    const char *keys = strcmp(demos[run], "post-stack") == 0 ? "--press K" : "";
    ck_assert_double_le(export_error(demos[run], 1, keys), 0.01);
}

/* They come from the window's history, and so are resampled. */
TEST(an_export_has_the_trails) {
    ck_assert_double_lt(export_error("feedback-visualizer", 8, ""), 1);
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
    {"depth-viewer", "--press R", false, false},
    {"feedback-visualizer", "--press 'Down Down Down Down Down Down'", true, true},
    {"feedback-visualizer",
     "--press 'Right Right Right Right Right Right Right Right Right Right Right Right'", true,
     true},
    {"feedback-visualizer", "--gles", false, false},
    {"post-stack", "--press '2 5 6 7 9 0 R T U I A Z X C V B N'", true, true},
    {"post-stack", "--press '- - - - - -'", true, true},
    {"post-stack", "--press 'K M - - - - - -'", true, true},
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

/* OpenGL ES cannot read a target's samples, so it is compared with itself. */
TEST(reversed_depth_changes_nothing_on_gles) {
    AgImage plain = run_demo("depth-viewer", 1, "--gles");
    AgImage reversed = run_demo("depth-viewer", 1, "--press R --gles");
    ck_assert_double_le(difference(&plain, &reversed, 0, WIDTH), 0.05);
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
    /* The window takes clicks before its first frame, when there is nothing yet to pick. */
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
              "timeout 60 sh -c 'until test -s out/clip-2.mp4; do sleep 0.05; done'; late=$?; "
              "kill $!; test $late = 0 || exit $late; wait $!"),
        1);
    ck_assert_int_eq(shell("grep -q interrupted log && test \"$(ls -A out)\" = clip.mp4 && grep "
                           "-qx old out/clip.mp4"),
                     0);
}
