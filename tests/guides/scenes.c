#include "support/desktop.h"
#include "support/gl.h"

/* The second run is of the page in release 0.1.0. */
TEST_EACH(the_page_draws_a_ball_with_a_trail_that_fades_by_its_factor, 2) {
    ck_assert_int_eq(shell("'" BUILD_FOLDER "'/tests/guides/%s/scenes", run ? "0.1.0" : "."), 0);
    AgImage trail = open_image("trail.png");
    double pixels_per_unit = 180 / (5 * tan(atan(1) / 2));
    double light[2];
    for (int i = 0; i < 2; i++) {
        /* The ball's top, where it is now and where it was four frames before. */
        int x = 320 + (int)((2 - i) * pixels_per_unit), y = 180 - (int)(0.58 * pixels_per_unit);
        light[i] = to_linear(bytes_at(&trail, x, y)[0] / 255.0);
    }
    ck_assert_double_gt(light[0], 0.5);
    ASSERT_NEAR(light[1] / light[0], pow(0.8, 4), 0.04);
    ck_assert_int_eq(bytes_at(&trail, 320, 20)[0], 0);
}
