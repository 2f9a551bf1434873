/* Headless contexts through EGL, which need no display. */
#include "gl/context.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

/* Last, because the khrplatform.h inside glad lacks what egl.h needs. */
#include "gl/gl.h"

AgGlFunction ag_headless_loader(const char *name) {
    return eglGetProcAddress(name);
}

/* Enumeration is optional in EGL. Without it, the one device is the default display. */
static int find_devices(EGLDeviceEXT devices[AG_MAX_DEVICES]) {
    PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLint count = 0;
    if (query && query(AG_MAX_DEVICES, devices, &count) && count > 0)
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

int ag_context_device_count(void) {
    return find_devices((EGLDeviceEXT[AG_MAX_DEVICES]){0});
}

AgGlContext ag_context_create(int device, bool only_gles) {
    EGLDeviceEXT devices[AG_MAX_DEVICES] = {0};
    find_devices(devices);
    AgGlContext made = {devices[device]
                            ? eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[device], NULL)
                            : eglGetDisplay(EGL_DEFAULT_DISPLAY)};
    EGLenum hosts_api = eglQueryAPI();
    if (eglInitialize(made.display, NULL, NULL))
        for (int gles = only_gles; gles < 2 && !made.handle; gles++)
            made.handle = create_context(made.display, gles);
    eglBindAPI(hosts_api);
    return made;
}

/* The display is never terminated: every user of the device in this process shares it. */
void ag_context_destroy(AgGlContext context) {
    eglDestroyContext(context.display, context.handle);
}

AgGlContext ag_context_current(void) {
    return (AgGlContext){eglGetCurrentDisplay(), eglGetCurrentSurface(EGL_DRAW),
                         eglGetCurrentSurface(EGL_READ), eglGetCurrentContext()};
}

bool ag_context_bind(AgGlContext context) {
    return eglMakeCurrent(context.display, context.draw, context.read, context.handle);
}

const char *ag_context_advice(void) {
    if (((PFNGLGETSTRINGPROC)eglGetProcAddress("glGetString"))(GL_VERSION) &&
        !eglGetCurrentContext())
        return " on a thread that has a GLX context; give the renderer that context's loader, or "
               "use another thread";
    return ag_context_device_count() ? NULL
                                     : "; EGL finds no device: install a driver, such as Mesa's";
}
