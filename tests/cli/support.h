/* Runs the built command as a user would, through a shell. */
#ifndef TESTS_CLI_SUPPORT_H
#define TESTS_CLI_SUPPORT_H

#include "image/support.h"
#include "support/desktop.h"
#include "support/gl.h"

#include <sys/types.h>

/* What the last command wrote, cut to fit. */
extern char printed[1 << 16], complained[1 << 16];
/* That notice depends on the machine, so `complained` leaves it out. */
extern bool said_it_draws_on_the_cpu;

/* Starts a shell command that finds `afterglow` on its path. Begin with exec to signal it. */
pid_t start_command(const char *command);
/* The same on an X server of its own, for `afterglow view`. */
pid_t start_on_desktop(const char *command);
/* Returns its exit status, or minus the signal that ended it. */
int finish_command(pid_t process);

#define ENDS(status, command)                                                                  \
    do {                                                                                       \
        int ended_with = finish_command(start_command(command));                               \
        ck_assert_msg(ended_with == (status), "%s: status %d: %.1500s", (command), ended_with, \
                      complained);                                                             \
    } while (0)
#define SUCCEEDS(command) ENDS(0, command)
#define COMPLAINS(status, command, words)     \
    do {                                      \
        ENDS(status, command);                \
        ASSERT_CONTAINS(complained, (words)); \
    } while (0)

/* A file of the project. It lasts until the test ends. */
char *project_text(const char *path);
/* Seeded noise, saved to a file. */
AgImage save_noise(const char *path, int width, int height, bool opaque);
/* A PNG of one colour. */
void save_flat(const char *path, int width, int height, uint32_t rgba);

#endif
