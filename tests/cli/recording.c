/* A recording from a real window survives whatever ends it. */
#include "cli/support.h"
#include "video/support.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

/* Starts recording a video with sound, and waits until some of it is on the disk. */
static pid_t start_recording(void) {
    run_ffmpeg("-f lavfi -i testsrc2=s=160x96:r=120:d=3,noise=alls=30:allf=t -f lavfi -i sine=d=3 "
               "-preset ultrafast in.mp4");
    pid_t shell_process = start_on_desktop("afterglow view in.mp4 & echo $! >id; wait $!");
    focus_window("in.mp4");
    ck_assert_int_eq(shell("xdotool key F10"), 0);
    wait_until("test $(cat recording-*.mp4 | wc -c) -gt 100000");
    return shell_process;
}

static void assert_plays_under_the_printed_name(void) {
    const char *start = strstr(complained, "recording-");
    ck_assert_msg(start, "%s", complained);
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)(strstr(start, ".mp4") + 4 - start), start);
    ck_assert_int_ge(count_frames(open_footage(name, 0)), 30);
    AgSound *sound;
    ASSERT_OK(ag_sound_open(&sound, name, 1, &error));
    ASSERT_NEAR(loudest_before(sound, 0.2), 0.125, 0.02);
    ag_sound_close(sound);
    SUCCEEDS("ffmpeg -v error -xerror -i recording-*.mp4 -f null -; ! ls -A | grep '^\\.'");
    ck_assert_str_eq(complained, "");
}

/* A logout signals every process, and not just the viewer's group. */
TEST_EACH(a_closed_terminal_or_a_logout_finishes_it, 3) {
    signal(SIGHUP, SIG_DFL);
    pid_t process = start_recording();
    ck_assert_int_eq(shell("kill -%s %s $(cat id)", run == 2 ? "TERM" : "HUP",
                           run ? "$(cat /proc/$(cat id)/task/*/children 2>/dev/null)" : ""),
                     0);
    int status = finish_command(process);
    /* The viewer fails if its source's decoder is ended under it. */
    ck_assert_msg(status == 0 || (run && status == 1), "%d: %s", status, complained);
    assert_plays_under_the_printed_name();
}

TEST(a_lost_display_keeps_it_and_fails) {
    pid_t process = start_recording();
    stop_desktop();
    ck_assert_int_eq(finish_command(process), 1);
    ASSERT_CONTAINS(complained, "Saved recording-");
    assert_plays_under_the_printed_name();
}

TEST(a_full_disk_keeps_it_and_fails) {
    pid_t process = start_recording();
    /* From now on the encoder's file can grow only a little. */
    ck_assert_int_eq(
        shell(
            "for child in $(cat /proc/$(cat id)/task/*/children 2>/dev/null); do prlimit -p $child "
            "--fsize=$(($(cat recording-* | wc -c) + 200000)); done"),
        0);
    wait_until("grep -q 'ended early' ../*-2");
    ck_assert_int_eq(shell("xdotool key Escape"), 0);
    ck_assert_int_eq(finish_command(process), 1);
    ASSERT_CONTAINS(complained, "File too large");
    assert_plays_under_the_printed_name();
}

TEST(it_outlives_a_viewer_that_is_killed) {
    pid_t process = start_recording();
    ck_assert_int_eq(shell("cat /proc/$(cat id)/task/*/children >children; kill -KILL $(cat id)"),
                     0);
    finish_command(process);
    wait_until(
        "! for child in $(cat children); do cat /proc/$child/cmdline; done | grep -q ffmpeg");
    assert_plays_under_the_printed_name();
}
