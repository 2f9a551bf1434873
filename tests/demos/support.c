#include "demos/support.h"

#include <stdio.h>
#include <stdlib.h>

AgImage run_demo(const char *demo, int scale, const char *arguments) {
    ck_assert_int_eq(shell(DEMOS "%s --headless --size %dx%d --frames 4 --screenshot shot.png %s "
                                 "2>log || ! cat log",
                           demo, WIDTH * scale, HEIGHT * scale, arguments),
                     0);
    return open_image("shot.png");
}

double difference(const AgImage *a, const AgImage *b, int left, int right) {
    int scale = a->width / b->width;
    double sum = 0;
    for (int y = 0; y < a->height; y++) {
        const uint8_t *row_a = ag_image_row(a, y), *row_b = ag_image_row(b, y / scale);
        for (int i = 4 * left; i < 4 * right; i++)
            sum += abs(row_a[i] - row_b[i / 4 / scale * 4 + i % 4]);
    }
    return sum / (3.0 * a->height * (right - left));
}

double export_error(const char *demo, int frames, const char *keys) {
    char arguments[64];
    snprintf(arguments, sizeof arguments, "--frames %d %s --export large.png", frames, keys);
    AgImage small = run_demo(demo, 1, arguments), exported = open_image("large.png");
    *strstr(arguments, " --export") = '\0';
    AgImage native = run_demo(demo, 2, arguments);
    ck_assert(exported.width == 2 * WIDTH && exported.height == 2 * HEIGHT);
    double stretch_error = difference(&native, &small, 0, native.width);
    ck_assert_double_gt(stretch_error, 0.1);
    return difference(&native, &exported, 0, native.width) / stretch_error;
}

void start_desktop_for_demos(void) {
    start_desktop();
    /* These unload their GL driver, with its globals. Leaks are sought in the other runs. */
    setenv("ASAN_OPTIONS", "detect_leaks=0", true);
}

void check_steady_frames_and_tiles(const char *demo, const char *arguments) {
    ck_assert_int_eq(shell("'" BUILD_FOLDER "'/tests/demos/%s-probe --headless --size %dx%d %s "
                           "2>log || ! cat log",
                           demo, WIDTH / 2, HEIGHT / 2, arguments),
                     0);
    AgImage whole = open_image("whole.png"), tiled = open_image("tiled.png");
    ck_assert(whole.width == WIDTH / 2 * 2 && tiled.width == whole.width);
    /* A tile's projection rounds differently, so a sample on an edge may fall on its other side. */
    int far_apart = 0;
    for (int y = 0; y < whole.height; y++) {
        const uint8_t *one = ag_image_row(&whole, y), *other = ag_image_row(&tiled, y);
        for (int i = 0; i < 4 * whole.width; i++)
            far_apart += abs(one[i] - other[i]) > 1;
    }
    ck_assert_int_le(far_apart, 3 * whole.width * whole.height / 1000);
    ck_assert_double_lt(difference(&whole, &tiled, 0, whole.width), 0.05);
}
