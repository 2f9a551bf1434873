#include "window/display.h"

#include "base/fail.h"
#include "base/numbers.h"
#include "window/window.h"

#include <SDL.h>
#include <string.h>

_Static_assert((int)AG_SCANCODES >= (int)SDL_NUM_SCANCODES, "every key has a place in `tapped`");

enum { HIDDEN_FRAME_MILLISECONDS = 100 };

static AgStatus fail_to_open(const char *cause, AgError *error) {
    return AG_FAIL(error, AG_ERROR_CONTEXT, "cannot open a window: %s; --headless needs none",
                   cause);
}

static void ask_for_context(const AgRendererOptions *options) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        options->gles ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, options->gles ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, options->debug ? SDL_GL_CONTEXT_DEBUG_FLAG : 0);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    /* Frames are drawn offscreen, and only copied here. */
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
}

/* A context reports a GPU reset only if it was asked to, and not every driver can. */
static SDL_GLContext create_context(SDL_Window *window) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION, SDL_GL_CONTEXT_RESET_LOSE_CONTEXT);
    SDL_GLContext context = SDL_GL_CreateContext(window);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION, SDL_GL_CONTEXT_RESET_NO_NOTIFICATION);
    return context ? context : SDL_GL_CreateContext(window);
}

static void fit_to_screen(int *width, int *height) {
    SDL_Rect room;
    if (SDL_GetDisplayUsableBounds(0, &room) != 0 || SDL_RectEmpty(&room))
        return;
    double scale = fmin(1, fmin((double)room.w / *width, (double)room.h / *height));
    *width = ag_max(1, (int)lround(*width * scale));
    *height = ag_max(1, (int)lround(*height * scale));
}

static AgVisibility visibility_of(Uint32 flags, bool has_size) {
    if (flags & SDL_WINDOW_MINIMIZED)
        return AG_MINIMIZED;
    if (flags & SDL_WINDOW_HIDDEN)
        return AG_HIDDEN;
    return has_size ? AG_VISIBLE : AG_ZERO_SIZED;
}

static void follow_drawable(AgDisplay *display, AgView *view) {
    int width, height, logical_width;
    SDL_GL_GetDrawableSize(display->window, &width, &height);
    SDL_GetWindowSize(display->window, &logical_width, NULL);
    display->visibility = visibility_of(SDL_GetWindowFlags(display->window),
                                        width > 0 && height > 0 && logical_width > 0);
    display->resized = false;
    if (display->visibility != AG_VISIBLE)
        return;
    display->resized = width != view->width || height != view->height;
    view->width = width;
    view->height = height;
    display->density = (float)width / (float)logical_width;
}

AgStatus ag_display_open(AgDisplay *display, const AgWindowOptions *options, AgView *view,
                         AgError *error) {
    /* SDL's defaults suit a fullscreen game. */
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        return fail_to_open(SDL_GetError(), error);
    display->started = true;
    /* With no display SDL picks this driver, whose window nobody could see or close. */
    if (strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0)
        return fail_to_open("there is no display", error);

    ask_for_context(&options->renderer);
    fit_to_screen(&view->width, &view->height);
    display->window = SDL_CreateWindow(
        options->title, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, view->width, view->height,
        SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
            (options->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0));
    display->context = display->window ? create_context(display->window) : NULL;
    if (!display->context)
        return fail_to_open(SDL_GetError(), error);
    SDL_GL_SetSwapInterval(1);
    SDL_StopTextInput();
    follow_drawable(display, view);
    return AG_OK;
}

void ag_display_close(AgDisplay *display) {
    if (display->context)
        SDL_GL_DeleteContext(display->context);
    if (display->window)
        SDL_DestroyWindow(display->window);
    if (display->started)
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
    if (display->started && !SDL_WasInit(0))
        SDL_Quit();
    *display = (AgDisplay){0};
}

AgGlFunction ag_display_gl_function(const char *name) {
    void *address = SDL_GL_GetProcAddress(name);
    AgGlFunction function;
    memcpy(&function, &address, sizeof function);
    return function;
}

/* AgButton has the bits of SDL's masks. */
static void follow_pointer(AgPointer *pointer, const SDL_Event *event, float density) {
    if (event->type == SDL_MOUSEBUTTONDOWN) {
        pointer->pressed |= 1U << (event->button.button - 1);
    } else if (event->type == SDL_MOUSEBUTTONUP) {
        pointer->released |= 1U << (event->button.button - 1);
    } else if (event->type == SDL_MOUSEMOTION && event->motion.state) {
        pointer->drag[0] += (float)event->motion.xrel * density;
        pointer->drag[1] += (float)event->motion.yrel * density;
    } else if (event->type == SDL_MOUSEWHEEL) {
        pointer->wheel[0] += event->wheel.preciseX;
        pointer->wheel[1] += event->wheel.preciseY;
    }
}

void ag_display_poll(AgDisplay *display, AgWindow *window) {
    AgPointer pointer = {0};
    SDL_MouseButtonEvent click = {0};
    memset(display->tapped, 0, sizeof display->tapped);
    for (SDL_Event event; SDL_PollEvent(&event);) {
        follow_pointer(&pointer, &event, display->density);
        if (event.type == SDL_QUIT) {
            ag_window_quit(window);
        } else if (event.type == SDL_KEYDOWN) {
            display->tapped[event.key.keysym.scancode] |= !event.key.repeat;
            ag_window_press(window, event.key.keysym.sym, event.key.repeat);
        } else if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT) {
            click = event.button;
        }
    }
    follow_drawable(display, &window->view);

    int x, y;
    pointer.held = SDL_GetMouseState(&x, &y);
    pointer.down = pointer.held & AG_BUTTON_LEFT;
    pointer.clicked = pointer.pressed & AG_BUTTON_LEFT;
    /* In a slow frame the pointer may have moved on from where it clicked. */
    pointer.x = (float)(pointer.clicked ? click.x : x) * display->density;
    pointer.y = (float)(pointer.clicked ? click.y : y) * display->density;
    window->pointer = pointer;
}

bool ag_display_key_down(const AgDisplay *display, AgKeyCode code) {
    if (!display->window)
        return false;
    SDL_Scancode key = SDL_GetScancodeFromKey(code);
    return key != SDL_SCANCODE_UNKNOWN && (display->tapped[key] || SDL_GetKeyboardState(NULL)[key]);
}

bool ag_display_is_fullscreen(const AgDisplay *display) {
    return display->window && SDL_GetWindowFlags(display->window) & SDL_WINDOW_FULLSCREEN;
}

void ag_window_set_fullscreen(AgWindow *window, bool fullscreen) {
    SDL_Window *shown = window->display.window;
    if (shown &&
        SDL_SetWindowFullscreen(shown, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) != 0)
        ag_window_notify(window, SDL_GetError());
}

void ag_display_swap(AgDisplay *display, bool busy) {
    /* Swapping a hidden window may block for good, or not wait at all. */
    if (display->visibility == AG_VISIBLE)
        SDL_GL_SwapWindow(display->window);
    else if (!busy)
        SDL_Delay(HIDDEN_FRAME_MILLISECONDS);
}

void ag_display_sleep(double seconds) {
    if (seconds > 0)
        SDL_Delay((Uint32)(1000 * seconds));
}

AgKeyCode ag_key_code(const char *name) {
    return name ? SDL_GetKeyFromName(name) : SDLK_UNKNOWN;
}
