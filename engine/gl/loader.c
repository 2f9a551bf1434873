/* Filling the function table, and finding what the driver can do. */
#include "base/fail.h"
#include "base/numbers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* glad copies each extension's name, and later compares the copy without checking for NULL. */
static _Thread_local bool glad_ran_out;

static void *glad_allocate(size_t size) {
    void *memory = malloc(size);
    glad_ran_out |= !memory;
    return memory;
}

static int glad_compare(const char *copy, const char *name) {
    return copy ? strcmp(copy, name) : 1;
}

#define malloc glad_allocate
#define strcmp glad_compare
#define GLAD_GL_IMPLEMENTATION
#include "gl/gl.h"
#undef GLAD_GL_IMPLEMENTATION
#undef malloc
#undef strcmp

#include "gl/webgl.h"

static void get_string(AgGl *gl, GLenum name, char text[128]) {
    snprintf(text, 128, "%s", (const char *)gl->api.GetString(name));
}

static AgGlFunction load_suffixed(AgGlLoader loader, const char *name, const char *suffix) {
    char whole[64];
    snprintf(whole, sizeof whole, "gl%s%s", name, suffix);
    return loader(whole);
}

static void load_indexed_blending(GladGLContext *api, AgGlLoader loader, const char *suffix) {
    api->BlendEquationiARB =
        (PFNGLBLENDEQUATIONIARBPROC)load_suffixed(loader, "BlendEquationi", suffix);
    api->BlendEquationSeparateiARB =
        (PFNGLBLENDEQUATIONSEPARATEIARBPROC)load_suffixed(loader, "BlendEquationSeparatei", suffix);
    api->BlendFuncSeparateiARB =
        (PFNGLBLENDFUNCSEPARATEIARBPROC)load_suffixed(loader, "BlendFuncSeparatei", suffix);
    api->ColorMaski = (PFNGLCOLORMASKIPROC)load_suffixed(loader, "ColorMaski", suffix);
    api->Disablei = (PFNGLDISABLEIPROC)load_suffixed(loader, "Disablei", suffix);
    api->Enablei = (PFNGLENABLEIPROC)load_suffixed(loader, "Enablei", suffix);
    api->IsEnabledi = (PFNGLISENABLEDIPROC)load_suffixed(loader, "IsEnabledi", suffix);
}

/* GLES 3.0 has these functions only under an extension's suffix. */
static void adopt_gles_extensions(AgGl *gl, AgGlLoader loader) {
    GladGLContext *api = &gl->api;
    if (gl->version >= 32)
        load_indexed_blending(api, loader, "");
    else if (api->OES_draw_buffers_indexed || api->EXT_draw_buffers_indexed)
        load_indexed_blending(api, loader, api->OES_draw_buffers_indexed ? "OES" : "EXT");
    api->ClipControl = api->ClipControlEXT;
    api->DebugMessageCallback = api->DebugMessageCallbackKHR;
    api->GetGraphicsResetStatus =
        api->KHR_robustness ? api->GetGraphicsResetStatusKHR : api->GetGraphicsResetStatusEXT;
    api->GetQueryiv = api->GetQueryivEXT;
    api->GetQueryObjectui64v = api->GetQueryObjectui64vEXT;
    api->QueryCounter = api->QueryCounterEXT;
}

bool ag_gl_is_software(const char *name) {
    static const char *const marks[] = {"llvmpipe", "softpipe", "SwiftShader",
                                        "Apple Software Renderer", "Microsoft Basic Render"};
    for (int i = 0; i < AG_COUNT(marks); i++)
        if (strstr(name, marks[i]))
            return true;
    return false;
}

static void describe_driver(AgGl *gl, bool gles) {
    const GladGLContext *api = &gl->api;
    AgDriverInfo *driver = &gl->driver;
    get_string(gl, GL_VENDOR, driver->vendor);
    get_string(gl, GL_RENDERER, driver->name);
    get_string(gl, GL_VERSION, driver->version);
    driver->gles = gles;
    driver->software = ag_gl_is_software(driver->name);
    driver->max_size =
        ag_min(ag_gl_integer(gl, GL_MAX_TEXTURE_SIZE), ag_gl_integer(gl, GL_MAX_RENDERBUFFER_SIZE));
    driver->max_samples = ag_max(ag_gl_integer(gl, GL_MAX_SAMPLES), 1);
    if (!gles) {
        int textures = ag_min(ag_gl_integer(gl, GL_MAX_COLOR_TEXTURE_SAMPLES),
                              ag_gl_integer(gl, GL_MAX_DEPTH_TEXTURE_SAMPLES));
        driver->max_samples = ag_max(ag_min(driver->max_samples, textures), 1);
        gl->max_id_samples = ag_gl_integer(gl, GL_MAX_INTEGER_SAMPLES);
    }
    driver->max_samplers = ag_min(ag_gl_integer(gl, GL_MAX_TEXTURE_IMAGE_UNITS), AG_MAX_SAMPLERS);
    driver->float_targets = !gles || api->EXT_color_buffer_float;
    driver->half_targets = driver->float_targets || api->EXT_color_buffer_half_float;
    driver->float_filtering = !gles || api->OES_texture_float_linear;
    driver->float_blending = !gles || api->EXT_float_blend;
    /* A driver may have the function, and a counter of no bits. */
    if (api->QueryCounter)
        api->GetQueryiv(GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &gl->timer_bits);
    driver->timer_queries = gl->timer_bits > 0;
    driver->max_layers = ag_gl_integer(gl, GL_MAX_ARRAY_TEXTURE_LAYERS);
    driver->max_3d_size = ag_gl_integer(gl, GL_MAX_3D_TEXTURE_SIZE);
    driver->max_anisotropy =
        api->EXT_texture_filter_anisotropic
            ? ag_min(ag_gl_integer(gl, GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT), AG_MAX_ANISOTROPY)
            : 1;
    gl->max_cube_size = ag_gl_integer(gl, GL_MAX_CUBE_MAP_TEXTURE_SIZE);
    gl->max_uniform_vectors = ag_gl_integer(gl, GL_MAX_FRAGMENT_UNIFORM_COMPONENTS) / 4;
    gl->max_varying_components = ag_gl_integer(gl, GL_MAX_FRAGMENT_INPUT_COMPONENTS);
    gl->blend_slots =
        api->Enablei ? ag_min(ag_gl_integer(gl, GL_MAX_DRAW_BUFFERS), AG_MAX_BLEND_SLOTS) : 1;
    gl->srgb_control = !gles || api->EXT_sRGB_write_control;
    gl->compatibility =
        !gles && ag_gl_integer(gl, GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT;
}

static AgStatus load_with_glad(AgGl *gl, AgGlLoader loader, AgError *error) {
    PFNGLGETSTRINGPROC get = (PFNGLGETSTRINGPROC)loader("glGetString");
    const char *version = get ? (const char *)get(GL_VERSION) : NULL;
    if (!version)
        return AG_FAIL(error, AG_ERROR_CONTEXT, "no GL context is current on this thread");

    bool gles = strncmp(version, "OpenGL ES", 9) == 0;
    glad_ran_out = false;
    int loaded =
        gles ? gladLoadGLES2Context(&gl->api, loader) : gladLoadGLContext(&gl->api, loader);
    if (glad_ran_out)
        return AG_OUT_OF_MEMORY(error);
    if (!loaded || !(gles ? gl->api.ES_VERSION_3_0 : gl->api.VERSION_3_3))
        return AG_FAIL(error, AG_ERROR_UNSUPPORTED,
                       "the context is \"%s\"; Afterglow needs OpenGL 3.3 or OpenGL ES 3.0",
                       version);
    gl->version = 10 * GLAD_VERSION_MAJOR(loaded) + GLAD_VERSION_MINOR(loaded);
    if (gles)
        adopt_gles_extensions(gl, loader);
    else if (gl->api.GetGraphicsResetStatusARB)
        gl->api.GetGraphicsResetStatus = gl->api.GetGraphicsResetStatusARB;
    gl->driver.gles = gles;
    return AG_OK;
}

AgStatus ag_gl_load(AgGl *gl, AgGlLoader loader, AgError *error) {
    AG_TRY(AG_WEBGL ? ag_load_webgl(&gl->api, error) : load_with_glad(gl, loader, error));
    describe_driver(gl, AG_WEBGL || gl->driver.gles);
    return AG_OK;
}
