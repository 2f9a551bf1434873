#include "image/tools.h"

#include "image/pixels.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void run_tool(const char *format, ...) {
    char command[2048];
    va_list arguments;
    va_start(arguments, format);
    ck_assert_int_lt(vsnprintf(command, sizeof command, format, arguments), sizeof command);
    va_end(arguments);
    SUCCEEDS(command);
}

void make_source(const char *path, int bits, bool opaque, int noise) {
    AgImage image =
        ramp_picture(67, 45, bits == 16 ? AG_FORMAT_SRGBA16 : AG_FORMAT_SRGBA8, noise, opaque);
    put_file("source.raw", image.pixels, ag_image_row_size(&image) * 45);
    ag_image_free(&image);
    run_tool("convert -size 67x45 -depth %d rgba:source.raw -strip %s %s; rm source.raw", bits,
             opaque ? "-alpha off" : "", path);
}

double byte_at(const AgImage *image, int x, int y, int channel) {
    return sample_at(image, x, y, channel) / (image->format == AG_FORMAT_SRGBA16 ? 257.0 : 1);
}

float float_at(const AgImage *image, int x, int y, int channel) {
    const float *row = ag_image_row(image, y);
    return image->format == AG_FORMAT_R32F ? row[x] : row[4 * x + channel];
}

void assert_files_match(const char *path, const char *reference, double tolerance) {
    AgImage image = open_image(path), expected = open_image(reference);
    ck_assert_msg(image.width == expected.width && image.height == expected.height,
                  "%s is %dx%d, not %dx%d", path, image.width, image.height, expected.width,
                  expected.height);
    for (int i = 0; i < 4 * image.width * image.height; i++) {
        int x = i / 4 % image.width, y = i / 4 / image.width, c = i % 4;
        double got = byte_at(&image, x, y, c), wanted = byte_at(&expected, x, y, c);
        if (fabs(got - wanted) > tolerance && (c == 3 || byte_at(&expected, x, y, 3) > 0))
            ck_abort_msg("%s: channel %d at (%d, %d) is %g, not %g", path, c, x, y, got, wanted);
    }
}

AgImage open_image_with(const char *path, AgLoadOptions options) {
    AgImage image;
    ASSERT_OK(ag_image_load_with(&image, path, &options, &error));
    after_test(free, image.pixels);
    return image;
}
