#include "image/writer.h"

#include "image/pixels.h"
#include "image/support.h"

#define STB_IMAGE_WRITE_STATIC
#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image_write.h>

#include <png.h>
#include <stdlib.h>

typedef struct Decoded {
    AgImage image;
    bool alpha, srgb;
    unsigned dpi;
} Decoded;

static void complain(png_structp png, const char *message) {
    (void)png;
    ck_abort_msg("libpng: %s", message);
}

static Decoded read_with_libpng(const char *path) {
    FILE *file = fopen(path, "rb");
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, complain, complain);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_read_info(png, info);
    Decoded decoded = {.alpha = png_get_color_type(png, info) & PNG_COLOR_MASK_ALPHA,
                       .srgb = png_get_valid(png, info, PNG_INFO_sRGB),
                       .dpi = png_get_pixels_per_inch(png, info)};
    ASSERT_OK(ag_image_create(
        &decoded.image, (int)png_get_image_width(png, info), (int)png_get_image_height(png, info),
        png_get_bit_depth(png, info) == 16 ? AG_FORMAT_SRGBA16 : AG_FORMAT_SRGBA8, &error));
    png_set_swap(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    for (int y = 0; y < decoded.image.height; y++)
        png_read_row(png, ag_image_row(&decoded.image, y), NULL);
    png_read_end(png, NULL);
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
    return decoded;
}

TEST_EACH(libpng_reads_back_every_pixel, 60) {
    static const int sizes[][2] = {{1, 1}, {3, 7}, {37, 23}, {701, 333}, {65500, 3}};
    static const int noises[] = {0, 9, 255};
    bool opaque = run % 2, deep = run / 2 % 2;
    const int *size = sizes[run / 12];
    AgImage image = ramp_picture(size[0], size[1], deep ? AG_FORMAT_SRGBA16 : AG_FORMAT_SRGBA8,
                                 noises[run / 4 % 3], opaque);
    ASSERT_OK(ag_image_save(&image, "-a %s é.PNG", &error));
    Decoded decoded = read_with_libpng("-a %s é.PNG");
    assert_same_picture(&decoded.image, &image, 0);
    ck_assert(decoded.srgb && decoded.dpi == 0 && (size[0] < 37 || decoded.alpha == !opaque));
    ag_image_free(&decoded.image);
    ag_image_free(&image);
}

TEST(strips_of_any_height_and_stride_make_one_picture) {
    AgImage image = ramp_picture(611, 407, AG_FORMAT_SRGBA8, 12, false);
    AgImage flipped = image;
    flipped.pixels = ag_image_row(&image, image.height - 1);
    flipped.stride = -(ptrdiff_t)ag_image_row_size(&image);
    AgImageWriter *writer;
    ASSERT_OK(ag_image_writer_open(&writer, "a.png", 611, 407, AG_FORMAT_SRGBA8,
                                   &(AgImageOptions){.dpi = 300}, &error));
    for (int y = 0, rows = 1; y < image.height; y += rows, rows *= 4) {
        AgImage strip = ag_image_rows(&flipped, y, rows);
        ASSERT_OK(ag_image_writer_write(writer, &strip, &error));
    }
    ASSERT_OK(ag_image_writer_finish(writer, &error));
    Decoded decoded = read_with_libpng("a.png");
    assert_same_picture(&decoded.image, &flipped, 0);
    ck_assert_uint_eq(decoded.dpi, 300);
    ag_image_free(&decoded.image);
    ag_image_free(&image);
}

TEST(float_pixels_are_saved_as_srgb_with_straight_alpha) {
    float pixels[] = {0.25f, 0.09f, 8, 0.5f, NAN, -1, 0, 1};
    ASSERT_OK(ag_image_save(&(AgImage){2, 1, AG_FORMAT_RGBA32F, pixels}, "a.png", &error));
    uint16_t expected[] = {48192, 30235, 65535, 32768, 0, 0, 0, 65535};
    Decoded decoded = read_with_libpng("a.png");
    assert_same_picture(&decoded.image, &(AgImage){2, 1, AG_FORMAT_SRGBA16, expected}, 1);
    ag_image_free(&decoded.image);
}

TEST(data_is_not_tagged_as_colour) {
    uint8_t pixel[] = {1, 2, 3, 0};
    ASSERT_OK(ag_image_save(&(AgImage){1, 1, AG_FORMAT_RGBA8, pixel}, "a.png", &error));
    Decoded decoded = read_with_libpng("a.png");
    ck_assert(!decoded.srgb);
    assert_rgba_at(&decoded.image, 0, 0, 0x01020300, 0);
    ag_image_free(&decoded.image);
}

TEST(flat_art_stays_small) {
    AgImage image = flat_picture(1000, 600, 0xe09a10ff);
    ASSERT_OK(ag_image_save(&image, "a.png", &error));
    size_t size;
    free(file_bytes("a.png", &size));
    ck_assert_uint_lt(size, 10000);
    ag_image_free(&image);
}

TEST_EACH(gradients_and_patterns_are_no_larger_than_stb_makes_them, 4) {
    enum { WIDTH = 1920, HEIGHT = 200 };
    AgImage image = flat_picture(WIDTH, HEIGHT, 0);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH, y = i / WIDTH, slant = 255 * (x + y) / 3000;
        double radius = hypot(x - 960, y - 540);
        const int kinds[][4] = {{slant, 200 * (x + 2 * y) / 4080, 255 - slant, 255},
                                {255 * x / WIDTH, 255 * y / 1080, 128, slant},
                                {(int)(radius / 5), (int)(radius / 8), 90, 255},
                                {(x % 70) * (x % 70) * (y + 3) * 37 % 251,
                                 (x % 70 + y) * (x % 70) * 91 % 241, x % 70 * y * y % 239, 255}};
        for (int c = 0; c < 4; c++)
            ((uint8_t *)image.pixels)[4 * i + c] = (uint8_t)kinds[run][c];
    }
    ASSERT_OK(ag_image_save(&image, "a.png", &error));
    ck_assert(stbi_write_png("stb.png", WIDTH, HEIGHT, 4, image.pixels, 0));
    size_t ours, theirs;
    free(file_bytes("a.png", &ours));
    free(file_bytes("stb.png", &theirs));
    ck_assert_uint_le(ours, theirs);
    Decoded decoded = read_with_libpng("a.png");
    assert_same_picture(&decoded.image, &image, 0);
    ag_image_free(&decoded.image);
    ag_image_free(&image);
}
