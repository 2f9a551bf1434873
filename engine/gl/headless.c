#include "gl/headless.h"

#include "base/fail.h"
#include "gl/gl.h"
#include "system/thread.h"

#include <stdio.h>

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

static bool open_device(AgHeadless *headless, int device, bool only_gles) {
    *headless = (AgHeadless){0};
    take_turn(headless);
    headless->context = ag_context_create(device, only_gles);
    if (!ag_headless_make_current(headless) || !headless->context.handle)
        ag_headless_destroy(headless);
    return headless->context.handle != NULL;
}

static const char *current_name(void) {
    return (const char *)((PFNGLGETSTRINGPROC)ag_headless_loader("glGetString"))(GL_RENDERER);
}

int ag_list_devices(AgDevice *devices, int capacity) {
    int count = ag_context_device_count();
    count = count < capacity ? count : capacity;
    for (int i = 0; i < count; i++) {
        /* Most devices have no name; their contexts do. */
        AgHeadless headless;
        snprintf(devices[i].name, sizeof devices[i].name, "%s",
                 open_device(&headless, i, false) ? current_name() : "(gives no GL context)");
        ag_headless_destroy(&headless);
    }
    return count;
}

static void append_devices(AgError *error) {
    AgDevice devices[AG_MAX_DEVICES];
    int count = ag_list_devices(devices, AG_MAX_DEVICES);
    ag_append_error(error, "; the devices are:");
    for (int i = 0; i < count; i++)
        ag_append_error(error, "\n  %d: %s", i, devices[i].name);
}

static bool open_first_gpu(AgHeadless *headless, int count, bool only_gles) {
    for (int i = 0; i < count; i++) {
        if (open_device(headless, i, only_gles) && !ag_gl_is_software(current_name()))
            return true;
        ag_headless_destroy(headless);
    }
    return false;
}

AgStatus ag_headless_create(AgHeadless *headless, const AgRendererOptions *options,
                            AgError *error) {
    int count = ag_context_device_count();
    if (count > 1 && !options->choose_device && open_first_gpu(headless, count, options->gles))
        return AG_OK;
    for (int i = 0; i < count; i++)
        if ((!options->choose_device || i == options->device) &&
            open_device(headless, i, options->gles))
            return AG_OK;

    const char *api = options->gles ? "OpenGL ES 3.0" : "OpenGL 3.3 or OpenGL ES 3.0";
    bool absent = options->choose_device && (options->device < 0 || options->device >= count);
    if (!options->choose_device)
        ag_set_error(error, AG_ERROR_CONTEXT, "no device gives an %s context", api);
    else if (absent)
        ag_set_error(error, AG_ERROR_CONTEXT, "there is no device %d", options->device);
    else
        ag_set_error(error, AG_ERROR_CONTEXT, "device %d gives no %s context", options->device,
                     api);
    const char *advice = absent && count ? NULL : ag_context_advice();
    if (advice)
        ag_append_error(error, "%s", advice);
    else
        append_devices(error);
    return AG_ERROR_CONTEXT;
}

bool ag_headless_make_current(AgHeadless *headless) {
    if (!headless->context.handle)
        return true;
    take_turn(headless);
    AgGlContext current = ag_context_current();
    if (current.handle == headless->context.handle)
        return true;
    headless->displaced = current;
    return ag_context_bind(headless->context);
}

static void restore_displaced(AgHeadless *headless) {
    if (headless->displaced.handle)
        ag_context_bind(headless->displaced);
    headless->displaced.handle = NULL;
}

void ag_headless_yield(AgHeadless *headless) {
    restore_displaced(headless);
    end_turn(headless);
}

static void let_go(AgHeadless *headless, bool destroy) {
    if (headless->context.handle) {
        take_turn(headless);
        restore_displaced(headless);
        if (ag_context_current().handle == headless->context.handle)
            ag_context_bind((AgGlContext){headless->context.display});
        if (destroy)
            ag_context_destroy(headless->context);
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
