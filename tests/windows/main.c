/* suites SUITE [TEST]: runs one file's tests, or one test. Windows cannot fork, so the program
 * starts itself for each, as `suites --run INDEX RUN`. */
#include "support/registry.h"

#include <process.h>
#include <stdarg.h>
#include <windows.h>

/* A test that meets a format which this build leaves out is skipped. */
void fail_test(const char *file, int line, const char *format, ...) {
    char message[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s:%d: %s\n", file, line, message);
    exit(strstr(message, "this build of Afterglow") ? SKIPPED : 1);
}

static int run_here(int index, int run) {
    char folder[64];
    snprintf(folder, sizeof folder, "scratch-%d-%llu", getpid(), GetTickCount64());
    ck_assert(mkdir(folder, 0777) == 0 && chdir(folder) == 0);
    ck_assert(mkdir("test", 0777) == 0 && chdir("test") == 0);
    tests[index].test->fn(run);
    clean_up();
    return 0;
}

static int run_apart(int index, int run) {
    char numbers[2][16];
    snprintf(numbers[0], sizeof numbers[0], "%d", index);
    snprintf(numbers[1], sizeof numbers[1], "%d", run);
    return (int)_spawnl(_P_WAIT, _pgmptr, "suites", "--run", numbers[0], numbers[1], NULL);
}

int main(int argc, char **argv) {
    SetErrorMode(SEM_NOGPFAULTERRORBOX);
    setvbuf(stderr, NULL, _IONBF, 0);
    if (argc == 4 && strcmp(argv[1], "--run") == 0)
        return run_here(atoi(argv[2]), atoi(argv[3]));
    char ending[256];
    snprintf(ending, sizeof ending, "/%s.c", argc > 1 ? argv[1] : "");
    int passed = 0, skipped = 0, failed = 0;
    for (int i = 0; i < test_count; i++) {
        const TTest *test = tests[i].test;
        if (!strstr(test->file, ending) || (argc > 2 && strcmp(test->name, argv[2]) != 0))
            continue;
        for (int run = 0; run < tests[i].runs; run++) {
            int status = run_apart(i, run);
            ++*(status == 0 ? &passed : status == SKIPPED ? &skipped : &failed);
            if (status != 0)
                fprintf(stderr, "%s %s, run %d\n", status == SKIPPED ? "Skipped" : "FAILED",
                        test->name, run);
        }
    }
    printf("%d passed, %d skipped, %d failed\n", passed, skipped, failed);
    return failed ? 1 : passed ? 0 : skipped ? SKIPPED : 1;
}
