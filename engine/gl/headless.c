#include "gl/headless.h"

#include "base/fail.h"
#include "system/thread.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdio.h>

/* Last, because the khrplatform.h inside glad lacks what egl.h needs. */
#include "gl/gl.h"

enum { MAX_DEVICES = 32 };

/* Whenever llvmpipe maps memory, it searches the half-built drawing of the display's other
 * contexts, without a lock, and sometimes crashes. So its contexts take turns. */
static AgMonitor turns = AG_MONITOR;
static _Thread_local int turns_held;

static void take_turn(AgHeadless *headless) {
    if (headless->runs_freely || headless->has_turn)
        return;
    if (turns_held++ == 0)
        ag_lock(&turns);
    headless->has_turn = true;
}

static void end_turn(AgHeadless *headless) {
    if (headless->has_turn && --turns_held == 0)
        ag_unlock(&turns);
    headless->has_turn = false;
}

AgGlFunction ag_headless_loader(const char *name) {
    return eglGetProcAddress(name);
}

/* Enumeration is optional in EGL. Without it, the one device is the default display. */
static int find_devices(EGLDeviceEXT devices[MAX_DEVICES]) {
    PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLint count = 0;
    if (query && query(MAX_DEVICES, devices, &count) && count > 0)
        return count;
    devices[0] = EGL_NO_DEVICE_EXT;
    return eglGetDisplay(EGL_DEFAULT_DISPLAY) != EGL_NO_DISPLAY;
}

/* A context reports a GPU reset only if it was asked to, and not every driver can. */
static EGLContext create_context(EGLDisplay display, bool gles) {
    const EGLint wanted[] = {gles ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT
                                  : EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                             EGL_LOSE_CONTEXT_ON_RESET,
                             EGL_CONTEXT_MAJOR_VERSION,
                             3,
                             EGL_CONTEXT_MINOR_VERSION,
                             gles ? 0 : 3,
                             EGL_NONE};
    if (!eglBindAPI(gles ? EGL_OPENGL_ES_API : EGL_OPENGL_API))
        return EGL_NO_CONTEXT;
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
    return context ? context
                   : eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted + 2);
}

/* The display is never terminated: every user of the device in this process shares it. */
static bool open_device(AgHeadless *headless, EGLDeviceEXT device, bool only_gles) {
    *headless = (AgHeadless){device ? eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL)
                                    : eglGetDisplay(EGL_DEFAULT_DISPLAY)};
    take_turn(headless);
    EGLenum hosts_api = eglQueryAPI();
    if (eglInitialize(headless->display, NULL, NULL))
        for (int gles = only_gles; gles < 2 && !headless->context; gles++)
            headless->context = create_context(headless->display, gles);
    eglBindAPI(hosts_api);
    if (!ag_headless_make_current(headless) || !headless->context)
        ag_headless_destroy(headless);
    return headless->context != NULL;
}

static const char *current_string(GLenum name) {
    return (const char *)((PFNGLGETSTRINGPROC)eglGetProcAddress("glGetString"))(name);
}

int ag_list_devices(AgDevice *devices, int capacity) {
    EGLDeviceEXT found[MAX_DEVICES];
    int count = find_devices(found);
    count = count < capacity ? count : capacity;
    for (int i = 0; i < count; i++) {
        /* EGL has no name for most devices; their contexts do. */
        AgHeadless headless;
        snprintf(devices[i].name, sizeof devices[i].name, "%s",
                 open_device(&headless, found[i], false) ? current_string(GL_RENDERER)
                                                         : "(gives no GL context)");
        ag_headless_destroy(&headless);
    }
    return count;
}

static void append_devices(AgError *error) {
    AgDevice devices[MAX_DEVICES];
    int count = ag_list_devices(devices, MAX_DEVICES);
    ag_append_error(error, count ? "; the devices are:"
                                 : "; EGL finds no device: install a driver, such as Mesa's");
    for (int i = 0; i < count; i++)
        ag_append_error(error, "\n  %d: %s", i, devices[i].name);
}

static bool open_first_gpu(AgHeadless *headless, const EGLDeviceEXT *devices, int count,
                           bool only_gles) {
    for (int i = 0; i < count; i++) {
        if (open_device(headless, devices[i], only_gles) &&
            !ag_gl_is_software(current_string(GL_RENDERER)))
            return true;
        ag_headless_destroy(headless);
    }
    return false;
}

AgStatus ag_headless_create(AgHeadless *headless, const AgRendererOptions *options,
                            AgError *error) {
    EGLDeviceEXT devices[MAX_DEVICES];
    int count = find_devices(devices);
    if (count > 1 && !options->choose_device &&
        open_first_gpu(headless, devices, count, options->gles))
        return AG_OK;
    for (int i = 0; i < count; i++)
        if ((!options->choose_device || i == options->device) &&
            open_device(headless, devices[i], options->gles))
            return AG_OK;

    const char *api = options->gles ? "OpenGL ES 3.0" : "OpenGL 3.3 or OpenGL ES 3.0";
    if (!options->choose_device)
        ag_set_error(error, AG_ERROR_CONTEXT, "no device gives an %s context", api);
    else if (options->device < 0 || options->device >= count)
        ag_set_error(error, AG_ERROR_CONTEXT, "there is no device %d", options->device);
    else
        ag_set_error(error, AG_ERROR_CONTEXT, "device %d gives no %s context", options->device,
                     api);
    if (current_string(GL_VERSION) && !eglGetCurrentContext())
        ag_append_error(error, " on a thread that has a GLX context; give the renderer that "
                               "context's loader, or use another thread");
    else
        append_devices(error);
    return AG_ERROR_CONTEXT;
}

bool ag_headless_make_current(AgHeadless *headless) {
    if (!headless->context)
        return true;
    take_turn(headless);
    EGLContext current = eglGetCurrentContext();
    if (current == headless->context)
        return true;
    headless->displaced = (AgEglBinding){eglGetCurrentDisplay(), eglGetCurrentSurface(EGL_DRAW),
                                         eglGetCurrentSurface(EGL_READ), current};
    return eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, headless->context);
}

static void restore_displaced(AgHeadless *headless) {
    AgEglBinding *host = &headless->displaced;
    if (host->context)
        eglMakeCurrent(host->display, host->draw, host->read, host->context);
    host->context = NULL;
}

void ag_headless_yield(AgHeadless *headless) {
    restore_displaced(headless);
    end_turn(headless);
}

static void let_go(AgHeadless *headless, bool destroy) {
    if (headless->context) {
        take_turn(headless);
        restore_displaced(headless);
        if (eglGetCurrentContext() == headless->context)
            eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        if (destroy)
            eglDestroyContext(headless->display, headless->context);
    }
    end_turn(headless);
}

void ag_headless_release(AgHeadless *headless) {
    let_go(headless, false);
}

void ag_headless_destroy(AgHeadless *headless) {
    let_go(headless, true);
    *headless = (AgHeadless){0};
}
