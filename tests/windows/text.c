#include "support/test.h"

#include "base/text.h"

TEST(numbers_ignore_the_hosts_locale_and_leave_it_set) {
    ck_assert(setlocale(LC_ALL, "German"));
    const char *text = "1.5";
    double number;
    ck_assert(ag_parse_number(&text, &number) && number == 1.5 && !*text);
    char written[32];
    ag_format_number(0.25f, written);
    ck_assert_str_eq(written, "0.25");
    snprintf(written, sizeof written, "%g", 0.25);
    ck_assert_str_eq(written, "0,25");
}

TEST(dates_are_read_strictly) {
    struct tm date = {0};
    ck_assert_str_eq(strptime("2030-06-21T18:30:07Z", "%Y-%m-%dT%H:%M:%S", &date), "Z");
    ck_assert(date.tm_year == 130 && date.tm_mon == 5 && date.tm_mday == 21);
    ck_assert(date.tm_hour == 18 && date.tm_min == 30 && date.tm_sec == 7);
    ck_assert(!strptime("2030-13-01", "%Y-%m-%d", &date) && !strptime("2030-", "%Y-%m", &date));
}
