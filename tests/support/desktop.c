#include "support/desktop.h"

#include "support/test.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* SDL unloads Mesa and D-Bus, whose globals would then look like leaks. So they stay. */
int dlclose(void *handle) {
    (void)handle;
    return 0;
}

void leave_desktop(void) {
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    setenv("SDL_AUDIODRIVER", "dummy", true);
    /* SDL would look for D-Bus, or launch it, and leak what that takes. */
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", true);
    setenv("DBUS_SYSTEM_BUS_ADDRESS", "disabled:", true);
}

static pid_t server;

void start_desktop(void) {
    leave_desktop();
    int ends[2];
    ck_assert(pipe(ends) == 0);
    server = fork();
    if (server == 0) {
        /* Check kills a test's process group outright, which would leave the server's socket. */
        setpgid(0, 0);
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(ends[1], STDOUT_FILENO);
        /* It complains of each display number that it finds taken. */
        dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
        execlp("Xvfb", "Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp",
               "-noreset", (char *)NULL);
        _exit(127);
    }
    close(ends[1]);
    char display[16] = ":";
    FILE *numbers = fdopen(ends[0], "r");
    ck_assert_msg(fgets(display + 1, sizeof display - 1, numbers), "Xvfb did not start");
    fclose(numbers);
    display[strcspn(display, "\n")] = '\0';
    setenv("DISPLAY", display, true);
    setenv("SDL_VIDEODRIVER", "x11", true);
}

void stop_desktop(void) {
    ck_assert(server > 0 && kill(server, SIGTERM) == 0);
}

int shell(const char *format, ...) {
    char command[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    int status = system(command);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

unsigned long focus_window(const char *title) {
    /* A search fails if any window goes during it, as those that SDL makes to probe GL do. */
    char search[256];
    snprintf(search, sizeof search, "xdotool search --onlyvisible --name '%s' >window-id", title);
    wait_until(search);
    ck_assert_int_eq(shell("xdotool windowfocus --sync $(cat window-id)"), 0);
    char id[32];
    FILE *file = fopen("window-id", "r");
    ck_assert(file && fgets(id, sizeof id, file));
    fclose(file);
    return strtoul(id, NULL, 10);
}

AgImage grab_window(unsigned long window) {
    Display *display = XOpenDisplay(NULL);
    XWindowAttributes size;
    ck_assert(display && XGetWindowAttributes(display, window, &size));
    XImage *shown = XGetImage(display, window, 0, 0, (unsigned)size.width, (unsigned)size.height,
                              AllPlanes, ZPixmap);
    AgImage image;
    ASSERT_OK(ag_image_create(&image, size.width, size.height, AG_FORMAT_SRGBA8, &error));
    uint8_t *byte = image.pixels;
    for (int i = 0; i < size.width * size.height; i++) {
        unsigned long rgba = XGetPixel(shown, i % size.width, i / size.width) << 8 | 255;
        for (int shift = 24; shift >= 0; shift -= 8)
            *byte++ = (uint8_t)(rgba >> shift);
    }
    XDestroyImage(shown);
    XCloseDisplay(display);
    return image;
}

int count_images(const char *pattern, int width, int height) {
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    int count = (int)found.gl_pathc;
    for (int i = 0; i < count; i++) {
        AgImage image;
        ASSERT_OK(ag_image_load(&image, found.gl_pathv[i], &error));
        ck_assert_int_eq(image.width, width);
        ck_assert_int_eq(image.height, height);
        ag_image_free(&image);
    }
    globfree(&found);
    return count;
}

void wait_until(const char *test) {
    ck_assert_msg(
        shell("for i in $(seq 1200); do { %s; } >/dev/null 2>&1 && exit; sleep 0.05; done; exit 1",
              test) == 0,
        "this never passed: %s", test);
}
