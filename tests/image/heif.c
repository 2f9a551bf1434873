#include "image/tools.h"

static const char *const avif_options[] = {
    "-y 444",
    "-y 422",
    "-y 420",
    "-y 400",
    "-y 400 -r l -d 10",
    "-y 420 -r l --cicp 1/13/1",
    "-y 420 -d 10 -r l --cicp 1/13/9",
    "-y 444 -d 12 -r l",
    "-y 444 --cicp 1/13/0",
    "-y 444 --cicp 1/13/8",
    "-y 444 -d 10 --premultiply",
};

/* At 16 bits avifdec converts exactly, where at 8 it takes shortcuts. Dividing by a small alpha
 * magnifies rounding. */
TEST_EACH(every_layout_of_avif_loads, 2 * AG_COUNT(avif_options)) {
    const char *options = avif_options[run / 2];
    make_source("in.png", 8, run % 2, 0);
    run_tool("convert in.png -resize 335x225 in.png; avifenc -s 10 --min 0 --max 0 %s in.png "
             "a.avif; avifdec -d 16 a.avif true.png",
             options);
    assert_files_match("a.avif", "true.png",
                       strstr(options, "42") || strstr(options, "premultiply") ? 3 : 1.5);
    ck_assert_int_eq(open_image("a.avif").format,
                     strstr(options, "-d") ? AG_FORMAT_SRGBA16 : AG_FORMAT_SRGBA8);
}

TEST(limited_range_rgb_is_right_or_refused) {
    run_tool(
        "convert -size 8x8 xc:black png24:in.png; avifenc -s 10 -r l --cicp 1/13/0 in.png a.avif");
    AgImage image;
    if (ag_image_load(&image, "a.avif", &error) == AG_OK)
        assert_rgba_at(&image, 0, 0, 0xff, 1);
    else
        ASSERT_CONTAINS(error.message, "this libheif cannot read the colour matrix");
    ag_image_free(&image);
}

TEST(alpha_in_an_avif_is_kept) {
    run_tool("convert -size 9x5 'xc:rgba(255,128,0,0.251)' png32:in.png; avifenc -s 10 -l in.png "
             "a.avif");
    AgImage image = open_image("a.avif");
    assert_rgba_at(&image, 8, 4, 0xff800040, 0);
    assert_cut_files_are_refused("a.avif", 0);
}

/* Phones store a picture as a grid of tiles. */
TEST_EACH(a_grid_is_put_together, 3) {
    static const char *const options[] = {"-y 444", "-y 420 -r l --cicp 1/13/1", "-y 420 -d 10"};
    make_source("in.png", 8, true, 0);
    run_tool("convert in.png -resize 192x128! png24:in.png; avifenc -s 10 --min 0 --max 0 --grid "
             "3x2 %s in.png a.avif",
             options[run]);
    assert_files_match("a.avif", "in.png", 6);
}

TEST_EACH(turns_and_mirrors_are_applied_once, 6) {
    static const char *const turns[][2] = {
        {"--irot 1", "-rotate 270"},
        {"--crop 4,6,41,30 --irot 1", "-crop 41x30+4+6 +repage -rotate 270"},
        {"--irot 2", "-rotate 180"},
        {"--imir 0", "-flip"},
        {"--irot 3 --imir 1", "-rotate 90 -flop"},
        {"--irot 3 --exif exif", "-rotate 90"}};
    make_source("in.png", 8, false, 9);
    run_tool(
        "exiftool -Orientation#=6 -o a.exif; mv a.exif exif; avifenc -s 10 -l %s in.png a.avif;"
        "convert in.png %s upright.png",
        turns[run][0], turns[run][1]);
    assert_files_match("a.avif", "upright.png", 0);
}

TEST_EACH(heic_loads_at_its_depth_with_its_alpha, 3) {
    make_source("in.png", run == 2 ? 16 : 8, run != 1, 0);
    run_tool("convert in.png -resize 335x225 in.png; heif-enc -q 100 %s in.png -o a.heic",
             run == 2 ? "-b 10" : "");
    assert_files_match("a.heic", "in.png", 6);
    ck_assert_int_eq(open_image("a.heic").format, run == 2 ? AG_FORMAT_SRGBA16 : AG_FORMAT_SRGBA8);
    assert_cut_files_are_refused("a.heic", 0);
}

/* Sony's cameras list the turn before the codec's settings. */
TEST(a_turn_may_come_first_among_the_properties) {
    make_source("in.png", 8, true, 0);
    /* heif-enc writes no turn, so a box that is not needed becomes one. */
    run_tool(
        "convert in.png -resize 128x64! png24:in.png; heif-enc -q 100 in.png -o a.heic;"
        "convert in.png -rotate 180 upright.png; " PYTHON
        " -c 'b = bytearray(open(\"a.heic\", \"rb\").read().replace(b\"pixi\\0\", b\"irot\\2\")); "
        "i = b.index(b\"ipma\") + 15; j = i + b[i - 1]; b[i:j] = b[i:j][::-1]; "
        "open(\"a.heic\", \"wb\").write(b)'");
    assert_files_match("a.heic", "upright.png", 8);
}
