/* Headless contexts on macOS, which need no window. The system chooses the GPU, and has no OpenGL
 * ES. Its framework is loaded at run time, so that building needs none of Apple's headers. */
#include "gl/context.h"

#include "base/numbers.h"
#include "system/library.h"

#include <pthread.h>
#include <stddef.h>

enum { ALLOW_OFFLINE_RENDERERS = 96, PROFILE = 99, NEWEST_CORE_PROFILE = 0x3200 };

static const char framework[] = "/System/Library/Frameworks/OpenGL.framework/OpenGL";

/* Those that return an int give 0 for success. */
static struct {
    int (*ChoosePixelFormat)(const int *attributes, void **format, int *count);
    int (*DestroyPixelFormat)(void *format);
    int (*CreateContext)(void *format, void *shared, void **context);
    int (*DestroyContext)(void *context);
    int (*SetCurrentContext)(void *context);
    void *(*GetCurrentContext)(void);
} cgl;
static bool loaded;

#define SYMBOL(name) \
    { "CGL" #name, &cgl.name }

static void load(void) {
    static const AgSymbol symbols[] = {SYMBOL(ChoosePixelFormat), SYMBOL(DestroyPixelFormat),
                                       SYMBOL(CreateContext),     SYMBOL(DestroyContext),
                                       SYMBOL(SetCurrentContext), SYMBOL(GetCurrentContext)};
    loaded = ag_load_library(framework, symbols, AG_COUNT(symbols), NULL) == AG_OK;
}

AgGlFunction ag_headless_loader(const char *name) {
    AgGlFunction function = NULL;
    ag_load_library(framework, &(AgSymbol){name, &function}, 1, NULL);
    return function;
}

int ag_context_device_count(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return loaded;
}

/* A GPU with no screen on it counts as offline. */
AgGlContext ag_context_create(int device, bool only_gles) {
    (void)device;
    static const int wanted[] = {PROFILE, NEWEST_CORE_PROFILE, ALLOW_OFFLINE_RENDERERS, 0};
    AgGlContext made = {0};
    void *format = NULL;
    if (!only_gles && cgl.ChoosePixelFormat(wanted, &format, &(int){0}) == 0 && format) {
        if (cgl.CreateContext(format, NULL, &made.handle) != 0)
            made.handle = NULL;
        cgl.DestroyPixelFormat(format);
    }
    return made;
}

void ag_context_destroy(AgGlContext context) {
    cgl.DestroyContext(context.handle);
}

AgGlContext ag_context_current(void) {
    return (AgGlContext){.handle = cgl.GetCurrentContext()};
}

bool ag_context_bind(AgGlContext context) {
    return cgl.SetCurrentContext(context.handle) == 0;
}

const char *ag_context_advice(void) {
    return "; macOS has one device, with no OpenGL ES";
}
