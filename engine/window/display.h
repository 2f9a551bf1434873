/* The SDL window and its GL context. */
#ifndef AG_WINDOW_DISPLAY_H
#define AG_WINDOW_DISPLAY_H

#include <afterglow/clock.h>
#include <afterglow/window.h>

enum { AG_SCANCODES = 512 };

typedef struct AgDisplay {
    struct SDL_Window *window;
    void *context;
    bool started; /* SDL's video system */
    AgVisibility visibility;
    bool resized;              /* since the frame before */
    float density;             /* pixels to each of the window's own units */
    bool tapped[AG_SCANCODES]; /* the keys that went down since the frame before */
} AgDisplay;

typedef int32_t AgKeyCode;

/* Gives the view the drawable's size. Close it even if this fails. */
AgStatus ag_display_open(AgDisplay *display, const AgWindowOptions *options, AgView *view,
                         AgError *error);
void ag_display_close(AgDisplay *display);
AgGlFunction ag_display_gl_function(const char *name);

/* Passes input to the window, and gives its view the drawable's size unless there is none. */
void ag_display_poll(AgDisplay *display, AgWindow *window);
bool ag_display_key_down(const AgDisplay *display, AgKeyCode code);
bool ag_display_is_fullscreen(const AgDisplay *display);
/* A window that cannot be seen rests instead, unless it is `busy`. */
void ag_display_swap(AgDisplay *display, bool busy);
void ag_display_sleep(double seconds);

/* 0 for NULL, or for a name that is no key's. */
AgKeyCode ag_key_code(const char *name);

#endif
