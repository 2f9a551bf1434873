#include "image/planes.h"

#include "image/support.h"
#include "support/gl.h"

/* Odd, and more than one block wide and one band high. */
enum { WIDTH = 139, HEIGHT = 75 };

static int within(int value, int count) {
    return ag_max(0, ag_min(value, count - 1));
}

static int plane_side(int pixels, int shift, int plane) {
    return plane == 1 || plane == 2 ? ag_ceil_div(pixels, 1 << shift) : pixels;
}

/* Clamped to the plane's edges. */
static double code_at(const AgPlanes *planes, int plane, int x, int y) {
    const AgPlaneFormat *format = &planes->format;
    int index = 0, width = 0, height = 0;
    for (int i = 0; i <= plane; i++) {
        index += width * height;
        width = plane_side(format->width, format->shift_x, i);
        height = plane_side(format->height, format->shift_y, i);
    }
    index += within(y, height) * width + within(x, width);
    return format->bits > 8 ? planes->bytes[2 * index] + 256 * planes->bytes[2 * index + 1]
                            : planes->bytes[index];
}

static double chroma_at(const AgPlanes *planes, int plane, int x, int y) {
    const AgPlaneFormat *format = &planes->format;
    double across = 1 << format->shift_x, down = 1 << format->shift_y, sum = 0;
    double column = (x - format->site_x * (across - 1)) / across;
    double row = (y - format->site_y * (down - 1)) / down;
    for (int j = (int)floor(row); j <= floor(row) + 1; j++)
        for (int i = (int)floor(column); i <= floor(column) + 1; i++)
            sum += (1 - fabs(column - i)) * (1 - fabs(row - j)) * code_at(planes, plane, i, j);
    return sum;
}

static void fill_with_noise(const AgPlanes *planes) {
    for (size_t i = 0; i < planes->size; i++)
        planes->bytes[i] = (uint8_t)random_below(
            planes->format.bits > 8 && i % 2 ? 1 << (planes->format.bits - 8) : 256);
}

static void free_planes(void *planes) {
    ag_planes_free(planes);
}

static const AgPlanes *new_planes(AgPlaneFormat format, int image_width) {
    static AgPlanes planes;
    ASSERT_OK(ag_planes_create(&planes, &format, image_width, &error));
    after_test(free_planes, &planes);
    return &planes;
}

TEST_EACH(planes_become_pixels_by_the_standards_equations, 40) {
    static const double matrices[2][4] = {{1.402, 0.344136, 0.714136, 1.772},
                                          {1.5748, 0.187324, 0.468124, 1.8556}};
    seed_random((uint64_t)run);
    const double *m = matrices[run % 2];
    AgPlaneFormat format = {WIDTH + random_below(2), HEIGHT + random_below(2)};
    format.bits = (int[]){8, 10, 12, 16}[random_below(4)];
    format.alpha = random_below(2);
    format.shift_x = random_below(3);
    format.shift_y = random_below(3);
    format.site_x = (float)random_below(2) / 2;
    format.site_y = (float)random_below(3) / 2;
    format.full_range = random_below(2);
    format.matrix = run % 2 ? ag_bt709 : ag_bt601;
    const AgPlanes *planes = new_planes(format, format.width);
    fill_with_noise(planes);
    bool deep = format.bits > 8;
    AgImage image =
        new_image(format.width, format.height, deep ? AG_FORMAT_SRGBA16 : AG_FORMAT_SRGBA8);
    ag_planes_to_image(planes, NULL, &image);

    double unit = 1 << (format.bits - 8), most = 256 * unit - 1, worst = 0;
    for (int i = 0; i < format.width * format.height; i++) {
        int x = i % format.width, y = i / format.width;
        double luma = code_at(planes, 0, x, y), range = format.full_range ? most : 224 * unit;
        luma = format.full_range ? luma / most : (luma / unit - 16) / 219;
        double cb = (chroma_at(planes, 1, x, y) - 128 * unit) / range;
        double cr = (chroma_at(planes, 2, x, y) - 128 * unit) / range;
        double rgba[] = {luma + m[0] * cr, luma - m[1] * cb - m[2] * cr, luma + m[3] * cb,
                         format.alpha ? code_at(planes, 3, x, y) / most : 1};
        for (int c = 0; c < 4; c++)
            worst = fmax(worst, fabs(sample_at(&image, x, y, c) -
                                     (deep ? 65535 : 255) * fmax(0, fmin(rgba[c], 1))));
    }
    ASSERT_NEAR(worst, 0, deep ? 0.56 : 0.501);
}

/* Y, Cb, Cr or alpha of a pixel in 8-bit codes, by BT.709's own equations. */
static double component_at(const AgImage *image, int x, int y, int component) {
    double rgba[4];
    for (int c = 0; c < 4; c++)
        rgba[c] = sample_at(image, within(x, image->width), within(y, image->height), c) /
                  (image->format == AG_FORMAT_SRGBA8 ? 255.0 : 65535.0);
    double luma = 0.2126 * rgba[0] + 0.7152 * rgba[1] + 0.0722 * rgba[2];
    return (double[]){16 + 219 * luma, 128 + 224 * (rgba[2] - luma) / 1.8556,
                      128 + 224 * (rgba[0] - luma) / 1.5748, rgba[3]}[component];
}

static double expected_code(const AgImage *image, const AgPlaneFormat *format, int plane, int x,
                            int y) {
    if (plane == 3)
        return component_at(image, x, y, 3) * ((1 << format->bits) - 1);
    double mean = 0;
    for (int tap = 0; tap < 6; tap++)
        mean += component_at(image, 2 * x + tap % 3 - 1, 2 * y + tap / 3, plane) /
                (tap % 3 == 1 ? 4 : 8);
    return (plane && format->shift_x ? mean : component_at(image, x, y, plane)) *
           (1 << (format->bits - 8));
}

TEST_EACH(pixels_become_planes_with_chroma_on_the_even_columns, 6) {
    int width = run == 5 ? 128 : WIDTH;
    bool halved = run != 3, padded = run < 2;
    AgImage image =
        noise_image(width, HEIGHT, run % 2 ? AG_FORMAT_SRGBA16 : AG_FORMAT_SRGBA8, 1, false);
    AgPlaneFormat format = {width + padded,    HEIGHT + padded,   .bits = run % 2 ? 10 : 8,
                            .alpha = !padded,  .shift_x = halved, .shift_y = halved,
                            .matrix = ag_bt709};
    const AgPlanes *planes = new_planes(format, width);
    ag_planes_from_image(planes, &image);
    double worst = 0;
    for (int plane = 0; plane < 3 + format.alpha; plane++)
        for (int y = 0; y < plane_side(format.height, halved, plane); y++)
            for (int x = 0; x < plane_side(format.width, halved, plane); x++)
                worst = fmax(worst, fabs(code_at(planes, plane, x, y) -
                                         expected_code(&image, &format, plane, x, y)));
    ASSERT_NEAR(worst, 0, 0.501);
}

TEST(each_field_keeps_its_own_colour) {
    AgImage image = new_image(8, 12, AG_FORMAT_SRGBA8), back = new_image(8, 12, AG_FORMAT_SRGBA8);
    for (int i = 0; i < 8 * 12; i++)
        ((uint32_t *)image.pixels)[i] = i / 8 % 2 ? 0xff2040c0 : 0xffc08020;
    const AgPlanes *planes =
        new_planes((AgPlaneFormat){8, 12, .bits = 8, .shift_x = 1, .shift_y = 1, .interlaced = true,
                                   .matrix = ag_bt709},
                   8);
    ag_planes_from_image(planes, &image);
    ag_planes_to_image(planes, NULL, &back);
    assert_same_picture(&back, &image, 1);
}

TEST(wide_pixels_are_stretched_about_their_centres) {
    const AgPlanes *planes = new_planes(
        (AgPlaneFormat){20, 1, AG_PLANES_GREY, 8, .full_range = true, .matrix = {AG_MATRIX_NONE}},
        100);
    for (int x = 0; x < 20; x++)
        planes->bytes[x] = (uint8_t)(10 * x);
    AgImage image = new_image(100, 1, AG_FORMAT_SRGBA8);
    ag_planes_to_image(planes, NULL, &image);
    for (int x = 0; x < 100; x++)
        ck_assert_int_eq(sample_at(&image, x, 0, 2), ag_max(0, ag_min(2 * x - 4, 190)));
}
