/* The renderer turns plain data into GL objects, caches them by id, and draws. It keeps no pointer
 * into the caller's memory between calls. A renderer belongs to one thread at a time. */
#ifndef AFTERGLOW_RENDERER_H
#define AFTERGLOW_RENDERER_H

#include "camera.h"
#include "scene.h"
#include "target.h"

AG_API_BEGIN

typedef struct AgRenderer AgRenderer;

typedef void (*AgGlFunction)(void);
typedef AgGlFunction (*AgGlLoader)(const char *name);

typedef enum AgLogLevel { AG_LOG_INFO, AG_LOG_ERROR, AG_LOG_DRIVER_ERROR } AgLogLevel;
typedef void (*AgLogFn)(AgLogLevel level, const char *message, void *user);

/* All zeros is a headless renderer on the first GPU that works, or else on the CPU. It uses desktop
 * GL if that device has it, and otherwise OpenGL ES. */
typedef struct AgRendererOptions {
    AgGlLoader loader;  /* use the context that is current, instead of making one */
    bool exclusive;     /* with a loader: nobody relies on that context's state, so save none */
    bool gles;          /* headless: OpenGL ES */
    bool choose_device; /* headless: use `device` and no other */
    int device;         /* an index into ag_list_devices */
    bool debug;         /* log the driver's own error messages */
    AgLogFn log;
    void *log_user;
} AgRendererOptions;

/* `options` may be NULL. */
AgStatus ag_renderer_create(AgRenderer **renderer, const AgRendererOptions *options,
                            AgError *error);
/* Frees every GL object that it made. */
void ag_renderer_destroy(AgRenderer *renderer);
/* Lets go of a headless renderer's context, so that another thread may use the renderer next. */
void ag_renderer_leave_thread(AgRenderer *renderer);
/* The message of the last call that failed. */
const char *ag_renderer_error(const AgRenderer *renderer);
/* Its status. It goes back to AG_OK before each callback and each frame of a window. */
AgStatus ag_renderer_status(const AgRenderer *renderer);
/* Sets that message, printf-style, and returns `status`. It is how a callback says why it failed:
 *     return ag_fail(renderer, AG_ERROR_FILE, "cannot load level %d", level); */
AG_PRINTF(3, 4) AgStatus ag_fail(AgRenderer *renderer, AgStatus status, const char *format, ...);

/* Wherever a call takes a target, NULL means the window: a half-float target of the drawable's
 * size, which ag_present shows. While that size is zero, draws into it succeed and do nothing. */
AgRenderTarget *ag_window_target(AgRenderer *renderer);

AgStatus ag_render(AgRenderer *renderer, const AgScene *scene, const AgCamera *camera,
                   const AgRenderTarget *target);
/* The same for a view, whose tile has the target's size. NULL is the whole target at time 0. */
AgStatus ag_render_view(AgRenderer *renderer, const AgScene *scene, const AgCamera *camera,
                        const AgView *view, const AgRenderTarget *target);
/* Runs the material's fragment shader on every pixel, with `in vec2 uv` spanning the target. Depth
 * is neither tested nor written. `view` may be NULL. */
AgStatus ag_render_pass(AgRenderer *renderer, const AgMaterial *material, const AgView *view,
                        const AgRenderTarget *target);
/* Fills colour attachment 0 with `color`, the others and stencil with zeros, and depth with 1. */
AgStatus ag_clear(AgRenderer *renderer, AgColor color, const AgRenderTarget *target);
/* Fills one attachment with numbers as they are, neither premultiplied nor encoded, and leaves the
 * rest alone. `value` is a float or a vector, or for ids a uint. */
AgStatus ag_fill(AgRenderer *renderer, int slot, AgValue value, const AgRenderTarget *target);
/* Stretches a texture over the target, from its encoding into the target's. */
AgStatus ag_copy(AgRenderer *renderer, AgTexture source, const AgRenderTarget *target);
/* Waits until everything drawn so far is done. */
void ag_finish(AgRenderer *renderer);

/* Frees the GL objects of the target, texture or geometry with this id. It may be repeated, and
 * using the object again builds it anew. */
void ag_release(AgRenderer *renderer, AgId id);

typedef struct AgStats {
    int framebuffers, renderbuffers, textures, buffers, programs, other_objects; /* alive */
    uint64_t bytes;                                             /* that they hold */
    uint64_t objects_created, programs_compiled, passes, draws; /* since the renderer was made */
} AgStats;

AgStats ag_renderer_stats(const AgRenderer *renderer);

typedef struct AgDriverInfo {
    char vendor[128], name[128], version[128];
    bool gles;
    bool software; /* it rasterises on the CPU */
    int max_size, max_samples, max_samplers;
    bool half_targets, float_targets, float_filtering, float_blending, timer_queries;
    int max_layers, max_3d_size, max_anisotropy;
} AgDriverInfo;

const AgDriverInfo *ag_renderer_driver(const AgRenderer *renderer);

typedef struct AgDevice {
    char name[256];
} AgDevice;

/* Describes up to `capacity` headless devices, and returns how many it described. */
int ag_list_devices(AgDevice *devices, int capacity);

AG_API_END

#endif
