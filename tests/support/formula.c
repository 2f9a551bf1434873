#include "support/formula.h"

AgImage awkward_image(void) {
    AgImage image = noise_image(AWKWARD_WIDTH, AWKWARD_HEIGHT, AG_FORMAT_RGBA32F, 1, false);
    for (int i = 0; i < image.width * image.height; i++) {
        float *pixel = floats_at(&image, i % image.width, i / image.width);
        float gain = i % 2 ? 1 : exp2f(random_between(-12, 8));
        if (i % 11 == 0)
            gain = 0;
        for (int c = 0; c < 3; c++)
            pixel[c] *= i % 13 == c ? -gain : gain;
        if (i % 22 == 0)
            pixel[3] = 0;
    }
    return image;
}

void assert_floats(const AgImage *image, int x, int y, const double expected[4], double tolerance) {
    const float *got = floats_at(image, x, y);
    double peak = 1;
    for (int c = 0; c < 3; c++)
        peak = fmax(peak, fabs(expected[c]));
    for (int c = 0; c < 4; c++)
        if (!(fabs(got[c] - expected[c]) <= tolerance * (c < 3 ? peak : 1)))
            ck_abort_msg("channel %d of pixel (%d, %d) is %.8g, not %.8g", c, x, y, got[c],
                         expected[c]);
}

void assert_formula(AgEffect effect, Formula formula, double tolerance) {
    AgImage image = awkward_image();
    AgImage result = apply(effect, image);
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            const float *pixel = floats_at(&image, x, y);
            double expected[4] = {[3] = pixel[3]};
            for (int c = 0; c < 3 && pixel[3] > 0; c++)
                expected[c] = pixel[c] / expected[3];
            formula(expected, x + 0.5, y + 0.5);
            for (int c = 0; c < 3; c++)
                expected[c] *= expected[3];
            assert_floats(&result, x, y, expected, tolerance);
        }
    }
}

double filtered_at(const AgImage *image, double x, double y, int channel) {
    x = clamp_to(x - 0.5, 0, image->width - 1);
    y = clamp_to(y - 0.5, 0, image->height - 1);
    double sum = 0;
    for (int row = (int)y; row <= (int)ceil(y); row++)
        for (int column = (int)x; column <= (int)ceil(x); column++)
            sum += floats_at(image, column, row)[channel] * (1 - fabs(x - column)) *
                   (1 - fabs(y - row));
    return sum;
}

double filter_error_at(const AgImage *image, double x, double y) {
    double worst = 0;
    for (int c = 0; c < 4; c++)
        for (int down = -1; down <= 1; down++)
            for (int across = -1; across <= 1; across++)
                worst =
                    fmax(worst, fabs(filtered_at(image, x + across / 256.0, y + down / 256.0, c) -
                                     filtered_at(image, x, y, c)));
    return worst;
}

double luma_of(const double rgb[3]) {
    return 0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2];
}

double clamp_to(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

AgImage sampled_shape(int width, int height, bool (*inside)(double x, double y, double size),
                      double size, const float colors[2][4], int samples) {
    AgImage image = flat_image(width, height, 0, 0, 0, 0);
    for (int y = 0; y < height * samples; y++) {
        for (int x = 0; x < width * samples; x++) {
            const float *color = colors[inside((x + 0.5) / samples - (width / 2.0 - 0.3),
                                               (y + 0.5) / samples - (height / 2.0 - 0.2), size)];
            float *pixel = floats_at(&image, x / samples, y / samples);
            for (int c = 0; c < 4; c++)
                pixel[c] += color[c] / (float)(samples * samples);
        }
    }
    return image;
}

bool half_plane(double x, double y, double degrees) {
    return x * sin(degrees * acos(-1) / 180) > y * cos(degrees * acos(-1) / 180);
}

double squared_error(const AgImage *a, const AgImage *b, int margin) {
    double sum = 0;
    for (int y = margin; y < a->height - margin; y++)
        for (int i = 4 * margin; i < 4 * (a->width - margin); i++)
            sum += pow(floats_at(a, 0, y)[i] - floats_at(b, 0, y)[i], 2);
    return sum;
}

void assert_contains_broken_pixels(AgEffect effect, AgImage image) {
    const float broken[] = {NAN, INFINITY, -INFINITY};
    int row = image.height / 2;
    for (int x = 0; x < image.width; x += 5)
        floats_at(&image, x, row)[x % 4] = broken[x % 3];
    AgImage result = apply(effect, image);
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++)
            if (!ag_all_finite(floats_at(&result, x, y), 4) && (y != row || x % 5))
                ck_abort_msg("pixel (%d, %d) is not finite", x, y);
}

void assert_tiles_agree(AgEffect effect) {
    AgPicture picture = picture_of(noise_image(201, 117, AG_FORMAT_SRGBA8, 1, true), &effect, 1);
    AgView view = ag_view(201, 117);
    AgImage whole = render_bytes(&picture, &view), tiled = render_tiles(&picture, &view, 37);
    ASSERT_NEAR(worst_difference(&whole, &tiled), 0, 1);
}
