#include "support/test.h"

#include <afterglow/export.h>

TEST_EACH(sizes_are_read_in_pixels_and_on_paper, 5) {
    static const struct {
        const char *text;
        float dpi_given, dpi;
        int width, height;
    } sizes[] = {{"1920x1080", 0, 0, 1920, 1080},
                 {"65500X1px", 72, 72, 65500, 1},
                 {"841x1189mm", 0, 300, 9933, 14043},
                 {"21x29.7CM", 150, 150, 1240, 1754},
                 {"8.5x11in", 100, 100, 850, 1100}};
    AgExport job = {.dpi = sizes[run].dpi_given};
    ASSERT_OK(ag_export_parse_size(&job, sizes[run].text, &error));
    ck_assert(job.view.width == sizes[run].width && job.view.height == sizes[run].height);
    ck_assert(job.dpi == sizes[run].dpi);
}

TEST(a_wrong_size_is_named_and_changes_nothing) {
    static const char *const wrong[] = {"",    "8",     "8x",     "x8",    "-8x8",  "0x10", "1.5x2",
                                        "8x0", "8x8ft", "1e3x10", "8x8x8", "1..x2", "nanx1"};
    AgExport job = {0};
    for (int i = 0; i < AG_COUNT(wrong); i++)
        ASSERT_FAILS(ag_export_parse_size(&job, wrong[i], &error), AG_ERROR_INVALID, wrong[i]);
    ASSERT_FAILS(ag_export_parse_size(&job, "300x1in", &error), AG_ERROR_LIMIT, "90000x300");
    ASSERT_FAILS(ag_export_parse_size(&job, "99999999999x1", &error), AG_ERROR_LIMIT, "65500");
    ck_assert(job.view.width == 0 && job.dpi == 0);
}

TEST(one_side_or_a_scale_keeps_the_shape) {
    static const struct {
        const char *text;
        int width, height;
    } sizes[] = {{"2048", 1365, 2048}, {"500x", 500, 750}, {"x500px", 333, 500},
                 {"12.5%", 250, 375},  {"1in", 200, 300},  {"0.001%", 1, 1},
                 {"7x9", 7, 9}};
    for (int i = 0; i < AG_COUNT(sizes); i++) {
        AgExport job = ag_export_to(NULL, 2000, 3000);
        ASSERT_OK(ag_export_parse_size(&job, sizes[i].text, &error));
        ck_assert_msg(job.view.width == sizes[i].width && job.view.height == sizes[i].height, "%s",
                      sizes[i].text);
    }
    static const char *const wrong[] = {"x", "0", "0%", "5x5%", "%", "1.5", "x-1"};
    AgExport job = ag_export_to(NULL, 2000, 3000);
    for (int i = 0; i < AG_COUNT(wrong); i++)
        ASSERT_FAILS(ag_export_parse_size(&job, wrong[i], &error), AG_ERROR_INVALID, wrong[i]);
}
