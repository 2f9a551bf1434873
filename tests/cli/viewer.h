/* Drives afterglow view in a real window. */
#ifndef TESTS_CLI_VIEWER_H
#define TESTS_CLI_VIEWER_H

#include "cli/support.h"

enum { ERROR_TEXT = 0xff7060 };

extern pid_t viewer;
extern unsigned long window;

void open_view(const char *command, const char *title);
/* Keys and actions have xdotool's names. */
void press(const char *keys);
void mouse(int x, int y, const char *action);
void leave(void);
/* Waits until the window has a pixel of this colour, or with `wanted` false until it has none. */
void wait_for(uint32_t rgb, bool wanted);
/* Takes a screenshot, leaves, and runs what was printed. */
void assert_printed_command_matches(void);

#endif
