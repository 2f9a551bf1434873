#include "image/makers.h"
#include "image/tools.h"

#include <afterglow/texture.h>

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 37, HEIGHT = 23 };
static uint8_t samples[WIDTH * HEIGHT * 8];

static Recipe noise(int channels, int bits) {
    for (int i = 0; i < AG_COUNT(samples); i++)
        samples[i] = (uint8_t)random_below(1 << ag_min(bits, 8));
    return (Recipe){WIDTH, HEIGHT, channels, samples, .bits = bits};
}

static int expected_sample(Recipe recipe, int pixel, int c) {
    int most = recipe.bits == 16 ? 65535 : 255;
    if (recipe.palette)
        return c == 0 ? samples[pixel] : c == 2 ? 7 : 255 - samples[pixel];
    if (c == 3 && recipe.channels % 2)
        return most;
    int i = pixel * recipe.channels + (recipe.channels >= 3 ? c : c == 3);
    return recipe.bits == 16 ? samples[2 * i] << 8 | samples[2 * i + 1]
                             : samples[i] * 255 / ((1 << recipe.bits) - 1);
}

static void assert_loads_as(const char *path, Recipe recipe, int tolerance) {
    AgImage image = load_picture(path);
    ck_assert(image.width == WIDTH && image.height == HEIGHT);
    ck_assert_int_eq(image.format, recipe.bits == 16 ? AG_FORMAT_SRGBA16 : AG_FORMAT_SRGBA8);
    for (int i = 0; i < WIDTH * HEIGHT * 4; i++)
        ASSERT_NEAR(sample_at(&image, i / 4 % WIDTH, i / 4 / WIDTH, i % 4),
                    expected_sample(recipe, i / 4, i % 4), tolerance);
    ag_image_free(&image);
}

TEST_EACH(every_kind_of_png_loads_whatever_its_name, 30) {
    static const int kinds[][3] = {{1, 1},  {1, 2},    {1, 4},    {1, 8},    {1, 16},
                                   {2, 8},  {2, 16},   {3, 8},    {3, 16},   {4, 8},
                                   {4, 16}, {1, 1, 1}, {1, 2, 1}, {1, 4, 1}, {1, 8, 1}};
    Recipe recipe = noise(kinds[run / 2][0], kinds[run / 2][1]);
    recipe.palette = kinds[run / 2][2];
    recipe.progressive = run % 2;
    make_png("-a %n é.jpg", recipe);
    assert_loads_as("-a %n é.jpg", recipe, 0);
    assert_cut_files_are_refused("-a %n é.jpg", 0);
}

/* ffmpeg can put one filter on every row, and libpng cuts its stream into small chunks. */
TEST_EACH(every_png_filter_is_undone, 24) {
    static const char *const filters[] = {"none", "sub", "up", "avg", "paeth", "mixed"};
    AgImage image = ramp_picture(431, 307, AG_FORMAT_SRGBA8, 40, run % 2);
    uint8_t *bytes = image.pixels;
    for (int i = 0; run >= 12 && i < 431 * 307; i++)
        memset(bytes + 4 * i, bytes[4 * i + 2], 3);
    put_file("raw", image.pixels, 431 * 307 * 4);
    run_tool("convert -size 431x307 -depth 8 rgba:raw -strip -define png:color-type=%d in.png",
             ((int[]){6, 2, 4, 0})[run / 12 * 2 + run % 2]);
    run_ffmpeg("-i in.png -pred %s a.png", filters[run / 2 % 6]);
    AgImage loaded = open_image("a.png");
    assert_same_picture(&loaded, &image, 0);
    ag_image_free(&image);
}

TEST_EACH(a_colour_key_makes_a_png_transparent, 2) {
    run_tool("convert xc:white xc:#404040 +append -transparent white -define png:color-type=%d "
             "-define png:bit-depth=8 a.png",
             2 * run);
    AgImage image = open_image("a.png");
    assert_rgba_at(&image, 1, 0, 0x404040ff, 0);
    ck_assert_int_eq(sample_at(&image, 0, 0, 3), 0);
}

TEST_EACH(grey_colour_and_progressive_jpegs_load, 4) {
    Recipe recipe = noise(run / 2 ? 3 : 1, 8);
    recipe.progressive = run % 2;
    make_jpeg("a.png", recipe);
    assert_loads_as("a.png", recipe, 4);
    assert_cut_files_are_refused("a.png", recipe.progressive ? 0 : 2);
}

TEST(a_jpeg_that_lacks_only_its_end_marker_is_whole) {
    Recipe recipe = noise(3, 8);
    make_jpeg("a.jpg", recipe);
    size_t size;
    uint8_t *bytes = file_bytes("a.jpg", &size);
    put_file("a.jpg", bytes, size - 2);
    assert_loads_as("a.jpg", recipe, 4);
    free(bytes);
}

TEST_EACH(cmyk_and_ycck_jpegs_load, 2) {
    make_jpeg("a.jpg", (Recipe){1, 1, 4, (uint8_t[]){255, 128, 0, 200}, .progressive = run});
    AgImage image = load_picture("a.jpg");
    assert_rgba_at(&image, 0, 0, 0xc86400ff, 2);
    ag_image_free(&image);
}

TEST_EACH(pictures_are_made_upright, 24) {
    /* How the stored rows "abc" and "def" should be seen. */
    static const char *const seen[] = {"abcdef", "cbafed", "fedcba", "defabc",
                                       "adbecf", "daebfc", "fcebda", "cfbead"};
    uint8_t orientation = (uint8_t)(run % 8 + 1);
    uint8_t intel[26] = {'I',  'I', '*', 0, 8, 0, 0, 0, 1,          0,
                         0x12, 1,   3,   0, 1, 0, 0, 0, orientation};
    uint8_t motorola[26] = {'M', 'M',  0, '*', 0, 0, 0, 8, 0, 1,
                            1,   0x12, 0, 3,   0, 0, 0, 1, 0, orientation};
    Recipe recipe = {3, 2, 1, (uint8_t[]){0, 40, 80, 120, 160, 200},
                     .exif = {run / 8 ? intel : motorola, 26}};
    bool deep = run / 8 == 2;
    if (deep) {
        static const uint8_t doubled[] = {0, 0, 40, 40, 80, 80, 120, 120, 160, 160, 200, 200};
        recipe.samples = doubled;
        recipe.bits = 16;
    }
    (run / 8 ? make_png : make_jpeg)("a", recipe);
    AgImage image = load_picture("a");
    ck_assert_int_eq(image.width, orientation >= 5 ? 2 : 3);
    for (int i = 0; i < 6; i++)
        ASSERT_NEAR(sample_at(&image, i % image.width, i / image.width, 1),
                    (seen[run % 8][i] - 'a') * 40 * (deep ? 257 : 1), 2);
    ag_image_free(&image);
}

TEST_EACH(bmp_and_tga_load_as_ffmpeg_reads_them, 15) {
    static const char *const kinds[] = {
        "bgra -c bmp",          "bgr24 -c bmp",         "rgb565le -c bmp",  "rgb555le -c bmp",
        "rgb444le -c bmp",      "pal8 -c bmp",          "gray -c bmp",      "monob -c bmp",
        "bgra -c targa",        "bgr24 -c targa",       "pal8 -c targa",    "gray -c targa",
        "bgra -c targa -rle 0", "gray -c targa -rle 0", "rgb555le -c targa"};
    make_png("in.png", noise(4, 8));
    run_ffmpeg("-i in.png -pix_fmt %s -f image2 a.%s", kinds[run], run < 8 ? "bmp" : "tga");
    run_ffmpeg("-i a.%s -pix_fmt rgba expected.png", run < 8 ? "bmp" : "tga");
    rename(run < 8 ? "a.bmp" : "a.tga", "a");
    AgImage image = load_picture("a"), expected = load_picture("expected.png");
    /* ffmpeg widens short channels by shifting, which falls short of white. */
    assert_same_picture(&image, &expected, run == 4 ? 15 : strstr(kinds[run], "rgb5") ? 1 : 0);
    assert_cut_files_are_refused("a", run < 8 ? 3 : 26); /* padding, or the footer */
    ag_image_free(&image);
    ag_image_free(&expected);
}

TEST_EACH(run_length_bmps_load, 2) {
    uint8_t file[96] = {'B',      'M',      [10] = 66,  [14] = 40, [18] = 3,
                        [22] = 2, [26] = 1, [58] = 255, [64] = 255}; /* black, blue and red */
    file[28] = run ? 4 : 8;
    file[30] = run ? 2 : 1;
    static const uint8_t runs[2][16] = {{0, 3, 1, 2, 0, 0, 0, 0, 0, 2, 1, 0, 2, 2, 0, 1},
                                        {0, 3, 0x12, 0, 0, 0, 0, 2, 1, 0, 2, 0x22, 0, 1}};
    memcpy(file + 66, runs[run], 16);
    put_file("a", file, run ? 80 : 82);
    AgImage image = load_picture("a");
    const uint32_t expected[] = {0xff, 0xff0000ff, 0xff0000ff, 0xffff, 0xff0000ff, 0xff};
    for (int i = 0; i < 6; i++)
        assert_rgba_at(&image, i % 3, i / 3, expected[i], 0);
    assert_cut_files_are_refused("a", 0);
    ag_image_free(&image);
}

TEST_EACH(rarer_bmp_and_tga_headers_are_understood, 5) {
    static const uint8_t files[5][80] = {
        /* An OS/2 header and palette. */
        {'B', 'M', [10] = 32, [14] = 12, [18] = 2, [20] = 1, [22] = 1, [24] = 1, [29] = 3, 2, 1,
         0x80},
        /* A 56-byte header with masks, top row first. */
        {'B',        'M',        [10] = 70,  [14] = 56, [18] = 2, [22] = 255, 255,
         255,        255,        1,          [28] = 32, [30] = 3, [57] = 255, [60] = 255,
         [63] = 255, [66] = 255, [70] = 255, 3,         2,        1,          255},
        /* A TGA from right to left, whose fourth byte is padding. */
        {0, 0, 2, [12] = 2, [14] = 1, [16] = 32, 16, [22] = 3, 2, 1},
        /* A TGA whose palette begins at entry 5, and one with a palette that it does not use. */
        {0, 1, 1, 5, 0, 2, 0, 24, [12] = 2, [14] = 1, [16] = 8, [21] = 3, 2, 1, 6, 5},
        {1, 1, 2, 0, 0, 1, 0, 24, [12] = 2, [14] = 1, [16] = 24, [18] = 9, 9, 9, 9, 3, 2, 1},
    };
    put_file("a", files[run], 80);
    AgImage image = load_picture("a");
    assert_rgba_at(&image, 0, 0, 0x010203ff, 0);
    assert_rgba_at(&image, 1, 0, 0x000000ff, 0);
    ag_image_free(&image);
}

TEST_EACH(sizes_past_the_limit_are_refused_from_the_header, 5) {
    static const uint8_t files[5][64] = {
        {0x89, 'P', 'N', 'G', [12] = 'I', 'H', 'D', 'R', [18] = 0x40, [22] = 0x40},
        {0x89, 'P', 'N', 'G', [12] = 'I', 'H', 'D', 'R', [17] = 1, [23] = 1},
        {255, 0xd8, 255, 0xc0, 0,    11, 8, 0x40, 0, 0x40, 0, 1,
         1,   0x11, 0,   255,  0xda, 0,  8, 1,    1, 0,    0, 63},
        {'B', 'M', [10] = 54, [14] = 40, [19] = 0x40, [25] = 0x80, [28] = 24},
        {0, 0, 2, [13] = 0x40, [15] = 0x40, 24},
    };
    put_file("a", files[run], 64);
    AgImage image;
    ASSERT_FAILS(ag_image_load(&image, "a", &error), AG_ERROR_LIMIT, "250 megapixels");
}

TEST(what_is_no_picture_is_named) {
    AgImage image;
    ASSERT_FAILS(ag_image_load(&image, "a.png", &error), AG_ERROR_FILE, "'a.png': No such file");
    ASSERT_FAILS(ag_image_load(&image, ".", &error), AG_ERROR_FILE, "directory");
    put_file("a.png", "", 0);
    ASSERT_FAILS(ag_image_load(&image, "a.png", &error), AG_ERROR_MALFORMED, "empty");
    put_file("a.png", "<html>Not found</html>", 22);
    ASSERT_FAILS(ag_image_load(&image, "a.png", &error), AG_ERROR_UNSUPPORTED, "is text");
    make_png("a.png", noise(3, 8));
    size_t size;
    uint8_t *bytes = file_bytes("a.png", &size);
    bytes[size / 2] ^= 1;
    put_file("a.png", bytes, size);
    ASSERT_FAILS(ag_image_load(&image, "a.png", &error), AG_ERROR_MALFORMED,
                 "is damaged: IDAT: CRC");
    free(bytes);
}

TEST(a_texture_is_labelled_with_its_path) {
    make_png("a.png", noise(3, 8));
    AgTexture texture;
    ASSERT_OK(ag_texture_load(&texture, "a.png", &error));
    ck_assert(texture.id && texture.image.width == WIDTH);
    ck_assert_str_eq(texture.label, "a.png");
    ag_image_free(&texture.image);
}
