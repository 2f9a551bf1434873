/* Depth files, and the passes and layers that --dump writes. */
#include "cli/support.h"

/* Flat grey, with the depth of one tilted plane as plane.png. */
static void save_plane(int bits) {
    save_flat("grey.png", 320, 240, 0xc8c8c8ff);
    AgImage depth = new_image(320, 240, AG_FORMAT_SRGBA16);
    uint16_t *codes = depth.pixels;
    for (int i = 0; i < 320 * 240 * 4; i++) {
        int x = i / 4 % 320, y = i / 4 / 320;
        double share = (1 / (0.06 + 0.001 * y + 0.0001 * x) - 1) / 19;
        codes[i] = (uint16_t)(i % 4 == 3  ? 65535
                              : bits == 8 ? 257 * lround(255 * share)
                                          : lround(65535 * share));
    }
    ASSERT_OK(ag_image_save(&depth, "plane.png", &error));
}

TEST_EACH(a_tilted_plane_has_no_outline_and_no_shade_at_any_size, 2) {
    save_plane(run ? 8 : 16);
    SUCCEEDS("afterglow render grey.png depth=plane.png -e ssao -e outline -o 0.png "
             "-o 1.png --supersample 2 -o 2.png --size 640x480 -o 3.png --size 100x75 --tile 32");
    for (char name[] = "0.png"; name[0] < '4'; name[0]++) {
        AgImage image = open_image(name);
        for (int i = 0; i < image.width * image.height; i++)
            assert_rgba_at(&image, i % image.width, i / image.width, 0xc8c8c8ff, 1);
    }
}

TEST(a_dump_has_each_pass_and_layer_beside_the_output) {
    save_plane(16);
    SUCCEEDS("afterglow render grey.png depth=plane.png -e blur sigma=1 -e exposure stops=-1 "
             "-o out.png --dump; echo out*");
    ck_assert_str_eq(printed, "out.01-blur-across.png out.02-depth.png out.03-normals.png "
                              "out.04-velocity.png out.png\n");
    AgImage pass = open_image("out.01-blur-across.png"), depth = open_image("out.02-depth.png");
    AgImage out = open_image("out.png");
    assert_rgba_at(&pass, 9, 9, 0xc8c8c8ff, 1);
    assert_rgba_at(&depth, 160, 120, 0x808080ff, 1);
    assert_rgba_at(&out, 9, 9, 0x929292ff, 1);
    COMPLAINS(2, "afterglow render grey.png -o - --dump >raw", "must be a file");
}
