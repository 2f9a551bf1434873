#include "support/desktop.h"
#include "support/gl.h"

/* The second run is of the guide in release 0.1.0. */
TEST_EACH(the_guide_adds_fog_bloom_a_clean_hud_and_a_screenshot, 2) {
    start_desktop();
    /* SDL unloads the GL driver, with its globals. */
    ck_assert_int_eq(shell("ASAN_OPTIONS=detect_leaks=0 '" BUILD_FOLDER
                           "'/tests/guides/%s/embedding-host && mv screenshot-*.png shot.png",
                           run ? "0.1.0" : "."),
                     0);
    AgImage shot = open_image("shot.png");
    ck_assert(shot.width == 96 && shot.height == 64);
    for (int x = 0; x < shot.width; x++)
        ck_assert_mem_eq(bytes_at(&shot, x, 3), ((uint8_t[]){51, 0, 0, 255}), 4);

    const uint8_t *near = bytes_at(&shot, 40, 10), *far = bytes_at(&shot, 80, 10);
    const uint8_t *halo = bytes_at(&shot, 17, 52);
    ck_assert_int_lt(near[0] + near[1] + near[2], 10);
    ck_assert(far[0] > 100 && far[1] > far[0] && far[2] > far[1]);
    ck_assert(halo[0] > 100 && halo[2] < halo[0] / 2);
    /* Only a tone map turns pure red of this brightness towards white. */
    ck_assert_int_gt(bytes_at(&shot, 11, 52)[1], 100);
}
