/* The guides' own code and commands, run as they are written, but smaller. */
#include "image/tools.h"

#include <stdio.h>
#include <stdlib.h>

/* Saves the code block that comes `index`th among those of its language. */
static void save_block(const char *page, const char *language, int index, const char *path) {
    char fence[16], *block = project_text(page);
    snprintf(fence, sizeof fence, "```%s\n", language);
    for (int i = 0; i <= index; i++) {
        block = strstr(block, fence);
        ck_assert_ptr_nonnull(block);
        block += strlen(fence);
    }
    *strstr(block, "```") = '\0';
    save_text(path, block);
}

enum { CELLS = 8 };

/* The mean light over black in a grid of cells across the middle square. */
static void measure_look(const char *path, double look[CELLS * CELLS][3]) {
    AgImage image = open_image(path);
    int side = image.height, left = (image.width - side) / 2;
    memset(look, 0, sizeof(double[CELLS * CELLS][3]));
    for (int i = 0; i < 3 * side * side; i++) {
        int x = i / 3 % side, y = i / 3 / side;
        const uint8_t *pixel = bytes_at(&image, left + x, y);
        look[y * CELLS / side * CELLS + x * CELLS / side][i % 3] +=
            to_linear(pixel[i % 3] / 255.0) * pixel[3] / 255 * CELLS * CELLS / (side * side);
    }
}

TEST(the_sketch_has_one_look_as_a_clip_a_poster_and_a_sticker) {
    save_block("docs/guide-sketch.md", "glsl", 0, "sketch.fs");
    save_block("docs/guide-sketch.md", "sh", 1, "deliver");
    SUCCEEDS("sed 's/3840x2160/480x270/; s/0:600/0:16/; s/dpi 300/dpi 23.2/; s/2048x2048/320x320/; "
             "s/time 4/time 0.25/' deliver | bash -e; afterglow render clip.mp4 -o clip.png");
    AgImage sticker = open_image("sticker.png"), poster = open_image("poster.png");
    ck_assert_int_le(bytes_at(&sticker, 0, 0)[3], 1);
    ck_assert_int_eq(bytes_at(&poster, 0, 0)[3], 255);

    double wanted[CELLS * CELLS][3], look[CELLS * CELLS][3];
    measure_look("poster.png", wanted);
    for (int other = 0; other < 2; other++) {
        measure_look(other ? "clip.png" : "sticker.png", look);
        double light = 0, difference = 0;
        for (int i = 0; i < CELLS * CELLS * 3; i++) {
            light += wanted[i / 3][i % 3];
            difference += fabs(look[i / 3][i % 3] - wanted[i / 3][i % 3]);
        }
        ck_assert_double_gt(light, 1);
        ck_assert_double_lt(difference / light, 0.12);
    }
}

/* The point in the camera's space, and then the inverse of the pose in cameras.csv. */
static void world_point(const double camera[14], int i, int j, double depth, double world[3]) {
    double focal = camera[1];
    double point[3] = {(i + 0.5 - 320) * depth / focal, (240 - j - 0.5) * depth / focal, -depth};
    for (int axis = 0; axis < 3; axis++) {
        world[axis] = 0;
        for (int row = 0; row < 3; row++)
            world[axis] += camera[2 + 4 * row + axis] * (point[row] - camera[5 + 4 * row]);
    }
}

TEST(every_pixel_of_a_view_lies_on_the_object_that_its_id_names) {
    SUCCEEDS("env -u DISPLAY '" BUILD_FOLDER "/tests/cli/views' 2 | tee cameras.csv | tail -n 1");
    double camera[14];
    char *text = printed;
    for (int i = 0; i < 14; i++)
        camera[i] = strtod(text + (i > 0), &text);
    AgImage color = open_image("color_0001.png"), depth = open_image("depth_0001.npy"),
            ids = open_image("ids_0001.npy");
    int pixels[4] = {0};
    for (int i = 0; i < 640 * 480; i++) {
        int x = i % 640, y = i / 640, id = (int)floats_at(&ids, x, y)[0];
        double metres = floats_at(&depth, x, y)[0], p[3];
        world_point(camera, x, y, metres, p);
        double off_surface[] = {isinf(metres) ? 0 : 1, p[1],
                                hypot(hypot(p[0], p[1] - 0.5), p[2]) - 0.5,
                                fmax(fmax(fabs(p[0] - 1.2), fabs(p[1] - 0.3)), fabs(p[2])) - 0.3};
        ASSERT_NEAR(id, 1.5, 1.5);
        ASSERT_NEAR(off_surface[id], 0, 0.002);
        pixels[id]++;
    }
    for (int id = 0; id < 4; id++)
        ck_assert_int_gt(pixels[id], 500);
    ck_assert_int_gt(bytes_at(&color, 320, 240)[0], bytes_at(&color, 320, 240)[2]);

    save_block("docs/guide-datasets.md", "python", 0, "read.py");
    SUCCEEDS(PYTHON " read.py");
    ck_assert_str_eq(printed, "centre: 0.00 0.50 0.00\n");
    save_block("docs/guide-datasets.md", "sh", 1, "look");
    SUCCEEDS("bash -e look; test -s depth.mp4");
}

TEST(a_job_split_by_gnu_parallel_has_the_bytes_of_the_whole) {
    save_block("docs/guide-sketch.md", "glsl", 0, "sketch.fs");
    save_block("docs/export.md", "sh", 0, "split");
    SUCCEEDS(
        "mkdir whole; export HOME=$PWD; "
        "sed 's/100 999/2 5/; s/+ 100/+ 2/; s/--size 3840x2160/-e feedback --size 65x37/' split "
        "| bash -e; afterglow render sketch.fs -e feedback --size 65x37 --fps 60 --frames 6 "
        "-o whole/%04d.png; diff -r frames whole");
}

TEST(the_readme_quotes_the_first_demo_whole) {
    ck_assert_ptr_nonnull(strstr(project_text("README.md"), project_text("demos/first.c")));
}
