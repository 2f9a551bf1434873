#include "demos/support.h"

TEST(steady_frames_allocate_nothing_and_tiles_match_the_whole) {
    check_steady_frames_and_tiles("fluid", "");
}

/* The brightest red in a range of rows. */
static int most_red(const AgImage *image, int top, int bottom) {
    int most = 0;
    for (int y = top; y < bottom; y++) {
        const uint8_t *pixel = ag_image_row(image, y);
        for (int x = 0; x < image->width; x++, pixel += 4)
            most = ag_max(most, pixel[0]);
    }
    return most;
}

TEST(keys_hide_the_particles_and_stop_the_stirring) {
    AgImage all = run_demo("fluid", 1, ""), dye = run_demo("fluid", 1, "--press P");
    AgImage still = run_demo("fluid", 1, "--press 'P S'");
    ck_assert_double_gt(difference(&all, &dye, 0, WIDTH), 1);
    ck_assert_int_gt(most_red(&dye, 0, HEIGHT), 100);
    ck_assert_int_lt(most_red(&still, 0, HEIGHT), 10);
}

TEST(gles_draws_the_same_picture) {
    AgImage desktop = run_demo("fluid", 1, ""), gles = run_demo("fluid", 1, "--gles");
    ck_assert_double_lt(difference(&desktop, &gles, 0, WIDTH), 0.1);
}

TEST(dragging_leaves_dye_under_the_mouse_and_nowhere_else) {
    start_desktop_for_demos();
    ck_assert_int_eq(shell("(" DEMOS "fluid --size %dx%d --frames 20000 --press 'P S' "
                           "--screenshot dragged.png; touch ended) 2>log &",
                           WIDTH, HEIGHT),
                     0);
    ck_assert_int_eq(shell("xdotool mousemove --window %lu 60 25 mousedown 1 "
                           "mousemove_relative 40 0 key Escape",
                           focus_window("Fluid")),
                     0);
    wait_until("test -e ended");
    AgImage dragged = open_image("dragged.png");
    ck_assert_int_gt(most_red(&dragged, 15, 35), 100);
    ck_assert_int_lt(most_red(&dragged, HEIGHT * 2 / 3, HEIGHT), 20);
}
