/* A real X server of the test's own, and real programs. Whatever is started here ends with the
 * test.
 */
#ifndef TESTS_SUPPORT_DESKTOP_H
#define TESTS_SUPPORT_DESKTOP_H

#include <afterglow/image.h>

/* Cuts the test off from the user's own display and session. */
void leave_desktop(void);
/* Starts Xvfb, and points DISPLAY at it. */
void start_desktop(void);
/* Ends that server, as when a display is lost. */
void stop_desktop(void);
/* Runs a shell command to its end, and returns its exit status. */
__attribute__((format(printf, 1, 2))) int shell(const char *format, ...);
/* Repeats a shell test until it passes, for up to a minute. */
void wait_until(const char *test);
/* Waits for a window with this title, gives it the keyboard, and returns its id. */
unsigned long focus_window(const char *title);
/* What the window shows, as SRGBA8. */
AgImage grab_window(unsigned long window);

/* How many files match a pattern such as "*.png"; each is checked to be a whole image of this size.
 */
int count_images(const char *pattern, int width, int height);

#endif
