#include "support/formula.h"

TEST(red_moves_out_and_blue_in_by_the_amount_at_the_corners) {
    open_renderer();
    AgImage image = noise_image(53, 31, AG_FORMAT_RGBA32F, 4, false);
    AgImage result = apply(effect_of("chromatic-aberration amount=2.5"), image);
    for (int y = 0; y < 31; y++) {
        for (int x = 0; x < 53; x++) {
            double expected[4] = {0}, filter_error = 0;
            for (int c = 0; c < 3; c++) {
                double scale = 1 + (c - 1) * 2.5 / hypot(26.5, 15.5);
                double from_x = 26.5 + (x - 26) * scale, from_y = 15.5 + (y - 15) * scale;
                expected[c] = filtered_at(&image, from_x, from_y, c);
                expected[3] = fmax(expected[3], filtered_at(&image, from_x, from_y, 3));
                filter_error = fmax(filter_error, filter_error_at(&image, from_x, from_y));
            }
            assert_floats(&result, x, y, expected, 2e-4 + filter_error);
        }
    }
}

TEST(tiles_agree) {
    open_renderer();
    assert_tiles_agree(effect_of("chromatic-aberration amount=10%"));
}
