/* The halation program of docs/plans.md, against a Gaussian summed on the CPU. */
#include "support/desktop.h"
#include "support/gl.h"

enum { WIDTH = 81, HEIGHT = 151 };

/* A white lamp, far enough from the edges that they add nothing. */
static const AgRect lamp = {23, 40, 9, 14};

/* The share of a Gaussian at `at` that falls on the pixels from `first`. */
static double share(int at, int first, int count, double sigma) {
    double inside = 0, total = 0;
    for (int i = at - 40; i <= at + 40; i++) {
        double weight = exp(-(i - at) * (i - at) / (2 * sigma * sigma));
        inside += i >= first && i < first + count ? weight : 0;
        total += weight;
    }
    return inside / total;
}

TEST(the_worked_example_adds_a_tinted_blur_of_the_highlights) {
    AgImage photo = new_image(WIDTH, HEIGHT, AG_FORMAT_SRGBA8);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            bool lit =
                x >= lamp.x && x < lamp.x + lamp.width && y >= lamp.y && y < lamp.y + lamp.height;
            memset(bytes_at(&photo, x, y), lit ? 255 : 80, 3);
            bytes_at(&photo, x, y)[3] = 255;
        }
    ASSERT_OK(ag_image_save(&photo, "in.png", &error));
    ck_assert_int_eq(shell("'" BUILD_FOLDER "'/tests/guides/halation in.png out.png"), 0);

    AgImage result = open_image("out.png");
    const double tint[3] = {0xff, 0x60, 0x30}, sigma = 0.02 * HEIGHT;
    for (int i = 0; i < WIDTH * HEIGHT * 3; i++) {
        int x = i / 3 % WIDTH, y = i / 3 / WIDTH, channel = i % 3;
        double fringe =
            0.5 * share(x, lamp.x, lamp.width, sigma) * share(y, lamp.y, lamp.height, sigma);
        double light = to_linear(bytes_at(&photo, x, y)[channel] / 255.0) +
                       fringe * to_linear(tint[channel] / 255);
        ASSERT_NEAR(bytes_at(&result, x, y)[channel], 255 * to_srgb(fmin(light, 1)), 2);
    }
}
