#include "cli/support.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

char printed[1 << 16], complained[1 << 16];
bool said_it_draws_on_the_cpu;

pid_t start_command(const char *command) {
    pid_t process = fork();
    ck_assert_int_ge(process, 0);
    if (process > 0)
        return process;
    /* Above the test's own folder, which stays empty. */
    char name[64];
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
        snprintf(name, sizeof name, "../%d-%d", (int)getpid(), stream);
        dup2(open(name, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600), stream);
    }
    execlp("bash", "bash", "-o", "pipefail", "-ec", "PATH=$0:$PATH; eval \"$1\"",
           BUILD_FOLDER "/cli", command, (char *)NULL);
    _exit(127);
}

pid_t start_on_desktop(const char *command) {
    start_desktop();
    char line[1024];
    snprintf(line, sizeof line,
             "ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 LD_LIBRARY_PATH='%s' "
             "LD_PRELOAD=libkeep_loaded.so %s",
             BUILD_FOLDER "/tests/cli", command);
    return start_command(line);
}

static void read_into(char *text, size_t size, const char *path) {
    FILE *file = fopen(path, "r");
    ck_assert_msg(file, "cannot read %s", path);
    text[fread(text, 1, size - 1, file)] = '\0';
    fclose(file);
}

static void take_out_cpu_notices(void) {
    said_it_draws_on_the_cpu = false;
    for (char *line; (line = strstr(complained, "afterglow: drawing on the CPU, with "));) {
        const char *rest = line + strcspn(line, "\n");
        rest += *rest == '\n';
        memmove(line, rest, strlen(rest) + 1);
        said_it_draws_on_the_cpu = true;
    }
}

int finish_command(pid_t process) {
    int status;
    ck_assert_int_eq(waitpid(process, &status, 0), process);
    char name[64];
    snprintf(name, sizeof name, "../%d-%d", (int)process, STDOUT_FILENO);
    read_into(printed, sizeof printed, name);
    snprintf(name, sizeof name, "../%d-%d", (int)process, STDERR_FILENO);
    read_into(complained, sizeof complained, name);
    take_out_cpu_notices();
    ck_assert_msg(!strstr(complained, "Sanitizer") && !strstr(complained, "runtime error"),
                  "%.3000s", complained);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

char *project_text(const char *path) {
    char whole[4096], *text = malloc(sizeof printed);
    after_test(free, text);
    snprintf(whole, sizeof whole, "%s/%s", SOURCE_FOLDER, path);
    read_into(text, sizeof printed, whole);
    return text;
}

AgImage save_noise(const char *path, int width, int height, bool opaque) {
    AgImage image = noise_image(width, height, AG_FORMAT_SRGBA8, 1, opaque);
    ASSERT_OK(ag_image_save(&image, path, &error));
    return image;
}

void save_flat(const char *path, int width, int height, uint32_t rgba) {
    AgImage image = flat_picture(width, height, rgba);
    ASSERT_OK(ag_image_save(&image, path, &error));
    ag_image_free(&image);
}
