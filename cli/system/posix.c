#define _XOPEN_SOURCE 700 /* realpath */
#include "../system.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

/* The first file opened would take a closed stream's place, and be sent pixels or messages. */
void prepare_streams(void) {
    int descriptor = 0;
    while (descriptor >= 0 && descriptor <= STDERR_FILENO)
        descriptor = open("/dev/null", O_RDONLY);
    close(descriptor);
}

bool is_terminal(int descriptor) {
    return isatty(descriptor);
}

int terminal_columns(void) {
    struct winsize terminal = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &terminal);
    return terminal.ws_col;
}

bool find_beside_program(const char *name, char path[PROGRAM_PATH_SIZE]) {
    char link[PATH_MAX] = "/proc/self/exe", self[PATH_MAX];
#ifdef __APPLE__
    _NSGetExecutablePath(link, &(uint32_t){sizeof link});
#endif
    if (!realpath(link, self))
        return false;
    snprintf(path, PROGRAM_PATH_SIZE, "%.*s/%s", (int)(strrchr(self, '/') - self), self, name);
    return true;
}

void hand_over_to(const char *path, char *const *arguments) {
    execv(path, arguments);
}
