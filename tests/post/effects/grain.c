#include "support/formula.h"

enum { WIDTH = 301, HEIGHT = 199, PIXELS = WIDTH * HEIGHT };

static const float grey = 0.18f, alpha = 0.5f;

static AgImage grain_at(const char *text, int64_t frame, uint32_t seed) {
    AgEffect effect = effect_of(text);
    float light = grey * alpha;
    AgPicture picture =
        picture_of(flat_image(WIDTH, HEIGHT, light, light, light, alpha), &effect, 1);
    AgView view = ag_view(WIDTH, HEIGHT);
    view.frame = frame;
    view.seed = seed;
    return render_floats(&picture, &view);
}

static double change_at(const AgImage *image, int index) {
    return floats_at(image, index % WIDTH, index / WIDTH % HEIGHT)[1] / (grey * alpha) - 1;
}

static double covariance(const AgImage *a, const AgImage *b, int shift) {
    double sum = 0;
    for (int i = 0; i < PIXELS; i++)
        sum += change_at(a, i) * change_at(b, i + shift);
    return sum / PIXELS;
}

static double correlation(const AgImage *a, const AgImage *b, int shift) {
    return covariance(a, b, shift) / covariance(a, a, 0);
}

TEST(it_has_the_stated_strength_and_keeps_the_mean) {
    open_renderer();
    AgImage image = grain_at("grain amount=0.2 size=2", 0, 0);
    double sum = 0, expected = 0.2 / (1 + 3 * grey) * 2 / sqrt(2 * 2 + 0.44);
    for (int i = 0; i < PIXELS; i++)
        sum += change_at(&image, i);
    ASSERT_NEAR(sum / PIXELS, 0, 0.003);
    ASSERT_NEAR(sqrt(covariance(&image, &image, 0)), expected, 0.02 * expected);
}

TEST(grains_have_the_stated_size) {
    open_renderer();
    AgImage image = grain_at("grain size=3", 0, 0);
    ck_assert(correlation(&image, &image, 1) > 0.8 && correlation(&image, &image, WIDTH) > 0.8);
    ASSERT_NEAR(correlation(&image, &image, 6), 0, 0.04);
    ASSERT_NEAR(correlation(&image, &image, 6 * WIDTH), 0, 0.04);
}

/* How sharply the pattern bends across one column, or across one row. */
static double bend_along(const AgImage *image, int line, bool is_row) {
    int step = is_row ? WIDTH : 1, count = is_row ? WIDTH : HEIGHT;
    double sum = 0;
    for (int i = 0; i < count; i++) {
        int at = is_row ? line * WIDTH + i : i * WIDTH + line;
        sum += pow(change_at(image, at - step) - 2 * change_at(image, at) +
                       change_at(image, at + step),
                   2);
    }
    return sum / count;
}

/* A square lattice creases along its lines, which lie a whole number of grains apart. */
TEST(large_grains_show_no_lattice) {
    open_renderer();
    AgImage image = grain_at("grain size=8", 0, 0);
    for (int is_row = 0; is_row < 2; is_row++) {
        double bends[8] = {0}, mean = 0;
        for (int line = 1; line <= 192; line++) {
            double bend = bend_along(&image, line, is_row);
            bends[line % 8] += bend;
            mean += bend / 8;
        }
        for (int phase = 0; phase < 8; phase++)
            ASSERT_NEAR(bends[phase] / mean, 1, 0.15);
    }
    const int five_away[] = {5 * WIDTH, 3 * WIDTH + 4, 4 * WIDTH - 3};
    for (int i = 0; i < AG_COUNT(five_away); i++)
        ASSERT_NEAR(correlation(&image, &image, five_away[i]), correlation(&image, &image, 5),
                    0.05);
}

TEST(only_the_seed_and_the_frame_choose_the_pattern) {
    open_renderer();
    AgImage first = grain_at("grain size=1", 0, 0), again = grain_at("grain size=1", 0, 0);
    AgImage later = grain_at("grain size=1", 1, 0), seeded = grain_at("grain size=1", 0, 1);
    AgImage held = grain_at("grain size=1 animated=false", 9, 0);
    ASSERT_NEAR(worst_difference(&first, &again), 0, 0);
    ASSERT_NEAR(worst_difference(&first, &held), 0, 0);
    ASSERT_NEAR(correlation(&first, &later, 0), 0, 0.02);
    ASSERT_NEAR(correlation(&first, &seeded, 0), 0, 0.02);
    ASSERT_NEAR(correlation(&later, &seeded, 0), 0, 0.02);
}

TEST(it_keeps_hue_sign_and_alpha) {
    open_renderer();
    AgImage image = awkward_image(), result = apply(effect_of("grain amount=1 size=2"), image);
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            const float *in = floats_at(&image, x, y);
            double gain = in[0] != 0 ? clamp_to(floats_at(&result, x, y)[0] / in[0], 0, 2) : 1;
            assert_floats(&result, x, y,
                          (double[]){in[0] * gain, in[1] * gain, in[2] * gain, in[3]}, 1e-5);
        }
    }
}

TEST(tiles_agree) {
    open_renderer();
    assert_tiles_agree(effect_of("grain amount=0.5 size=2.3"));
}
