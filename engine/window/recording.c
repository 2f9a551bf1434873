/* A window's recording, which is saved even if the terminal hangs up or the display is lost. */
#include "window/window.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Only one window is open at a time. */
static AgWindow *recording_window;
static pid_t recording_process;
static volatile sig_atomic_t hung_up;

static void note_hangup(int number) {
    (void)number;
    hung_up = 1;
}

/* SDL already turns SIGINT and SIGTERM into quitting. A handler of the host's is left alone. */
static void replace_hangup_handler(void (*from)(int), void (*to)(int)) {
    struct sigaction action;
    if (sigaction(SIGHUP, NULL, &action) == 0 && action.sa_handler == from)
        sigaction(SIGHUP, &(struct sigaction){.sa_handler = to, .sa_flags = SA_RESTART}, NULL);
}

/* Xlib calls exit when it loses the display. */
static void rescue_at_exit(void) {
    if (!recording_window || getpid() != recording_process)
        return;
    const char *path = ag_recorder_rescue(recording_window->captures.recorder);
    if (path)
        ag_window_report_file(path, NULL, recording_window);
}

static void guard(AgWindow *window) {
    static bool registered;
    registered = registered || atexit(rescue_at_exit) == 0;
    recording_window = window;
    recording_process = getpid();
    hung_up = 0;
    replace_hangup_handler(SIG_DFL, note_hangup);
}

static AgStatus start(AgWindow *window) {
    const AgWindowOptions *options = &window->options;
    AgRecorder **recorder = &window->captures.recorder;
    AgExport job = ag_export_to(options->record_path, window->view.width, window->view.height);
    job.saved = ag_window_report_file;
    job.user = window;
    AG_TRY(ag_recorder_create_with_sound(window->renderer, &job, 1 / ag_window_fixed_step(window),
                                         options->soundtrack, recorder));
    if (options->headless)
        return AG_OK;
    guard(window);
    char message[sizeof window->notice];
    snprintf(message, sizeof message, "Recording %s", ag_recorder_path(*recorder));
    ag_window_log(window, message);
    return AG_OK;
}

/* Only the first recording goes to the path in the options. */
static void stop(AgWindow *window, AgStatus status) {
    AgCaptures *captures = &window->captures;
    recording_window = NULL;
    /* A headless run can simply be repeated, so a failed one leaves no partial video. */
    if (window->options.headless && (status != AG_OK || window->failure.status != AG_OK))
        ag_recorder_abandon(captures->recorder);
    else if (captures->recorder)
        status = ag_recorder_finish(captures->recorder);
    const char *cause = ag_renderer_error(window->renderer);
    ag_window_report_unsaved(window, window->options.record_path != NULL, status, cause);
    if (status != AG_OK && captures->recorder)
        ag_set_error(&captures->recording_failure, status, "%s", cause);

    captures->recorder = NULL;
    captures->recording_wanted = false;
    window->options.record_path = NULL;
}

void ag_window_record(AgWindow *window, const AgRenderTarget *frame) {
    AgCaptures *captures = &window->captures;
    AgStatus status = captures->recording_wanted && !captures->recorder ? start(window) : AG_OK;
    if (status == AG_OK && captures->recording_wanted)
        status = ag_record_at(captures->recorder, frame, window->view.time);
    if (status != AG_OK || (captures->recorder && !captures->recording_wanted))
        stop(window, status);
    if (hung_up)
        ag_window_quit(window);
}

void ag_window_close_recording(AgWindow *window) {
    const AgError *failure = &window->captures.recording_failure;
    if (window->captures.recorder)
        stop(window, AG_OK);
    ag_window_fail(window, failure->status, failure->message);
    replace_hangup_handler(note_hangup, SIG_DFL);
    hung_up = 0;
}
