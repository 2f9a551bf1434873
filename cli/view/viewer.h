/* What the window's loop, its keys, its mouse and its panels share. */
#ifndef CLI_VIEW_VIEWER_H
#define CLI_VIEW_VIEWER_H

#include "panel.h"
#include "playback.h"

enum { MAX_VIEWER_KEYS = 32 };

/* What the mouse was pressed on. */
typedef enum Grip { GRIP_NONE, GRIP_PICTURE, GRIP_PANEL, GRIP_PLAY_BUTTON, GRIP_TRACK } Grip;

/* As it was last drawn. */
typedef struct Timeline {
    AgRect rect, button, track;
    int64_t end; /* the frame after the track's last */
} Timeline;

typedef struct Viewer {
    Request request; /* a copy, which may gain a duration */
    Project project;
    Playback playback;
    LineIn line_in;
    AgTexture watched;        /* a still source, by which the assets tell that it was saved */
    AgView output;            /* the size that render would give the picture */
    AgRect area;              /* the picture's place in the window */
    AgView shown;             /* the last frame, at the size of that place */
    char look_path[PATH_MAX]; /* the look that keys step from; empty if there is none */

    Controls controls;
    Panel panel;
    Timeline timeline;
    Grip grip;
    float held[2];               /* where the mouse last was with its button down */
    bool picking;                /* the picture is clicked or dragged on in this frame */
    AgKey keys[MAX_VIEWER_KEYS]; /* which the window borrows */
    bool keeps_keys;             /* from a shader that reads them */
    bool comparing, muted, shows_help, hides_panels;

    bool has_history;
    bool changed;       /* since the last frame, so that it may have gained history */
    bool retuned;       /* since frame 0, so that a replay would give other history */
    AgError save, draw; /* what is wrong with the last save, and with the last frame */
    bool drawing;       /* failures that the library logs meanwhile go to `logged` */
    AgError logged;
} Viewer;

/* frame.c */
/* Handles the frame that the window has begun, and ends it. */
void viewer_show_frame(Viewer *viewer, AgWindow *window);
/* Works out `output` from the source and the options. */
AgStatus viewer_frame_output(Viewer *viewer, AgError *error);
/* Whether the picture takes the window's shape, or keeps that of `output`. */
bool viewer_fills_window(const Viewer *viewer);
/* The picture with only the source and the effects before stage `count`. */
AgPicture first_stages(const Project *project, int count);

/* keys.c; fills the viewer's `keys` for the look as it is now, and returns how many. */
int viewer_keys(Viewer *viewer);
/* keyboard.c */
bool viewer_keys_go_to_shader(const Viewer *viewer);
void viewer_pass_keys(Viewer *viewer, AgWindow *window);
/* mouse.c */
void viewer_follow_mouse(Viewer *viewer, AgWindow *window);
/* pick.c; `view` is the picture's own. */
AgStatus viewer_pick(Viewer *viewer, AgRenderer *renderer, const AgView *view);
/* looks.c */
/* Takes the command's last look as the one to step from. */
void viewer_find_look(Viewer *viewer);
/* Puts the next look of its folder, or the one before, in that look's place. */
void viewer_step_look(Viewer *viewer, AgWindow *window, int direction);
void viewer_save_look(Viewer *viewer, AgWindow *window);
/* hud.c */
void viewer_draw_hud(Viewer *viewer, AgWindow *window);
/* timeline.c */
void timeline_draw(Viewer *viewer, AgWindow *window, const Canvas *canvas);
/* Asks for the frame that lies at this place on the track. */
void timeline_scrub(Viewer *viewer, float x);
/* waiting.c; loads the project. While a shader or a look is broken, a window shows why. */
AgStatus load_or_wait(Project *project, const Request *request, double fps, AgError *error);

#endif
