#include "support/formula.h"

#include <afterglow/lut.h>

#include <stdlib.h>

enum { CURVE_SIZE = 301, CUBE_SIZE = 7 };

static float curve_entries[CURVE_SIZE * 3], cube_entries[CUBE_SIZE * CUBE_SIZE * CUBE_SIZE * 3];
static AgLutTable curves, cube;

static AgEffect lut_effect(void) {
    AgTexture lut;
    ASSERT_OK(ag_lut_create(&lut, curves.size ? &curves : NULL, cube.size ? &cube : NULL, &error));
    after_test(free, lut.image.pixels);
    AgEffect effect = ag_effect("lut");
    ASSERT_OK(ag_effect_set(&effect, "file", ag_sampler(lut), &error));
    return effect;
}

static double position_in(const AgLutTable *table, double value, int c) {
    return clamp_to((value - table->min[c]) / (table->max[c] - table->min[c]), 0, 1) *
           (table->size - 1);
}

static void through_curves(double rgb[3]) {
    for (int c = 0; c < 3; c++) {
        double position = position_in(&curves, rgb[c], c);
        rgb[c] = 0;
        for (int i = 0; i < curves.size; i++)
            rgb[c] += curves.rgb[3 * i + c] * fmax(1 - fabs(position - i), 0);
    }
}

/* Tetrahedral interpolation weighs each entry by this tent, whichever tetrahedron the point is in.
 */
static void through_cube(double rgb[3]) {
    double position[3];
    for (int c = 0; c < 3; c++) {
        position[c] = position_in(&cube, rgb[c], c);
        rgb[c] = 0;
    }
    for (int i = 0; i < cube.size * cube.size * cube.size; i++) {
        double ahead = 0, behind = 0;
        for (int c = 0, rest = i; c < 3; c++, rest /= cube.size) {
            ahead = fmax(ahead, position[c] - rest % cube.size);
            behind = fmax(behind, rest % cube.size - position[c]);
        }
        for (int c = 0; c < 3; c++)
            rgb[c] += cube.rgb[3 * i + c] * fmax(1 - ahead - behind, 0);
    }
}

static void through_tables(double rgb[3], double x, double y) {
    (void)x, (void)y;
    for (int c = 0; c < 3; c++)
        rgb[c] = to_srgb(rgb[c]);
    if (curves.size)
        through_curves(rgb);
    if (cube.size)
        through_cube(rgb);
    for (int c = 0; c < 3; c++)
        rgb[c] = to_linear(rgb[c]);
}

TEST_EACH(curves_a_cube_or_both_apply_to_srgb_values_in_one_pass, 3) {
    open_renderer();
    for (int i = 0; i < AG_COUNT(curve_entries); i++)
        curve_entries[i] = 0.5f + 0.6f * sinf((float)i / 200 + (float)(i % 3));
    for (int i = 0; i < AG_COUNT(cube_entries); i++)
        cube_entries[i] = random_between(-0.1f, 1.2f);
    if (run != 0)
        curves = (AgLutTable){CURVE_SIZE, curve_entries, {-0.5f, 0, 0.1f}, {3, 1, 0.9f}};
    if (run != 1)
        cube = (AgLutTable){CUBE_SIZE, cube_entries, {0, -0.2f, 0}, {1, 1, 2}};
    assert_formula(lut_effect(), through_tables, 5e-4);
    ck_assert_int_eq(pass_count(), 1);
}

TEST(an_identity_with_a_wide_domain_keeps_all_light) {
    open_renderer();
    for (int i = 0; i < 8 * 3; i++)
        cube_entries[i] = (i / 3) >> (i % 3) & 1 ? 20 : -1;
    cube = (AgLutTable){2, cube_entries, {-1, -1, -1}, {20, 20, 20}};
    assert_formula(lut_effect(), through_tables, 1e-4);
}

TEST(it_asks_for_a_table) {
    open_renderer();
    AgEffect effect = ag_effect("lut");
    AgChain chain = ag_chain(&effect, 1);
    AgTexture picture = ag_texture_from_image(awkward_image());
    AgRenderTarget target = ag_color_target(5, 3, AG_FORMAT_SRGBA8);
    REFUSES(ag_render_chain(renderer, &chain, picture, NULL, &target), AG_ERROR_INVALID, ".cube");
    ASSERT_OK(ag_effect_set(&effect, "file", ag_sampler(picture), &error));
    REFUSES(ag_render_chain(renderer, &chain, picture, NULL, &target), AG_ERROR_INVALID, ".cube");
}

/* Linear in sRGB values, so that any interpolation gives it exactly. */
static void cross_channels(double value[3]) {
    double r = value[0], g = value[1], b = value[2];
    value[0] = 0.1 + 0.6 * g + 0.2 * b;
    value[1] = 0.7 * r + 0.3 * b;
    value[2] = 0.9 - 0.5 * b - 0.1 * g;
}

static AgImage image_lut(int level, bool is_grid, AgFormat format) {
    int size = level * level, width = size * level;
    AgImage image = new_image(width, width, format);
    for (int i = 0; i < width * width; i++) {
        int r = i % size, g = i / size % size, b = i / size / size;
        int place = is_grid ? (b / level * size + g) * width + b % level * size + r : i;
        double value[4] = {r / (size - 1.0), g / (size - 1.0), b / (size - 1.0), 1};
        cross_channels(value);
        for (int c = 0; c < 4; c++)
            if (format == AG_FORMAT_SRGBA16)
                ((uint16_t *)image.pixels)[4 * place + c] = (uint16_t)lround(65535 * value[c]);
            else
                ((uint8_t *)image.pixels)[4 * place + c] = (uint8_t)lround(255 * value[c]);
    }
    return image;
}

TEST_EACH(an_image_is_a_lut_in_halds_layout_or_as_a_grid, 4) {
    open_renderer();
    bool is_deep = run < 2;
    AgImage table =
        image_lut(is_deep ? 3 : 8, run % 2, is_deep ? AG_FORMAT_SRGBA16 : AG_FORMAT_SRGBA8);
    AgEffect effect = ag_effect("lut");
    ASSERT_OK(ag_effect_set(&effect, "file", ag_sampler(ag_texture_from_image(table)), &error));
    AgImage input = noise_image(37, 23, AG_FORMAT_RGBA32F, 1, true), result = apply(effect, input);
    for (int i = 0; i < 37 * 23; i++) {
        const float *light = floats_at(&input, i % 37, i / 37);
        double value[3] = {to_srgb(light[0]), to_srgb(light[1]), to_srgb(light[2])};
        cross_channels(value);
        for (int c = 0; c < 3; c++)
            ASSERT_NEAR(255 * to_srgb(floats_at(&result, i % 37, i / 37)[c]), 255 * value[c],
                        is_deep ? 0.01 : 0.51);
    }

    table.width = table.height = 26;
    ASSERT_OK(ag_effect_set(&effect, "file", ag_sampler(ag_texture_from_image(table)), &error));
    AgPicture picture = picture_of(input, &effect, 1);
    AgRenderTarget target = ag_render_target(37, 23);
    REFUSES(ag_render_picture(renderer, &picture, NULL, &target), AG_ERROR_INVALID, "is 26x26");
}
