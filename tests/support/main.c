/* suites [SUITE [TEST]]: runs everything, one file's tests, or one test. */
#define _XOPEN_SOURCE 700 /* NOLINT: nftw */
#include "support/registry.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void enter_empty_folder(void) {
    char folder[] = "test-XXXXXX";
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *walk) {
    (void)info, (void)kind, (void)walk;
    return remove(path);
}

static bool is_in_suite(const TTest *test, const char *suite) {
    char ending[256];
    snprintf(ending, sizeof ending, "tests/%s.c", suite);
    return strstr(test->file, ending) != NULL;
}

int main(int argc, char **argv) {
    Suite *suite = suite_create(argc > 1 ? argv[1] : "afterglow");
    TCase *all = tcase_create("tests");
    tcase_set_timeout(all, short_or_long(240, 3600));
    tcase_add_checked_fixture(all, enter_empty_folder, clean_up);
    suite_add_tcase(suite, all);
    for (int i = 0; i < test_count; i++)
        if ((argc < 2 || is_in_suite(tests[i].test, argv[1])) &&
            (argc < 3 || strcmp(tests[i].test->name, argv[2]) == 0))
            tcase_add_loop_test(all, tests[i].test, 0, tests[i].runs);

    char scratch[] = "/tmp/afterglow-XXXXXX";
    if (!mkdtemp(scratch) || chdir(scratch) != 0)
        return 1;
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return !passed;
}
