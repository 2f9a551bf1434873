/* A window with keys, a HUD, screenshots and recording, or the same program with no display. This
 * is the afterglow-sdl library. One window can be open at a time, on the main thread. */
#ifndef AFTERGLOW_WINDOW_H
#define AFTERGLOW_WINDOW_H

#include "chain.h"
#include "overlay.h"
#include "probe.h"

AG_API_BEGIN

typedef struct AgWindow AgWindow;
typedef void (*AgWindowFn)(AgWindow *window, void *user);

/* A row of the HUD's table of keys. Keys have SDL's names: "D", "Space", "Up", "F5", "[". */
typedef struct AgKey {
    const char *name, *help; /* with no help, it is not listed */
    bool *toggle;            /* flipped by the key */
    float *value;            /* raised by the key, and lowered by `lower`... */
    const char *lower;
    float min, max;   /* ...within this range: by a ratio if it is above zero, else by even steps */
    AgWindowFn press; /* called after any change */
    bool repeats;     /* while it is held down, as a value's keys do */
} AgKey;

AgKey ag_toggle_key(const char *name, const char *help, bool *toggle);
AgKey ag_value_keys(const char *lower, const char *raise, const char *help, float *value, float min,
                    float max);
AgKey ag_action_key(const char *name, const char *help, AgWindowFn press);

/* Lets the pointer move a camera round its `look_at`: the left button turns it, the others slide
 * it, and the wheel brings it closer. A range of all zeros is no limit. */
typedef struct AgOrbit {
    AgCamera *camera;   /* or NULL */
    float spin;         /* degrees a second that it turns by itself, until it is first dragged */
    float distance[2];  /* the least and the most */
    float elevation[2]; /* likewise, in degrees above the horizon */
} AgOrbit;

/* Strings, keys and the orbit's camera are borrowed while the window is open. */
typedef struct AgWindowOptions {
    const char *title;
    int width, height; /* shrunk to fit the screen; a HiDPI window has more pixels than this */
    bool headless;
    int frames;  /* how many to run; 0 is until it is closed, or 60 if it is headless */
    double step; /* seconds a frame; 0 is real time, or a sixtieth if it is headless */
    const char *screenshot_path; /* where to save the last frame, or NULL */
    const char *export_path;     /* where to save it drawn again at `export_scale`, or NULL */
    int export_scale;
    const char *record_path; /* where to record every frame, or NULL */
    bool capture_hud;        /* screenshots and recordings include the HUD */
    bool probe;              /* log when frames turn blank or stop reaching the screen */

    /* F12, F10, F9, F1 and Escape; NULL turns one off. The first three save into the current
     * folder. */
    const char *screenshot_key, *record_key, *export_key, *hud_key, *quit_key;
    const AgKey *keys;
    int key_count;
    const char *press; /* keys to press before the first frame, with spaces between; or NULL */
    AgWindowFn hud;    /* adds to ag_window_overlay each frame; may be NULL */
    void *user;
    AgRendererOptions renderer; /* its log also names each file that is saved */
    bool fullscreen;            /* at the desktop's own resolution */
    const char *fullscreen_key; /* F11, unless one of `keys` has it */
    AgOrbit orbit;
    AgWindowFn input;       /* polls keys and the pointer before each frame is drawn; may be NULL */
    const char *soundtrack; /* a file whose sound, at the view's time, goes into recordings */
} AgWindowOptions;

AgWindowOptions ag_window_options(const char *title);
/* Applies the options that ag_window_usage lists. */
AgStatus ag_window_parse(AgWindowOptions *options, int argc, char **argv, AgError *error);
const char *ag_window_usage(void);

/* The whole of a main function: parses, opens, runs and closes. Alone in the engine it prints, to
 * standard error. Returns 0 when done, 1 on failure and 2 for wrong usage. */
int ag_window_main(AgWindowOptions options, const AgPicture *picture, int argc, char **argv);
/* Like ag_window_main, but runs your own loop. If `loop` fails, the renderer's error is printed. */
typedef AgStatus (*AgLoopFn)(AgWindow *window, void *user);
int ag_window_main_loop(AgWindowOptions options, AgLoopFn loop, int argc, char **argv);

AgStatus ag_window_open(AgWindow **window, const AgWindowOptions *options, AgError *error);
/* Shows a picture until the last frame, or the first failure. */
void ag_window_run(AgWindow *window, const AgPicture *picture);
/* Waits for screenshots, frees the window and its renderer, and returns what ended it early. */
AgStatus ag_window_close(AgWindow *window, AgError *error);

/* For a loop of your own:
 *
 *     while (ag_window_begin(window)) {
 *         ...draw into the NULL target...
 *         ag_window_end(window);
 *     }
 */

/* Handles input, and moves the view on. A minimised window keeps its last size and runs slowly, so
 * that its trails and its screenshots go on working. */
bool ag_window_begin(AgWindow *window);
/* Updates a picture, draws it, and exports it if that was asked for. A failure leaves its message
 * in the renderer, and does not end the loop. */
AgStatus ag_window_draw(AgWindow *window, const AgPicture *picture);
/* Shows the frame under its HUD, and captures it if that was asked for. The window's target keeps
 * the frame, without the HUD, until it is next drawn into. */
void ag_window_end(AgWindow *window);
/* Makes the next frame the last. */
void ag_window_quit(AgWindow *window);

/* The next frames have the new size, once the desktop has granted it. With no display, it does
 * nothing. */
void ag_window_set_fullscreen(AgWindow *window, bool fullscreen);

/* While it is paused, frames are drawn with the same time and number, so history stands still. */
void ag_window_pause(AgWindow *window, bool paused);
bool ag_window_paused(const AgWindow *window);
/* Pauses, after moving on by one frame. */
void ag_window_step(AgWindow *window);
/* While it records, every frame takes the same step, however long it takes to draw. */
bool ag_window_recording(const AgWindow *window);
/* Makes the next frame number 0 at time 0, with no history. */
void ag_window_restart(AgWindow *window);

AgRenderer *ag_window_renderer(AgWindow *window);
/* The current frame, at the drawable's size. Its time and frame number may be changed. */
AgView *ag_window_view(AgWindow *window);
/* Emptied for each frame. */
AgOverlay *ag_window_overlay(AgWindow *window);
/* Shows a message for a few seconds. */
void ag_window_notify(AgWindow *window, const char *message);
/* For a debugging key: calls ag_picture_show_next, and shows the name of what comes next. */
void ag_window_show_next(AgWindow *window, AgPicture *picture);
/* Its verdict stays unknown unless the options ask for a probe. */
AgProbeResult ag_window_probe(AgWindow *window);

typedef enum AgButton {
    AG_BUTTON_LEFT = 1,
    AG_BUTTON_MIDDLE = 2,
    AG_BUTTON_RIGHT = 4,
    AG_BUTTON_BACK = 8,
    AG_BUTTON_FORWARD = 16,
} AgButton;

typedef struct AgPointer {
    float x, y;    /* in the view's pixels, from the top left */
    bool down;     /* the main button is held */
    bool clicked;  /* it went down since the frame before */
    unsigned held; /* AgButton bits */
    /* The rest happened since the frame before. */
    unsigned pressed, released;
    float drag[2];  /* pixels moved right and down, with any button held */
    float wheel[2]; /* notches to the right, and away from the user */
} AgPointer;

AgPointer ag_window_pointer(const AgWindow *window);
/* Whether a key is held, or was tapped since the frame before. A name that is no key's ends the
 * loop with an error. */
bool ag_window_key_down(AgWindow *window, const char *name);

AG_API_END

#endif
