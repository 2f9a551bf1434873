/* In a page, the window is the element with the id "canvas", at the size that the page's style
 * gives it. The loop yields to the browser at each swap, so programs are linked with -sASYNCIFY. */
#include "window/display.h"

#include "base/fail.h"
#include "base/numbers.h"
#include "window/window.h"

#include <ctype.h>
#include <emscripten.h>
#include <emscripten/html5.h>
#include <string.h>
#include <strings.h>

#define CANVAS "#canvas"

enum { FIRST_NAMED_KEY = 128, MAX_PRESSES = 32, PIXELS_TO_A_NOTCH = 100, LINES_TO_A_NOTCH = 3 };

/* SDL's name for each key that types no character, then the browser's where that differs. */
static const char *const named_keys[][2] = {
    {"Space", " "},
    {"Return", "Enter"},
    {"Up", "ArrowUp"},
    {"Down", "ArrowDown"},
    {"Left", "ArrowLeft"},
    {"Right", "ArrowRight"},
    {"Left Shift", "Shift"},
    {"Left Ctrl", "Control"},
    {"Left Alt", "Alt"},
    {"Escape"},
    {"Tab"},
    {"Backspace"},
    {"Delete"},
    {"Insert"},
    {"Home"},
    {"End"},
    {"PageUp"},
    {"PageDown"},
    {"F1"},
    {"F2"},
    {"F3"},
    {"F4"},
    {"F5"},
    {"F6"},
    {"F7"},
    {"F8"},
    {"F9"},
    {"F10"},
    {"F11"},
    {"F12"},
};

/* Events arrive between frames, and wait here. */
static struct {
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context;
    AgPointer pointer; /* in CSS pixels */
    bool held[AG_SCANCODES];
    struct {
        AgKeyCode code;
        bool repeated;
    } presses[MAX_PRESSES];
    int press_count;
} page;

/* clang-format off */
EM_ASYNC_JS(void, ag_browser_next_frame, (void), { await new Promise(requestAnimationFrame); })
/* clang-format on */

static AgKeyCode find_key(const char *name, bool by_browser) {
    for (int i = 0; i < AG_COUNT(named_keys); i++)
        if (strcasecmp(name, named_keys[i][by_browser && named_keys[i][1]]) == 0)
            return FIRST_NAMED_KEY + i;
    return name[0] > ' ' && !name[1] ? tolower(name[0]) : 0;
}

AgKeyCode ag_key_code(const char *name) {
    return name ? find_key(name, false) : 0;
}

static EM_BOOL on_key(int type, const EmscriptenKeyboardEvent *event, void *user) {
    (void)user;
    AgKeyCode code = find_key(event->key, true);
    page.held[code] = type == EMSCRIPTEN_EVENT_KEYDOWN;
    /* The browser keeps its shortcuts. */
    if (!code || event->ctrlKey || event->metaKey || event->altKey)
        return false;
    if (page.held[code] && page.press_count < MAX_PRESSES) {
        page.presses[page.press_count].code = code;
        page.presses[page.press_count++].repeated = event->repeat;
    }
    return true;
}

static EM_BOOL on_blur(int type, const EmscriptenFocusEvent *event, void *user) {
    (void)type, (void)event, (void)user;
    memset(page.held, 0, sizeof page.held);
    return false;
}

static EM_BOOL on_mouse(int type, const EmscriptenMouseEvent *event, void *user) {
    (void)user;
    AgPointer *pointer = &page.pointer;
    /* The browser has the bits of the middle and right buttons the other way round. */
    unsigned held =
        (event->buttons & ~6U) | (event->buttons & 2U) << 1 | (event->buttons & 4U) >> 1;
    if (type == EMSCRIPTEN_EVENT_MOUSEMOVE && held) {
        pointer->drag[0] += (float)event->movementX;
        pointer->drag[1] += (float)event->movementY;
    }
    if (!(pointer->pressed & AG_BUTTON_LEFT)) {
        pointer->x = (float)event->targetX;
        pointer->y = (float)event->targetY;
    }
    pointer->pressed |= type == EMSCRIPTEN_EVENT_MOUSEDOWN ? held & ~pointer->held : 0;
    pointer->released |= pointer->held & ~held;
    pointer->held = held;
    return false;
}

static EM_BOOL on_wheel(int type, const EmscriptenWheelEvent *event, void *user) {
    (void)type, (void)user;
    double notch = event->deltaMode == DOM_DELTA_PIXEL ? PIXELS_TO_A_NOTCH : LINES_TO_A_NOTCH;
    page.pointer.wheel[0] += (float)(event->deltaX / notch);
    page.pointer.wheel[1] -= (float)(event->deltaY / notch);
    return true;
}

static void follow_canvas(AgDisplay *display, AgView *view) {
    double css_width, css_height;
    emscripten_get_element_css_size(CANVAS, &css_width, &css_height);
    display->density = (float)emscripten_get_device_pixel_ratio();
    int width = (int)lround(css_width * display->density);
    int height = (int)lround(css_height * display->density);
    display->visibility = width > 0 && height > 0 ? AG_VISIBLE : AG_ZERO_SIZED;
    display->resized =
        display->visibility == AG_VISIBLE && (width != view->width || height != view->height);
    if (!display->resized)
        return;
    view->width = width;
    view->height = height;
    emscripten_set_canvas_element_size(CANVAS, width, height);
}

AgStatus ag_display_open(AgDisplay *display, const AgWindowOptions *options, AgView *view,
                         AgError *error) {
    EmscriptenWebGLContextAttributes wanted;
    emscripten_webgl_init_context_attributes(&wanted);
    wanted.majorVersion = 2;
    wanted.alpha = wanted.depth = wanted.antialias = false;
    page.context = emscripten_webgl_create_context(CANVAS, &wanted);
    if (page.context <= 0)
        return AG_FAIL(
            error, AG_ERROR_CONTEXT,
            "cannot open a window: the page needs WebGL 2, and a <canvas id=\"canvas\">");
    emscripten_webgl_make_context_current(page.context);
    emscripten_set_window_title(options->title);
    emscripten_set_keydown_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, NULL, false, on_key);
    emscripten_set_keyup_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, NULL, false, on_key);
    emscripten_set_blur_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, NULL, false, on_blur);
    emscripten_set_mousedown_callback(CANVAS, NULL, false, on_mouse);
    emscripten_set_mouseup_callback(CANVAS, NULL, false, on_mouse);
    emscripten_set_mousemove_callback(CANVAS, NULL, false, on_mouse);
    emscripten_set_wheel_callback(CANVAS, NULL, false, on_wheel);
    emscripten_set_canvas_element_size(CANVAS, view->width, view->height);
    display->started = true;
    follow_canvas(display, view);
    return AG_OK;
}

void ag_display_close(AgDisplay *display) {
    if (display->started) {
        emscripten_html5_remove_all_event_listeners();
        emscripten_webgl_destroy_context(page.context);
    }
    memset(&page, 0, sizeof page);
    *display = (AgDisplay){0};
}

AgGlFunction ag_display_gl_function(const char *name) {
    return (AgGlFunction)emscripten_webgl_get_proc_address(name);
}

void ag_display_poll(AgDisplay *display, AgWindow *window) {
    memset(display->tapped, 0, sizeof display->tapped);
    for (int i = 0; i < page.press_count; i++) {
        display->tapped[page.presses[i].code] |= !page.presses[i].repeated;
        ag_window_press(window, page.presses[i].code, page.presses[i].repeated);
    }
    page.press_count = 0;
    follow_canvas(display, &window->view);

    AgPointer *pointer = &window->pointer;
    *pointer = page.pointer;
    page.pointer = (AgPointer){pointer->x, pointer->y, .held = pointer->held};
    pointer->down = pointer->held & AG_BUTTON_LEFT;
    pointer->clicked = pointer->pressed & AG_BUTTON_LEFT;
    pointer->x *= display->density;
    pointer->y *= display->density;
    pointer->drag[0] *= display->density;
    pointer->drag[1] *= display->density;
}

bool ag_display_key_down(const AgDisplay *display, AgKeyCode code) {
    return display->tapped[code] || page.held[code];
}

bool ag_display_is_fullscreen(const AgDisplay *display) {
    EmscriptenFullscreenChangeEvent status = {0};
    emscripten_get_fullscreen_status(&status);
    return display->started && status.isFullscreen;
}

/* A browser grants it only at a key or a click, so the request waits for the next one. */
void ag_window_set_fullscreen(AgWindow *window, bool fullscreen) {
    if (window->display.started && fullscreen)
        emscripten_request_fullscreen(CANVAS, true);
    else if (window->display.started)
        emscripten_exit_fullscreen();
}

void ag_display_swap(AgDisplay *display, bool busy) {
    (void)display, (void)busy;
    ag_browser_next_frame();
}

void ag_display_sleep(double seconds) {
    if (seconds > 0)
        emscripten_sleep((unsigned)(1000 * seconds));
}
