/* The whole of a windowed program's main function. */
#include "base/fail.h"
#include "renderer/services.h"
#include "window/window.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

static volatile sig_atomic_t interrupted;

/* A second signal ends the program outright. */
static void interrupt(int number) {
    signal(number, SIG_DFL);
    interrupted = 1;
}

/* SDL turns these into quitting. Without it, they would leave half-written files. */
static void catch_interrupts(AgWindow *window) {
    window->interrupted = &interrupted;
    if (signal(SIGINT, interrupt) == SIG_IGN)
        signal(SIGINT, SIG_IGN);
    if (signal(SIGHUP, interrupt) == SIG_IGN)
        signal(SIGHUP, SIG_IGN);
    signal(SIGTERM, interrupt);
}

static void print_held_error(void *user) {
    AgError *held = user;
    if (held->status != AG_OK)
        fprintf(stderr, "%s\n", held->message);
    held->status = AG_OK;
}

/* An error is printed at the next frame. If it ends the run first, it is printed only then, so that
 * it does not appear twice. */
static void print_message(AgLogLevel level, const char *message, void *held) {
    if (level != AG_LOG_ERROR) {
        fprintf(stderr, "%s\n", message);
        return;
    }
    print_held_error(held);
    ag_set_error(held, AG_ERROR_INVALID, "%s", message);
}

static int run_main(AgWindowOptions options, const AgPicture *picture, AgLoopFn loop, int argc,
                    char **argv) {
    const char *program = argc > 0 ? argv[0] : "afterglow";
    for (int i = 1; i < argc; i++)
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0)
            return printf("Usage: %s [OPTION...]\n%s", program, ag_window_usage()) < 0;

    AgError error;
    if (ag_window_parse(&options, argc, argv, &error) != AG_OK) {
        fprintf(stderr, "%s: %s\n%s", program, error.message, ag_window_usage());
        return 2;
    }
    AgError held = {0};
    bool own_log = !options.renderer.log;
    if (own_log) {
        options.renderer.log = print_message;
        options.renderer.log_user = &held;
    }
    AgWindow *window;
    AgStatus status = ag_window_open(&window, &options, &error);
    int exit_status = status == AG_ERROR_INVALID ? 2 : 1;
    if (status == AG_OK) {
        window->before_frame = own_log ? print_held_error : NULL;
        if (options.headless)
            catch_interrupts(window);
        if (loop)
            ag_window_check(
                window, ag_callback_status(window->renderer, loop(window, options.user), "loop"));
        else
            ag_window_run(window, picture);
        status = ag_window_close(window, &error);
    }
    if (status == AG_OK) {
        print_held_error(&held);
        return 0;
    }
    fprintf(stderr, "%s: %s\n", program, error.message);
    return exit_status;
}

int ag_window_main(AgWindowOptions options, const AgPicture *picture, int argc, char **argv) {
    return run_main(options, picture, NULL, argc, argv);
}

int ag_window_main_loop(AgWindowOptions options, AgLoopFn loop, int argc, char **argv) {
    return run_main(options, NULL, loop, argc, argv);
}
