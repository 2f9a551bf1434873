#include "image/tools.h"

/* Each makes a.tif from in.png, and may replace in.png with what a.tif should show. */
static const struct {
    const char *command;
    int bits;
    bool alpha;
    double tolerance;
} varieties[] = {
    {"convert in.png -compress none a.tif", 8},
    {"convert in.png -compress lzw -define tiff:rows-per-strip=7 a.tif", 8, true},
    {"convert in.png -compress zip -define tiff:endian=msb a.tif", 16, true},
    {"convert in.png -compress rle TIFF64:a.tif", 8, true},
    {"convert in.png b.tif; tiffcp -c zstd -t -w 16 -l 32 b.tif a.tif", 16},
    {"convert in.png b.tif; tiffcp -c lzw:2 -p separate -r 5 b.tif a.tif", 8, true},
    {"convert in.png b.tif; tiffcp -p separate -t -w 32 -l 16 b.tif a.tif", 8},
    {"oiiotool in.png --planarconfig separate --tile 16 16 -o a.tif", 16},
    {"convert in.png b.tif; tiffcp -c jpeg:100 -r 16 b.tif a.tif", 8, false, 8},
    {"convert in.png b.tif; tiffcp -c jpeg:100 -t -w 32 -l 32 b.tif a.tif; convert a.tif in.png", 8,
     false, 1},
    {"convert in.png b.tif; tiffcp -c jpeg:r:100 -r 16 b.tif a.tif", 8, false, 3},
    {"ffmpeg -v error -i in.png -pix_fmt yuv444p a.tif", 8, false, 5},
    {"convert in.png -depth 10 a.tif", 16, false, 0.5},
    {"convert in.png -depth 12 a.tif", 16, true, 0.13},
    {"convert in.png -depth 32 a.tif", 16, false, 0.01},
    {"oiiotool in.png -d int16 -o a.tif", 16, false, 0.01},
    {"convert in.png -colors 200 in.png; convert in.png -type palette a.tif", 8},
    {"convert in.png -colors 11 in.png; convert in.png -type palette -depth 4 a.tif; convert a.tif "
     "in.png",
     8, false, 1},
    {"convert in.png -colorspace gray in.png; convert in.png a.tif", 8, true},
    {"convert in.png -colorspace gray in.png; convert in.png a.tif", 16},
    {"convert in.png -colorspace gray -depth 4 a.tif; convert a.tif in.png", 8},
    {"convert in.png -colorspace gray a.tif; convert a.tif -negate in.png; tiffset -s 262 0 a.tif",
     8},
    {"convert in.png -monochrome in.png; convert in.png -compress group4 a.tif", 8},
    {"convert in.png -monochrome in.png; convert in.png -compress fax -define tiff:fill-order=lsb "
     "a.tif",
     8},
    {"convert in.png -colorspace cmyk a.tif", 8, false, 1},
    {"convert in.png -colorspace cmyk a.tif", 16, true, 0.02},
    {"convert in.png -define tiff:alpha=associated a.tif", 16, true, 0.1},
    {"convert in.png -define tiff:alpha=unspecified a.tif; convert in.png -alpha off in.png", 8,
     true},
    {PYTHON " -c 'import cv2; cv2.imwrite(\"a.tif\", cv2.imread(\"in.png\", -1))'", 8, true},
    /* With a white of D65. ImageMagick has 257 codes to a unit of a and b, and TIFF 256. */
    {"convert in.png +level 30%,80% in.png; convert in.png -colorspace lab a.tif", 16, false, 1},
    {"convert in.png -colorspace gray in.png; convert in.png a.tif; exiftool "
     "-PhotometricInterpretation= a.tif",
     8},
    {"convert in.png '(' in.png -negate ')' a.tif", 8},
    {"convert '(' in.png -resize 9 ')' in.png a.tif; tiffset -d 0 -s 254 1 a.tif", 8},
    {PYTHON
     " -c 'from PIL import Image, ImageCms as C; s, l = map(C.createProfile, (\"sRGB\", \"LAB\")); "
     "i = C.profileToProfile(Image.open(\"in.png\"), s, l, outputMode=\"LAB\"); i.save(\"a.tif\"); "
     "C.profileToProfile(i, l, s, outputMode=\"RGB\", flags=256).save(\"in.png\")'",
     8, false, 1},
};

TEST_EACH(every_variety_loads, AG_COUNT(varieties)) {
    make_source("in.png", varieties[run].bits, !varieties[run].alpha, 2);
    run_tool("%s", varieties[run].command);
    assert_files_match("a.tif", "in.png", varieties[run].tolerance);
    ck_assert(varieties[run].bits == 8 || open_image("a.tif").format == AG_FORMAT_SRGBA16);
}

TEST_EACH(every_orientation_is_made_upright, 16) {
    make_source("in.png", 8, true, 0);
    run_tool(run / 8 ? "ffmpeg -v error -i in.png -pix_fmt yuv444p a.tif" : "convert in.png a.tif");
    run_tool("tiffset -s 274 %d a.tif; convert in.png -orient $(identify -format '%%[orientation]' "
             "a.tif) "
             "-auto-orient -strip upright.png",
             run % 8 + 1);
    assert_files_match("a.tif", "upright.png", run / 8 ? 5 : 0);
}

TEST(associated_alpha_is_made_straight) {
    run_tool("oiiotool --pattern constant:color=0.251,0.1255,0,0.251 1x1 4 -d uint8 -o a.tif");
    AgImage image = open_image("a.tif");
    assert_rgba_at(&image, 0, 0, 0xff800040, 0);
}

/* At 16 bits exactly, and at 8 through its finest table. */
TEST_EACH(a_cmyk_profile_is_followed_as_lcms_does, 3) {
    make_source("in.png", run ? 16 : 8, run < 2, 0);
    run_tool("convert in.png -profile " ICC_FOLDER "srgb.icc -profile " ICC_FOLDER
             "default_cmyk.icc a.tif;"
             "convert a.tif -depth 16 b.tif; tificc -t1 -b -c%d -w16 b.tif true.tif;"
             "convert true.tif '(' in.png -alpha extract ')' -alpha off -compose copy-opacity "
             "-composite -strip true.png",
             run ? 0 : 2);
    assert_files_match("a.tif", "true.png", run ? 0.5 : 1);
}

TEST_EACH(floats_keep_light_above_white, 5) {
    static const char *const options[] = {"-d float", "-d half --attrib tiff:half 1",
                                          "-d double --tile 16 16",
                                          "-d float --compression zip --planarconfig separate",
                                          "-d float --attrib oiio:UnassociatedAlpha 1"};
    run_tool("oiiotool --pattern constant:color=0.25,4,100,0.5 20x18 4 %s -o a.tif", options[run]);
    AgImage image = open_image("a.tif");
    ck_assert_int_eq(image.format, AG_FORMAT_RGBA32F);
    const float expected[] = {0.25f, 4, 100, 0.5f};
    for (int c = 0; c < 4; c++)
        ASSERT_NEAR(float_at(&image, 19, 17, c), expected[c] * (run == 4 && c < 3 ? 0.5 : 1), 0);
}

TEST(a_fax_gets_square_pixels) {
    run_tool("convert -size 40x10 xc:white -density 200x100 -units pixelsperinch -compress group4 "
             "a.tif");
    AgImage image = open_image("a.tif");
    ck_assert(image.width == 40 && image.height == 20);
}

TEST_EACH(a_file_that_is_cut_short_is_refused, 3) {
    static const char *const commands[] = {
        "convert in.png -compress lzw a.tif",
        "convert in.png b.tif; tiffcp -c jpeg -t -w 16 -l 16 b.tif a.tif",
        PYTHON " -c 'from PIL import Image; Image.open(\"in.png\").save(\"a.tif\")'"};
    make_source("in.png", 8, true, 30);
    run_tool("%s", commands[run]);
    assert_cut_files_are_refused("a.tif", 0);
}

TEST(a_hole_in_the_pixels_is_refused) {
    make_source("in.png", 8, true, 30);
    run_tool("convert in.png -compress lzw a.tif; dd if=/dev/zero of=a.tif bs=1 seek=900 count=900 "
             "conv=notrunc");
    ASSERT_FAILS(ag_image_load(&(AgImage){0}, "a.tif", &error), AG_ERROR_MALFORMED, "is damaged");
}

TEST(the_preview_in_a_raw_file_is_not_taken_for_the_picture) {
    run_tool("convert rose: a.tif; exiftool -DNGVersion=1.4.0.0 a.tif");
    ASSERT_FAILS(ag_image_load(&(AgImage){0}, "a.tif", &error), AG_ERROR_UNSUPPORTED,
                 "camera's raw file");
}
