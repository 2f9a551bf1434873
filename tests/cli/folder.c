/* A folder as the source, sizes that keep a shape, and crops. */
#include "cli/support.h"

#include <sys/stat.h>

static void make_folder(void) {
    ck_assert_int_eq(mkdir("in", 0777), 0);
    save_noise("in/wide.png", 61, 40, true);
    save_noise("in/tall 100%d.v2.JPG", 30, 47, true);
    save_noise("in/-.png", 20, 20, false);
}

static void assert_size(const char *path, int width, int height) {
    AgImage image = open_image(path);
    ck_assert_msg(image.width == width && image.height == height, "%s is %dx%d", path, image.width,
                  image.height);
}

TEST(each_picture_comes_out_as_it_would_alone) {
    make_folder();
    SUCCEEDS("mkdir in/inner.png; touch in/.hidden.png; mkfifo in/pipe.png");
    COMPLAINS(0,
              "afterglow render in -e vignette -e feedback -o 'done/big/{name}.png' --size 32 "
              "-o '{name}.{ext}' --size 50%",
              "1 file is not a picture");
    ck_assert_str_eq(printed, "");
    assert_size("done/big/wide.png", 32, 21);
    assert_size("done/big/tall 100%d.v2.png", 20, 32);
    assert_size("tall 100%d.v2.JPG", 15, 24);
    assert_size("./-.png", 10, 10);
    SUCCEEDS("afterglow render in/wide.png -e vignette -e feedback --size 32 -o alone.png && "
             "cmp alone.png done/big/wide.png");
}

TEST(the_kinds_of_file_left_out_are_named_once_each) {
    make_folder();
    SUCCEEDS("cd in; touch a.MOVIE b.MOV c.MOV d.DNG notes e.$(printf %070d 0)");
    COMPLAINS(0, "afterglow render in -o 'out/{name}.png'",
              "6 files are not pictures, and were left out: .MOVIE .MOV .DNG\n");
}

TEST(pictures_given_one_by_one_are_sent_to_their_folder) {
    make_folder();
    COMPLAINS(2, "afterglow render in/*.png -o '{name}.png'", "their folder as the source");
    COMPLAINS(2, "afterglow render in/wide.png -o '{name}.png'", "needs a folder as the source");
}

TEST(a_bad_file_is_named_at_the_end_and_stops_no_other) {
    make_folder();
    SUCCEEDS("head -c 200 in/wide.png >in/cut.png; ln -s absent in/link.jpg");
    COMPLAINS(1, "afterglow render in/ --crop 25x25 -o 'out/{name}.png'", "3 of 5 pictures failed");
    ASSERT_CONTAINS(complained, "'in/cut.png'");
    ASSERT_CONTAINS(complained, "'in/link.jpg'");
    ASSERT_CONTAINS(complained, "within 'in/-.png', which is 20x20");
    ck_assert_int_eq(count_images("out/*", 25, 25), 2);
    /* The message alone would name only the output. */
    COMPLAINS(1, "mkdir -p taken/wide.png; afterglow render in -o 'taken/{name}.png'",
              "afterglow: in/wide.png: ");
}

TEST(no_picture_or_output_is_lost_to_another) {
    make_folder();
    SUCCEEDS(
        "cp in/-.png in/wide.bmp.png; mv in/wide.bmp.png in/wide.bmp; cp in/wide.png before.png");
    COMPLAINS(1, "afterglow render in -o 'out/{name}.png'", "2 of 4 pictures failed");
    ASSERT_CONTAINS(complained, "is also the output of");
    COMPLAINS(1, "afterglow render in -o './in/{name}.png'", "'in/wide.bmp' is not written");
    ASSERT_CONTAINS(complained, "1 of 4");
    AgImage before = open_image("before.png"), after = open_image("in/wide.png");
    ck_assert_int_eq(after.width, before.width);
}

TEST(what_would_fail_for_every_picture_is_told_once) {
    make_folder();
    COMPLAINS(2, "afterglow render in -o out.png", "{name}");
    COMPLAINS(2, "afterglow render in -o '{name}.doc'", "must end in");
    COMPLAINS(2, "afterglow render in -e lut -o '{name}.png'", "set `file`");
    ck_assert(!strstr(complained, "failed"));
    COMPLAINS(1, "mkdir empty; afterglow render empty -o '{name}.png'", "no picture");
}

TEST(a_size_that_keeps_the_shape_leaves_no_empty_edge) {
    save_flat("in.png", 301, 47, 0x336699ff);
    SUCCEEDS("afterglow render in.png -o a.png --size 99 -o b.png --size x14 -o c.png --crop 16:9 "
             "--size 160x90");
    for (const char *name = "a.png\0b.png\0c.png\0"; *name; name += strlen(name) + 1) {
        AgImage image = open_image(name);
        assert_rgba_at(&image, 0, 0, 0x336699ff, 1);
        assert_rgba_at(&image, image.width - 1, image.height - 1, 0x336699ff, 1);
    }
    assert_size("a.png", 99, 15);
    assert_size("b.png", 90, 14);
}

TEST(a_crop_comes_before_the_effects) {
    AgImage whole = save_noise("in.png", 61, 40, true);
    AgImage placed = ag_image_crop(&whole, (AgRect){7, 3, 20, 11});
    AgImage square = ag_image_crop(&whole, (AgRect){10, 0, 40, 40});
    ASSERT_OK(ag_image_save(&placed, "placed.png", &error));
    ASSERT_OK(ag_image_save(&square, "square.png", &error));
    SUCCEEDS("look='-e blur sigma=2 -e vignette'; "
             "afterglow render in.png $look -o a.png --crop 20x11+7+3 -o b.png --crop 1:1 && "
             "afterglow render placed.png $look -o c.png && afterglow render square.png $look -o "
             "d.png && "
             "cmp a.png c.png && cmp b.png d.png");
    COMPLAINS(2, "afterglow render in.png --crop 20x11+42+3 -o a.png", "which is 61x40");
    COMPLAINS(2, "afterglow render in.png --crop 20x11+42 -o a.png", "such as 4:5");
    COMPLAINS(2, "afterglow render in.png --crop 0:0 -o a.png", "such as 4:5");
}
