#include "demos/support.h"

#include <stdio.h>

TEST_EACH(steady_frames_allocate_nothing_and_tiles_match_the_whole, 2) {
    check_steady_frames_and_tiles("mirror-room", run ? "--press S" : "");
}

static AgImage first_frame(const char *arguments) {
    char all[128];
    snprintf(all, sizeof all, "--frames 1 %s", arguments);
    return run_demo("mirror-room", 1, all);
}

TEST(gles_draws_the_same_picture) {
    AgImage desktop = first_frame(""), gles = first_frame("--gles");
    ck_assert_double_lt(difference(&desktop, &gles, 0, WIDTH), 0.5);
}

TEST(the_left_of_a_split_screen_is_the_middle_of_the_whole) {
    AgImage whole = first_frame("--size 240x135"), split = first_frame("--size 240x135 --press S");
    AgImage middle = ag_image_crop(&whole, (AgRect){60, 0, 120, HEIGHT});
    AgImage left = ag_image_crop(&split, (AgRect){0, 0, 120, HEIGHT});
    ck_assert_double_lt(difference(&left, &middle, 0, 120), 0.5);
    ck_assert_double_gt(difference(&split, &whole, 120, 240), 10);
}

static AgImage after_input(const char *input) {
    ck_assert_int_eq(shell("rm -f ended; (" DEMOS "mirror-room --size 120x68 --frames 20000 "
                           "--screenshot live.png; touch ended) 2>log &"),
                     0);
    ck_assert_int_eq(shell("xdotool mousemove --window %lu 20 30 %s key Escape",
                           focus_window("Mirror room"), input),
                     0);
    wait_until("test -e ended");
    return open_image("live.png");
}

static int green_over_red(const AgImage *image, int x, int y) {
    const uint8_t *pixel = (const uint8_t *)ag_image_row(image, y) + (ptrdiff_t)4 * x;
    return pixel[1] - pixel[0];
}

static double step_at(const AgImage *image, int x) {
    AgImage left = ag_image_crop(image, (AgRect){x - 1, 0, 1, image->height});
    AgImage right = ag_image_crop(image, (AgRect){x, 0, 1, image->height});
    return difference(&left, &right, 0, 1);
}

/* The room moves in real time, so this looks for the colours of walls, and for a seam. */
TEST(a_drag_turns_to_the_cool_walls_and_a_key_splits_the_screen) {
    start_desktop_for_demos();
    AgImage turned = after_input("mousedown 1 mousemove_relative 68 0 mouseup 1");
    ck_assert_int_gt(green_over_red(&turned, 3, 30), 20);
    ck_assert_int_gt(green_over_red(&turned, 116, 30), 20);
    AgImage split = after_input("key s");
    ck_assert_double_gt(step_at(&split, 60), 3 * step_at(&split, 62));
}

static int count_green(const AgImage *image) {
    int count = 0;
    for (int y = 0; y < image->height; y++) {
        const uint8_t *pixel = ag_image_row(image, y);
        for (int x = 0; x < image->width; x++, pixel += 4)
            count += pixel[1] > pixel[0] + 60 && pixel[1] > pixel[2] + 60;
    }
    return count;
}

/* One upright green triangle, far from the origin and of any size. */
TEST_EACH(a_model_stands_on_the_plinth_in_its_own_colour, 2) {
    save_text("green.mtl", "newmtl green\nKd 1 1 1\nmap_Kd green.png\n");
    save_text("green.obj", "mtllib green.mtl\nusemtl green\nv 100 50 7\nv 130 50 7\nv 115 80 7\n"
                           "vt 0 0\nf 1/1 2/1 3/1\n");
    ASSERT_OK(ag_image_save(&(AgImage){1, 1, AG_FORMAT_SRGBA8, (uint8_t[]){0, 160, 0, 255}},
                            "green.png", &error));
    const float corners[] = {0, 0, 0, 0.01f, 0, 0, 0.005f, 0.01f, 0};
    put_file("green.bin", corners, sizeof corners);
    save_text(
        "green.gltf",
        "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}],"
        "\"nodes\": [{\"mesh\": 0, \"translation\": [3, 1, 2]}],"
        "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}, \"material\": 0}]}],"
        "\"materials\": [{\"pbrMetallicRoughness\": {\"baseColorFactor\": [0, 0.35, 0, 1]}}],"
        "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3,"
        "\"type\": \"VEC3\"}], \"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}],"
        "\"buffers\": [{\"uri\": \"green.bin\", \"byteLength\": 36}]}");
    AgImage shot =
        run_demo(run ? "mirror-room green.gltf" : "mirror-room green.obj", 1, "--frames 1");
    /* It is 2 units wide and tall, 7.6 away and turned by 36 degrees, in a lens of 52 degrees. */
    double side = 2 * HEIGHT / (2 * 7.6 * tan(26 * acos(-1) / 180));
    ASSERT_NEAR(count_green(&shot) / (side * side / 2), cos(36 * acos(-1) / 180), 0.1);
}

TEST(a_model_that_cannot_be_read_is_named) {
    save_text("broken.gltf", "{\"asset\":");
    ck_assert_int_eq(shell(DEMOS "mirror-room broken.gltf --headless 2>log"), 1);
    ck_assert_int_eq(shell("grep -q \"cannot load 'broken.gltf'\" log"), 0);
}
