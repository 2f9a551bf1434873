/* What the window's loop, its keys and its HUD share. */
#ifndef CLI_VIEWER_H
#define CLI_VIEWER_H

#include "controls.h"
#include "playback.h"

enum { MAX_VIEWER_KEYS = 16 };

typedef struct Viewer {
    Request request; /* a copy, which may gain a duration */
    Project project;
    Controls controls;
    Playback playback;
    AgView shown;                /* the last frame */
    AgTexture watched;           /* a still source, by which the assets tell that it was saved */
    AgKey keys[MAX_VIEWER_KEYS]; /* which the window borrows */
    bool keeps_keys;             /* from a shader that reads them */
    bool comparing;
    bool has_history;
    bool changed;       /* since the last frame: it may have gained history, or an event is due */
    bool retuned;       /* changed since frame 0 */
    AgError save, draw; /* what is wrong with the last save, and with the last frame */
    bool drawing;       /* failures that the library logs meanwhile go to `logged` */
    AgError logged;
} Viewer;

/* The message to show, or NULL if all is well. */
static inline const char *viewer_fault(const Viewer *viewer) {
    const AgError *fault = viewer->save.status != AG_OK ? &viewer->save : &viewer->draw;
    return fault->status != AG_OK ? fault->message : NULL;
}

/* keys.c; fills the viewer's `keys` for the look as it is now, and returns how many. */
int viewer_keys(Viewer *viewer);
/* keyboard.c */
bool viewer_keys_go_to_shader(const Viewer *viewer);
void viewer_pass_keys(Viewer *viewer, AgWindow *window);
/* hud.c; its `user` is the viewer. */
void viewer_hud(AgWindow *window, void *user);

#endif
