#include "system/process.h"

#include "image/support.h"

#include <stdio.h>
#include <stdlib.h>

/* A process is looked up by its name alone, as ffmpeg is. */
static AgProcess start(const char *const *arguments, AgPipe pipe) {
    static char folders[1 << 16];
    snprintf(folders, sizeof folders, "%s/tests/system%c%s", BUILD_FOLDER,
             AG_WINDOWS_PATHS ? ';' : ':', getenv("PATH"));
    setenv("PATH", folders, 1);
    AgProcess process;
    ASSERT_OK(ag_process_start(&process, arguments, pipe, &error));
    return process;
}

TEST(awkward_arguments_arrive_as_they_are) {
    static const char *const arguments[] = {
        "echo-arguments", "",           "two words", "\"",           "say \"hi\"",
        "C:\\a folder\\", "\\\\\"\\\\", "a\\\\b",    "tab\there",    "%PATH% $HOME `id`",
        "a&b|c>d^e;f",    "*",          "'",         "Größe 写真 🌅", NULL};
    AgProcess process = start(arguments, AG_PIPE_READ_BOTH);
    char line[64], expected[64], count[8] = "";
    for (int i = 1; arguments[i]; i++) {
        ck_assert(ag_process_read_line(&process, line, sizeof line));
        snprintf(expected, sizeof expected, "[%s]\n", arguments[i]);
        ck_assert_str_eq(line, expected);
    }
    ck_assert(!ag_process_read_line(&process, line, sizeof line));
    ck_assert_uint_eq(ag_process_read(&process, count, sizeof count), 2);
    ck_assert_str_eq(count, "13");
    AgExit exit;
    ag_process_finish(&process, &exit);
    ck_assert(!exit.failed);
}

TEST(more_bytes_than_a_pipe_holds_arrive_while_another_process_runs) {
    AgProcess process =
        start((const char *[]){"echo-arguments", "save", "é.bin", NULL}, AG_PIPE_WRITE_BYTES);
    /* If this one held the pipe too, the first would never see its end. */
    AgProcess other = start((const char *[]){"echo-arguments", "wait", NULL}, AG_PIPE_READ_BYTES);
    static uint8_t sent[3 << 20];
    /* Windows's C library reads standard input as text, which would change control characters. */
    for (size_t i = 0; i < sizeof sent; i++)
        sent[i] = (uint8_t)(i % 97 ? 32 + random_below(224) : '\n');
    ck_assert(ag_process_write(&process, sent, sizeof sent));
    AgExit exit;
    ag_process_finish(&process, &exit);
    ag_process_kill(&other);
    size_t size;
    uint8_t *saved = file_bytes("é.bin", &size);
    ck_assert(!exit.failed && size == sizeof sent && memcmp(saved, sent, size) == 0);
    free(saved);
}

TEST(a_failure_gives_the_start_of_its_log) {
    AgProcess process =
        start((const char *[]){"echo-arguments", "fail", NULL}, AG_PIPE_WRITE_BYTES);
    static const char bytes[4 << 20];
    ck_assert(!ag_process_write(&process, bytes, sizeof bytes));
    AgExit exit;
    ag_process_finish(&process, &exit);
    ck_assert(exit.failed && strncmp(exit.log, "it went wrong\nit went wrong\n", 28) == 0);
    ASSERT_FAILS(
        ag_process_start(&process, (const char *[]){"absent", NULL}, AG_PIPE_READ_LINES, &error),
        AG_ERROR_FILE, "not in PATH");
}
