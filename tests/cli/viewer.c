#include "cli/viewer.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

pid_t viewer;
unsigned long window;

void open_view(const char *command, const char *title) {
    viewer = start_on_desktop(command);
    window = focus_window(title);
}

void press(const char *keys) {
    ck_assert_int_eq(shell("xdotool key %s", keys), 0);
}

void mouse(int x, int y, const char *action) {
    ck_assert_int_eq(shell("xdotool mousemove --window %lu %d %d %s", window, x, y, action), 0);
}

void leave(void) {
    press("Escape");
    ck_assert_msg(finish_command(viewer) == 0, "%s", complained);
}

static bool is_near(const uint8_t *pixel, uint32_t rgb) {
    for (int i = 0; i < 3; i++)
        if (abs(pixel[i] - (int)(rgb >> (16 - 8 * i) & 255)) > 1)
            return false;
    return true;
}

void wait_for(uint32_t rgb, bool wanted) {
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

void assert_printed_command_matches(void) {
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
