#include "video/timecode.h"

#include "support/test.h"

#include <stdio.h>

TEST(a_timecode_moves_on_and_changes_rate) {
    ck_assert_str_eq(ag_timecode_after("01:02:03:04", 25, 0, 25).text, "01:02:03:04");
    ck_assert_str_eq(ag_timecode_after("23:59:59:20", 25, 0.4, 50).text, "00:00:00:10");
    ck_assert_str_eq(ag_timecode_after("00:00:00:00", 24 / 1.001, 1001, 24 / 1.001).text,
                     "00:16:40:00");
    ck_assert_str_eq(ag_timecode_after("01:00:00;15", 30 / 1.001, 0, 24).text, "01:00:00:12");
    ck_assert_str_eq(ag_timecode_after("soon", 25, 0, 25).text, "");
}

TEST(drop_frame_skips_two_numbers_in_nine_minutes_of_ten) {
    double fps = 30 / 1.001;
    char before[64] = "00:00:00;00", expected[64];
    for (int number = 1, frame = 1; number < 21 * 1800; number++) {
        if (number % 1800 < 2 && number / 1800 % 10)
            continue;
        snprintf(expected, sizeof expected, "00:%02d:%02d;%02d", number / 1800, number / 30 % 60,
                 number % 30);
        if (strcmp(ag_timecode_after("00:00:00;00", fps, frame++ / fps, fps).text, expected) != 0 ||
            strcmp(ag_timecode_after(before, fps, 1 / fps, fps).text, expected) != 0)
            ck_abort_msg("%s is wrong", expected);
        memcpy(before, expected, sizeof before);
    }
    ck_assert_str_eq(before, "00:20:59;29");
}
