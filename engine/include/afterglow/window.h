/* A ready-made window, with keys, a HUD, screenshots and recording. The same program also runs with
 * no display. Most programs need only ag_window_options and ag_window_main. docs/windows.md has
 * more.
 *
 * This header needs the afterglow-sdl library. One window can be open at a time, on the main
 * thread. */
#ifndef AFTERGLOW_WINDOW_H
#define AFTERGLOW_WINDOW_H

#include "chain.h"
#include "overlay.h"
#include "probe.h"

AG_API_BEGIN

typedef struct AgWindow AgWindow;
typedef void (*AgWindowFn)(AgWindow *window, void *user);

/* A key binding, which the HUD lists. Keys have SDL's names: "D", "Space", "Up", "F5", "[". Make
 * one with the three calls below. */
typedef struct AgKey {
    const char *name, *help; /* with NULL help, the HUD does not list it */
    bool *toggle;            /* if set, the key flips it */
    float *value;            /* if set, the key raises it */
    const char *lower;       /* the key that lowers `value` */
    /* The range of `value`. It changes by a ratio if `min` is above zero, and otherwise by equal
     * steps. */
    float min, max;
    AgWindowFn press; /* called after any change */
    bool repeats;     /* repeats while it is held down, as a value's keys do */
} AgKey;

/* These bind a key that flips a bool, two keys that change a float, and a key that calls you. */
AgKey ag_toggle_key(const char *name, const char *help, bool *toggle);
AgKey ag_value_keys(const char *lower, const char *raise, const char *help, float *value, float min,
                    float max);
AgKey ag_action_key(const char *name, const char *help, AgWindowFn press);

/* Lets the mouse move a camera around its `look_at`. Dragging with the left button orbits, dragging
 * with another pans, and the wheel zooms. A range of all zeros sets no limit. */
typedef struct AgOrbit {
    AgCamera *camera;   /* NULL turns orbiting off */
    float spin;         /* degrees a second that it turns by itself, until it is first dragged */
    float distance[2];  /* the minimum and maximum distance from `look_at` */
    float elevation[2]; /* the minimum and maximum degrees above the horizon */
} AgOrbit;

/* Start from ag_window_options. Strings, keys and the orbit's camera are borrowed while the window
 * is open. */
typedef struct AgWindowOptions {
    const char *title;
    int width, height; /* shrunk to fit the screen; a HiDPI window has more pixels than this */
    bool headless;     /* runs with no display */
    int frames;        /* stops after this many; with 0, runs until closed, or for 60 if headless */
    double step;       /* seconds per frame; 0 is real time, or a sixtieth if headless */
    const char *screenshot_path; /* where to save the last frame, or NULL */
    const char *export_path;     /* where to save it redrawn at `export_scale`, or NULL */
    int export_scale;            /* a multiple of the window's size */
    const char *record_path;     /* where to record every frame, or NULL */
    bool capture_hud;            /* screenshots and recordings include the HUD */
    bool probe;                  /* logs when frames turn blank or stop reaching the screen */

    /* The built-in keys. By default they are F12, F10, F9, F1 and Escape, and NULL turns one off.
     * The first three save into the current folder. */
    const char *screenshot_key, *record_key, *export_key, *hud_key, *quit_key;
    const AgKey *keys;
    int key_count;
    const char *press; /* keys to press before the first frame, separated by spaces; or NULL */
    AgWindowFn hud;    /* called each frame, to add to ag_window_overlay; may be NULL */
    void *user;        /* passed to the callbacks here, and to those of `keys` */
    AgRendererOptions renderer; /* its log also receives the name of each saved file */
    bool fullscreen;            /* at the desktop's own resolution */
    const char *fullscreen_key; /* F11 by default, unless one of `keys` uses that */
    AgOrbit orbit;
    AgWindowFn input;       /* called before each frame, to poll input; may be NULL */
    const char *soundtrack; /* a file whose sound goes into recordings, at the view's time */
    bool hide_keys;         /* stops the HUD from listing the keys */
} AgWindowOptions;

/* Returns the default options: a 960x540 window with the built-in keys. */
AgWindowOptions ag_window_options(const char *title);
/* Applies a command line, such as --size or --headless, to the options. */
AgStatus ag_window_parse(AgWindowOptions *options, int argc, char **argv, AgError *error);
/* Returns the help text for that command line. */
const char *ag_window_usage(void);

/* Does all that a main function needs: parses the command line, opens a window, shows the picture
 * until the user quits, and closes. Errors are printed to standard error. Returns an exit status: 0
 * for success, 1 for failure and 2 for wrong usage. */
int ag_window_main(AgWindowOptions options, const AgPicture *picture, int argc, char **argv);
/* Like ag_window_main, but runs your own loop. If `loop` fails, the renderer's error is printed. */
typedef AgStatus (*AgLoopFn)(AgWindow *window, void *user);
int ag_window_main_loop(AgWindowOptions options, AgLoopFn loop, int argc, char **argv);

/* The next three calls are the parts of ag_window_main. This one opens the window, and creates its
 * renderer. */
AgStatus ag_window_open(AgWindow **window, const AgWindowOptions *options, AgError *error);
/* Shows a picture until the user quits, the last frame is reached, or a frame fails. */
void ag_window_run(AgWindow *window, const AgPicture *picture);
/* Waits for screenshots to be saved, and frees the window and its renderer. If a failure ended the
 * loop, it returns that error. */
AgStatus ag_window_close(AgWindow *window, AgError *error);

/* For a loop of your own:
 *
 *     while (ag_window_begin(window)) {
 *         ...draw into the NULL target...
 *         ag_window_end(window);
 *     }
 */

/* Starts a frame: handles input and advances the view. Returns false when the loop should end. A
 * minimised window keeps its last size and runs slowly, so that trails and screenshots still
 * work. */
bool ag_window_begin(AgWindow *window);
/* Calls the picture's `update`, draws it into the window, and exports it if the user asked for
 * that. A failure leaves its message in the renderer, and does not end the loop. */
AgStatus ag_window_draw(AgWindow *window, const AgPicture *picture);
/* Ends a frame: shows it with the HUD over it, and takes any screenshot or recording. The window's
 * target keeps the frame, without the HUD, until it is next drawn into. */
void ag_window_end(AgWindow *window);
/* Makes the next frame the last. */
void ag_window_quit(AgWindow *window);

/* Enters or leaves fullscreen. The view changes size once the desktop has resized the window. With
 * no display, it does nothing. */
void ag_window_set_fullscreen(AgWindow *window, bool fullscreen);

/* Pauses or resumes. While it is paused, frames are still drawn, but with the same time and number,
 * so history does not advance. */
void ag_window_pause(AgWindow *window, bool paused);
bool ag_window_paused(const AgWindow *window);
/* Advances by one frame, and then pauses. */
void ag_window_step(AgWindow *window);
/* Returns whether the window is recording. While it is, time advances by a fixed step on each
 * frame, however long the frame takes to draw. */
bool ag_window_recording(const AgWindow *window);
/* Makes the next frame number 0 at time 0, and forgets all history. */
void ag_window_restart(AgWindow *window);

/* Returns the window's renderer, which the window owns. */
AgRenderer *ag_window_renderer(AgWindow *window);
/* Returns the current frame's view, whose size is the window's in real pixels. You may change its
 * time and frame number. */
AgView *ag_window_view(AgWindow *window);
/* Returns the HUD's overlay, for adding your own text. It is emptied on each frame. */
AgOverlay *ag_window_overlay(AgWindow *window);
/* Shows a message in the HUD for a few seconds. */
void ag_window_notify(AgWindow *window, const char *message);
/* For a debugging key: calls ag_picture_show_next, and shows the name of the pass or layer. */
void ag_window_show_next(AgWindow *window, AgPicture *picture);
/* Returns the probe's latest result. The verdict is always unknown unless the options set
 * `probe`. */
AgProbeResult ag_window_probe(AgWindow *window);

typedef enum AgButton {
    AG_BUTTON_LEFT = 1,
    AG_BUTTON_MIDDLE = 2,
    AG_BUTTON_RIGHT = 4,
    AG_BUTTON_BACK = 8,
    AG_BUTTON_FORWARD = 16,
} AgButton;

/* The state of the mouse on this frame. */
typedef struct AgPointer {
    float x, y;    /* in the view's pixels, from the top left */
    bool down;     /* the left button is held */
    bool clicked;  /* the left button went down since the previous frame */
    unsigned held; /* the buttons that are held, as AgButton bits */
    /* The fields below say what happened since the previous frame. */
    unsigned pressed, released; /* AgButton bits */
    float drag[2];              /* pixels moved right and down, with any button held */
    float wheel[2];             /* notches to the right, and away from the user */
} AgPointer;

AgPointer ag_window_pointer(const AgWindow *window);
/* Returns whether a key is held, or was tapped since the previous frame. An unknown key name ends
 * the loop with an error. */
bool ag_window_key_down(AgWindow *window, const char *name);

AG_API_END

#endif
