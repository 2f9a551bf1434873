#ifndef AG_WINDOW_WINDOW_H
#define AG_WINDOW_WINDOW_H

#include <afterglow/screenshot.h>
#include <afterglow/sequence.h>
#include <afterglow/window.h>

#include "window/display.h"

#include <signal.h>

typedef struct AgClock {
    double began; /* the frame, in real seconds */
    bool running; /* false until frame 0 has been drawn */
    bool paused;
    int steps_wanted;
} AgClock;

typedef struct AgCaptures {
    AgScreenshots *screenshots;
    AgRecorder *recorder;
    AgError recording_failure; /* of a key's recording, which fails the run only at its end */
    AgProbe *probe;
    AgProbeResult logged;
    AgRenderTarget with_hud;
    int screenshots_wanted, exports_wanted;
    bool recording_wanted;
    int frames_until_prepared;
} AgCaptures;

struct AgWindow {
    AgWindowOptions options;
    AgDisplay display;
    AgRenderer *renderer;
    AgOverlay *overlay;
    AgError failure; /* the first, which ends the loop */

    AgView view;
    AgClock clock;
    AgPointer pointer;
    int64_t frames_begun;
    bool quitting, last_frame;
    const volatile sig_atomic_t *interrupted; /* may be NULL */
    void (*before_frame)(void *log_user);     /* may be NULL */
    bool has_picture;                         /* the frame came from one, and so can be exported */
    AgCaptures captures;

    bool hud_hidden;
    char notice[sizeof(AgError)];
    double notice_until;
};

/* window.c */
/* Unless `status` is AG_OK, ends the loop with the renderer's message. */
void ag_window_check(AgWindow *window, AgStatus status);
void ag_window_fail(AgWindow *window, AgStatus status, const char *message);

/* clock.c */
/* The length of a frame that is not paced by real time. */
double ag_window_fixed_step(const AgWindow *window);
void ag_window_tick(AgWindow *window);

/* keys.c */
/* It also unbinds the fullscreen key if that has another use. */
AgStatus ag_window_check_keys(AgWindowOptions *options, AgError *error);
void ag_window_press(AgWindow *window, AgKeyCode code, bool repeated);
AgStatus ag_window_press_all(AgWindow *window, const char *names, AgError *error);
void ag_window_list_keys(AgWindow *window);

/* orbit.c */
/* Moves the orbit's camera by this frame's input, and by its spin over these seconds. */
void ag_window_orbit(AgWindow *window, double seconds);

/* recording.c */
/* Starts, continues or stops the recording, as `captures.recording_wanted` says. */
void ag_window_record(AgWindow *window, const AgRenderTarget *frame);
void ag_window_close_recording(AgWindow *window);

/* captures.c */
void ag_window_log(const AgWindow *window, const char *message);
/* Shows a failure, and ends the loop if it is `fatal`. */
void ag_window_report_unsaved(AgWindow *window, bool fatal, AgStatus status, const char *cause);
/* An AgSavedFn whose `user` is the window. */
void ag_window_report_file(const char *path, const AgError *failure, void *user);
AgStatus ag_window_open_captures(AgWindow *window);
void ag_window_close_captures(AgWindow *window);
void ag_window_export(AgWindow *window, const AgPicture *picture);
/* What screenshots and recordings are to take: NULL, or a copy with the HUD as it is now. */
const AgRenderTarget *ag_window_compose(AgWindow *window);
void ag_window_capture(AgWindow *window, const AgRenderTarget *frame);

#endif
