/* Headless contexts on Windows, each on a window that is never shown. WGL has no list of devices:
 * Windows chooses the GPU. */
#include "gl/context.h"

#include "system/thread.h"

#include <windows.h>

/* From WGL_ARB_create_context and the extensions that build on it. */
enum {
    MAJOR_VERSION = 0x2091,
    MINOR_VERSION = 0x2092,
    PROFILE = 0x9126,
    CORE_PROFILE = 1,
    ES_PROFILE = 4,
    RESET_STRATEGY = 0x8256,
    LOSE_CONTEXT_ON_RESET = 0x8252,
};
typedef HGLRC(WINAPI *CreateContext)(HDC surface, HGLRC shared, const int *attributes);

/* A window is destroyed with the thread that made it, and stalls other programs unless that thread
 * handles its messages. A renderer may change threads and handles none, so each window has its own
 * thread. */
typedef struct Window {
    AgThread thread;
    AgMonitor monitor;
    bool started;
    HWND handle;
} Window;

static LRESULT CALLBACK answer(HWND window, UINT message, WPARAM word, LPARAM number) {
    /* Other programs may ask every window to close. Only close_window ends this one. */
    if (message == WM_USER)
        PostQuitMessage(0);
    return message == WM_CLOSE ? 0 : DefWindowProcW(window, message, word, number);
}

static void *keep_window(void *argument) {
    Window *window = argument;
    WNDCLASSW kind = {CS_OWNDC, answer, .lpszClassName = L"Afterglow headless"};
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                           GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       kind.lpszClassName, &kind.hInstance);
    RegisterClassW(&kind); /* which fails harmlessly after the first time */
    HWND handle = CreateWindowExW(0, kind.lpszClassName, L"", WS_POPUP, 0, 0, 1, 1, NULL, NULL,
                                  kind.hInstance, NULL);
    ag_lock(&window->monitor);
    window->handle = handle;
    window->started = true;
    ag_wake_all(&window->monitor);
    ag_unlock(&window->monitor);
    for (MSG message; handle && GetMessageW(&message, NULL, 0, 0) > 0;)
        DispatchMessageW(&message);
    DestroyWindow(handle);
    return NULL;
}

static Window *open_window(void) {
    Window *window = calloc(1, sizeof *window);
    if (!window || ag_thread_start(&window->thread, keep_window, window, NULL) != AG_OK) {
        free(window);
        return NULL;
    }
    ag_lock(&window->monitor);
    while (!window->started)
        ag_wait(&window->monitor);
    ag_unlock(&window->monitor);
    return window;
}

static void close_window(Window *window) {
    if (window->handle)
        PostMessageW(window->handle, WM_USER, 0, 0);
    ag_thread_join(window->thread);
    free(window);
}

/* wglGetProcAddress finds only functions newer than OpenGL 1.1, and some drivers return a small
 * number in place of NULL. */
AgGlFunction ag_headless_loader(const char *name) {
    PROC found = wglGetProcAddress(name);
    if ((intptr_t)found >= -1 && (intptr_t)found <= 3)
        found = GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name);
    return (AgGlFunction)found;
}

/* A context reports a GPU reset only if it was asked to, and not every driver can. */
static HGLRC create_version(CreateContext create, HDC surface, bool gles) {
    const int wanted[] = {RESET_STRATEGY,
                          LOSE_CONTEXT_ON_RESET,
                          MAJOR_VERSION,
                          3,
                          MINOR_VERSION,
                          gles ? 0 : 3,
                          PROFILE,
                          gles ? ES_PROFILE : CORE_PROFILE,
                          0};
    HGLRC context = create(surface, NULL, wanted);
    return context ? context : create(surface, NULL, wanted + 2);
}

/* The call that makes a modern context can be found only while an old one is current. */
static HGLRC create_on(HDC surface, bool only_gles) {
    const PIXELFORMATDESCRIPTOR format = {sizeof format, 1, PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                          PFD_TYPE_RGBA, 24};
    if (!SetPixelFormat(surface, ChoosePixelFormat(surface, &format), &format))
        return NULL;
    AgGlContext before = ag_context_current();
    HGLRC old = wglCreateContext(surface), context = NULL;
    if (old && wglMakeCurrent(surface, old)) {
        CreateContext create = (CreateContext)ag_headless_loader("wglCreateContextAttribsARB");
        for (int gles = only_gles; create && gles < 2 && !context; gles++)
            context = create_version(create, surface, gles);
    }
    ag_context_bind(before);
    wglDeleteContext(old);
    return context;
}

int ag_context_device_count(void) {
    return 1;
}

AgGlContext ag_context_create(int device, bool only_gles) {
    (void)device;
    Window *window = open_window();
    if (!window)
        return (AgGlContext){0};
    /* A window of this class owns its surface, which needs no release. */
    HDC surface = window->handle ? GetDC(window->handle) : NULL;
    HGLRC context = surface ? create_on(surface, only_gles) : NULL;
    if (!context)
        close_window(window);
    return context ? (AgGlContext){window, surface, .handle = context} : (AgGlContext){0};
}

void ag_context_destroy(AgGlContext context) {
    wglDeleteContext(context.handle);
    close_window(context.display);
}

AgGlContext ag_context_current(void) {
    return (AgGlContext){.draw = wglGetCurrentDC(), .handle = wglGetCurrentContext()};
}

bool ag_context_bind(AgGlContext context) {
    return wglMakeCurrent(context.draw, context.handle);
}

const char *ag_context_advice(void) {
    return "; Windows has one device, which needs the driver from the GPU's maker, or Mesa's "
           "opengl32.dll beside the program";
}
