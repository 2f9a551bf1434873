#include "cli/support.h"

#include "system/input.h"

#include <process.h>
#include <windows.h>

int skip_test(const char *need) {
    fprintf(stderr, "it needs %s\n", need);
    exit(SKIPPED);
}

/* Mesa runs on the Linux side, where it sees none of this process's variables. */
int set_variable(const char *name, const char *value, int replace) {
    if (strncmp(name, "MESA_", 5) == 0)
        skip_test("Mesa's variables");
    if (strcmp(name, "PATH") == 0 && strncmp(value, ".:", 2) == 0)
        skip_test("a shell script in ffmpeg's place");
    return replace || !getenv(name) ? _putenv_s(name, value) : 0;
}

/* Wine starts a Linux program, but cannot wait for it. So the script leaves its status in a file,
 * beside the test's folder. */
int unix_system(const char *command) {
    FILE *script = fopen("../command", "w");
    ck_assert(script);
    fprintf(script,
            "home=$PWD/..\n(set -eo pipefail\n%s\n) >\"$home/output\"\necho $? >\"$home/ending\"\n",
            command);
    fputs("mv \"$home/ending\" \"$home/status\"\n", script);
    fclose(script);
    unlink("../status");
    _spawnl(_P_NOWAIT, "Z:\\bin\\bash", "bash", "../command", NULL);
    char *text;
    while (ag_read_file(&text, NULL, "../status", 16, NULL) != AG_OK)
        Sleep(5);
    int status = atoi(text);
    free(text);
    return status;
}

/* These stand in for cli/support.c. The command has ended by the time that it has started. */
char printed[1 << 16], complained[1 << 16];

pid_t start_command(const char *command) {
    int status = unix_system(command);
    FILE *output = fopen("../output", "r");
    printed[fread(printed, 1, sizeof printed - 1, output)] = '\0';
    fclose(output);
    return status;
}

int finish_command(pid_t process) {
    return (int)process;
}

static int piped_status;

FILE *unix_popen(const char *command, const char *mode) {
    piped_status = unix_system(command);
    return fopen("../output", mode);
}

int unix_pclose(FILE *output) {
    fclose(output);
    return piped_status;
}
