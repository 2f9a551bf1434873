#include "image/writer.h"

#include "base/path.h"
#include "image/support.h"

#include <stdlib.h>

static const char *const paths[] = {"a.png",  "a.jpg",  "a.exr", "a.tif",
                                    "a.webp", "a.avif", "a.npy"};

TEST_EACH(a_full_disk_leaves_the_old_file_and_no_other, AG_COUNT(paths)) {
    AgImage image =
        ramp_picture(run == 5 ? 61 : 601, run == 5 ? 41 : 401, AG_FORMAT_SRGBA8, 60, false);
    ASSERT_OK(ag_image_save(&image, paths[run], &error));
    size_t size;
    free(file_bytes(paths[run], &size));
    put_file(paths[run], "old", 3);
    const size_t limits[] = {0, 100, size / 2, size - 1};
    for (int i = 0; i < AG_COUNT(limits); i++) {
        limit_file_size(limits[i]);
        AgStatus status = ag_image_save(&image, paths[run], &error);
        limit_file_size(UINT64_MAX);
        ASSERT_FAILS(status, AG_ERROR_FILE, "File too large");
        assert_file_holds(paths[run], "old");
        ck_assert_int_eq(count_files(), 1);
    }
    ag_image_free(&image);
}

TEST_EACH(an_unfinished_file_never_appears, AG_COUNT(paths)) {
    AgImage strip = flat_picture(9, 4, 0x11223344);
    AgImageWriter *writer;
    ASSERT_OK(ag_image_writer_open(&writer, paths[run], 9, 7, strip.format, NULL, &error));
    ASSERT_OK(ag_image_writer_write(writer, &strip, &error));
    ASSERT_FAILS(ag_image_writer_write(writer, &strip, &error), AG_ERROR_INVALID, "9x3");
    ASSERT_FAILS(ag_image_writer_finish(writer, &error), AG_ERROR_INVALID, "4 of its 7 rows");
    ck_assert_int_eq(count_files(), 0);
    ag_image_free(&strip);
}

TEST(bad_requests_are_named) {
    AgImage image = flat_picture(2, 2, 0);
    ASSERT_FAILS(ag_image_save(&image, "a.bmp", &error), AG_ERROR_UNSUPPORTED, ".png");
    ASSERT_FAILS(ag_image_save(&image, "no/a.png", &error), AG_ERROR_FILE, "folder does not exist");
    ASSERT_FAILS(ag_image_write(&image, "a.png", &(AgImageOptions){.dpi = NAN}, &error),
                 AG_ERROR_INVALID, "dpi");
    ASSERT_FAILS(ag_image_write(&image, "a.jpg", &(AgImageOptions){.quality = 101}, &error),
                 AG_ERROR_INVALID, "quality");
    AgImageWriter *writer;
    ASSERT_FAILS(ag_image_writer_open(&writer, "a.png", 65501, 1, image.format, NULL, &error),
                 AG_ERROR_LIMIT, "65500");
    ASSERT_FAILS(ag_image_writer_open(&writer, "a.webp", 16384, 1, image.format, NULL, &error),
                 AG_ERROR_LIMIT, "16383");
    ASSERT_FAILS(ag_image_save(&image, "-.tif", &error), AG_ERROR_UNSUPPORTED, "standard output");
    ck_assert_int_eq(count_files(), 0);
    ag_image_free(&image);
}

TEST(a_new_name_is_reported) {
    AgImage image = flat_picture(2, 2, 0);
    char name[AG_PATH_SIZE];
    put_file("a.png", "old", 3);
    ASSERT_OK(ag_image_write(&image, "a.png", &(AgImageOptions){.new_name = name}, &error));
    ck_assert_str_eq(name, "a-2.png");
    assert_file_holds("a.png", "old");
    ag_image_free(&image);
}

TEST_EACH(a_jpeg_holds_the_picture_and_its_dpi, 2) {
    AgImage image = ramp_picture(run ? 65500 : 201, run ? 1 : 133, AG_FORMAT_SRGBA8, 0, true);
    ASSERT_OK(ag_image_write(&image, "a.JPEG", &(AgImageOptions){.dpi = 300}, &error));
    AgImage loaded = load_picture("a.JPEG");
    assert_same_picture(&loaded, &image, 4);
    uint8_t *bytes = file_bytes("a.JPEG", NULL);
    ck_assert_mem_eq(bytes + 13, ((uint8_t[]){1, 1, 44, 1, 44}), 5);
    free(bytes);
    ag_image_free(&loaded);
    ag_image_free(&image);
}

TEST_EACH(a_jpeg_shows_the_picture_over_black_in_linear_light, 3) {
    const AgImage images[] = {
        {1, 1, AG_FORMAT_SRGBA8, (uint8_t[]){255, 255, 255, 128}},
        {1, 1, AG_FORMAT_SRGBA16, (uint16_t[]){65535, 65535, 65535, 32768}},
        {1, 1, AG_FORMAT_RGBA32F, (float[]){0.5f, 0.5f, 0.5f, 0.1f}}, /* a glow */
    };
    ASSERT_OK(ag_image_save(&images[run], "a.jpg", &error));
    AgImage loaded = load_picture("a.jpg");
    assert_rgba_at(&loaded, 0, 0, 0xbcbcbcff, 1);
    ag_image_free(&loaded);
}
