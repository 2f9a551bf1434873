/* Machines that are not this one. The linker reroutes the engine's EGL calls, so that the real
 * driver answers for each imagined device. */
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "gl/gl.h"
#include "support/gl.h"

#define REROUTE(Type, name, parameters)                   \
    Type real_##name parameters __asm__("__real_" #name); \
    Type fake_##name parameters __asm__("__wrap_" #name)

REROUTE(AgGlFunction, eglGetProcAddress, (const char *name));
REROUTE(EGLDisplay, eglGetDisplay, (EGLNativeDisplayType native));
REROUTE(EGLDisplay, eglGetPlatformDisplay, (EGLenum platform, void *device, const EGLAttrib *list));
REROUTE(EGLContext, eglCreateContext, (EGLDisplay, EGLConfig, EGLContext, const EGLint *));

typedef struct Device {
    const char *name;
    bool has_gl, has_gles, reports_resets;
} Device;

static const Device software = {"llvmpipe (LLVM 15.0.6, 256 bits)", true, true, false};
static const Device mali = {"Mali-G610", false, true, true};
static const Device radeon = {"AMD Radeon RX 6600", true, true, true};
static const Device too_old = {"Mali-400", false, false, false};

static Device machine[3], *opened = machine;
static bool enumerates = true, asked_for_resets;

static EGLBoolean query_devices(EGLint capacity, EGLDeviceEXT *devices, EGLint *count) {
    for (*count = 0; *count < ag_min(capacity, AG_COUNT(machine)) && machine[*count].name; ++*count)
        devices[*count] = &machine[*count];
    return EGL_TRUE;
}

static const GLubyte *get_string(GLenum name) {
    return name == GL_RENDERER ? (const GLubyte *)opened->name
                               : ((PFNGLGETSTRINGPROC)real_eglGetProcAddress("glGetString"))(name);
}

AgGlFunction fake_eglGetProcAddress(const char *name) {
    if (strcmp(name, "eglQueryDevicesEXT") == 0)
        return enumerates ? (AgGlFunction)query_devices : NULL;
    return strcmp(name, "glGetString") == 0 ? (AgGlFunction)get_string
                                            : real_eglGetProcAddress(name);
}

EGLDisplay fake_eglGetPlatformDisplay(EGLenum platform, void *device, const EGLAttrib *list) {
    ck_assert(enumerates && platform == EGL_PLATFORM_DEVICE_EXT);
    opened = device;
    return real_eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, list);
}

EGLDisplay fake_eglGetDisplay(EGLNativeDisplayType native) {
    return opened->name ? real_eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, native, NULL)
                        : EGL_NO_DISPLAY;
}

EGLContext fake_eglCreateContext(EGLDisplay display, EGLConfig config, EGLContext shared,
                                 const EGLint *list) {
    /* Before EGL 1.5, each API has its own name for the setting. */
    bool gles = eglQueryAPI() == EGL_OPENGL_ES_API;
    EGLint strategy = gles ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT
                           : EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_KHR;
    asked_for_resets = list[0] == strategy && list[1] == EGL_LOSE_CONTEXT_ON_RESET;
    if (!(gles ? opened->has_gles : opened->has_gl) || asked_for_resets > opened->reports_resets)
        return EGL_NO_CONTEXT;
    return real_eglCreateContext(display, config, shared, asked_for_resets ? list + 2 : list);
}

static void assert_chosen(AgRendererOptions options, const Device *expected, bool gles) {
    ASSERT_OK(ag_renderer_create(&renderer, &options, &error));
    const AgDriverInfo *driver = ag_renderer_driver(renderer);
    ck_assert_str_eq(driver->name, expected->name);
    ck_assert_int_eq(driver->gles, gles);
    ck_assert_int_eq(driver->software, expected == &software);
    ck_assert_int_eq(asked_for_resets, expected->reports_resets);
    AgRenderTarget target = ag_render_target(5, 3);
    paint(&target, "result = vec4(0.5, 0, 0, 1);");
    ASSERT_PIXEL(&target, 1, 1, 188, 0, 0, 255);
    ag_renderer_destroy(renderer);
}

TEST(a_gpu_with_only_gles_is_preferred_to_the_cpu) {
    memcpy(machine, (Device[]){software, too_old, mali}, sizeof machine);
    assert_chosen((AgRendererOptions){0}, &mali, true);
    assert_chosen((AgRendererOptions){.choose_device = true, .device = 0}, &software, false);
    assert_chosen((AgRendererOptions){.choose_device = true, .device = 2}, &mali, true);
}

TEST(a_gpu_gives_desktop_gl_unless_gles_is_asked_for) {
    memcpy(machine, (Device[]){software, radeon, mali}, sizeof machine);
    assert_chosen((AgRendererOptions){0}, &radeon, false);
    assert_chosen((AgRendererOptions){.gles = true}, &radeon, true);
}

TEST(the_cpu_serves_where_no_gpu_can) {
    memcpy(machine, (Device[]){too_old, software, too_old}, sizeof machine);
    assert_chosen((AgRendererOptions){0}, &software, false);
}

TEST(without_enumeration_the_default_display_is_the_one_device) {
    enumerates = false;
    ASSERT_FAILS(ag_renderer_create(&renderer, NULL, &error), AG_ERROR_CONTEXT, "finds no device");
    machine[0] = mali;
    assert_chosen((AgRendererOptions){0}, &mali, true);
    AgDevice devices[2];
    ck_assert_int_eq(ag_list_devices(devices, 2), 1);
    ck_assert_str_eq(devices[0].name, mali.name);
}
