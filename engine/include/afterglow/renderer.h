/* The renderer draws scenes and passes. It creates GL objects for your targets, textures and
 * geometry when they are first used, and caches them by id.
 *
 * It keeps no pointer into your memory between calls. Use a renderer, and everything made with it,
 * from one thread at a time. */
#ifndef AFTERGLOW_RENDERER_H
#define AFTERGLOW_RENDERER_H

#include "camera.h"
#include "scene.h"
#include "target.h"

AG_API_BEGIN

typedef struct AgRenderer AgRenderer;

/* A loader finds a GL function by name, as glfwGetProcAddress does. */
typedef void (*AgGlFunction)(void);
typedef AgGlFunction (*AgGlLoader)(const char *name);

/* The log receives every error message, and notes such as the name of a saved file. */
typedef enum AgLogLevel { AG_LOG_INFO, AG_LOG_ERROR, AG_LOG_DRIVER_ERROR } AgLogLevel;
typedef void (*AgLogFn)(AgLogLevel level, const char *message, void *user);

/* With all zeros, the renderer creates a headless context on the first GPU that works, or else on
 * the CPU. It uses desktop GL if that device has it, and otherwise OpenGL ES. To draw in a context
 * of your own, set `loader`: see host.h. */
typedef struct AgRendererOptions {
    AgGlLoader loader;  /* if set, uses the current context instead of creating one */
    bool exclusive;     /* with a loader: skips saving and restoring the context's GL state */
    bool gles;          /* headless only: uses OpenGL ES */
    bool choose_device; /* headless only: uses `device` and no other */
    int device;         /* an index into ag_list_devices */
    bool debug;         /* also logs the driver's own error messages */
    AgLogFn log;        /* may be NULL */
    void *log_user;
} AgRendererOptions;

/* Creates a renderer. `options` may be NULL, for the defaults. */
AgStatus ag_renderer_create(AgRenderer **renderer, const AgRendererOptions *options,
                            AgError *error);
/* Frees the renderer and every GL object that it created. */
void ag_renderer_destroy(AgRenderer *renderer);
/* Releases a headless renderer's context from this thread, so that another thread can use it. */
void ag_renderer_leave_thread(AgRenderer *renderer);
/* Returns the message of the last call that failed. */
const char *ag_renderer_error(const AgRenderer *renderer);
/* Returns that call's status. It is reset to AG_OK before each callback and each frame of a
 * window. */
AgStatus ag_renderer_status(const AgRenderer *renderer);
/* Sets the renderer's error to a printf-style message, and returns `status`. Use it in a callback
 * to say why the callback failed:
 *     return ag_fail(renderer, AG_ERROR_FILE, "cannot load level %d", level); */
AG_PRINTF(3, 4) AgStatus ag_fail(AgRenderer *renderer, AgStatus status, const char *format, ...);

/* Returns the target that a NULL target stands for in every call. It is an offscreen half-float
 * target of the window's size, which ag_present shows. While its size is zero, draws into it
 * succeed and do nothing. */
AgRenderTarget *ag_window_target(AgRenderer *renderer);

/* Draws a scene into a target, as the camera sees it. To add effects, see chain.h. */
AgStatus ag_render(AgRenderer *renderer, const AgScene *scene, const AgCamera *camera,
                   const AgRenderTarget *target);
/* Like ag_render, for a view: its time, its jitter, and its tile, which must have the target's
 * size. A NULL view is the whole target at time 0. */
AgStatus ag_render_view(AgRenderer *renderer, const AgScene *scene, const AgCamera *camera,
                        const AgView *view, const AgRenderTarget *target);
/* Draws a fullscreen pass: the material's fragment shader runs on every pixel, with `in vec2 uv`
 * spanning the target. Depth is neither tested nor written. `view` may be NULL. */
AgStatus ag_render_pass(AgRenderer *renderer, const AgMaterial *material, const AgView *view,
                        const AgRenderTarget *target);
/* Clears colour attachment 0 to `color`, other attachments and stencil to 0, and depth to 1. */
AgStatus ag_clear(AgRenderer *renderer, AgColor color, const AgRenderTarget *target);
/* Fills attachment `slot` with raw numbers, without premultiplying or encoding them. `value` is a
 * float or a vector, or a uint for ids. The other attachments are not touched. */
AgStatus ag_fill(AgRenderer *renderer, int slot, AgValue value, const AgRenderTarget *target);
/* Stretches a texture over the target, and converts it from its encoding to the target's. */
AgStatus ag_copy(AgRenderer *renderer, AgTexture source, const AgRenderTarget *target);
/* Waits until the GPU has finished everything drawn so far. */
void ag_finish(AgRenderer *renderer);

/* Frees the GL objects of the target, texture or geometry with this id. Releasing twice is
 * harmless, and if you use the object again, its GL objects are created again. */
void ag_release(AgRenderer *renderer, AgId id);

/* What a renderer holds, and what it has done. Use it to find leaks and needless work. */
typedef struct AgStats {
    int framebuffers, renderbuffers, textures, buffers, programs, other_objects; /* alive */
    uint64_t bytes;                                             /* that they hold */
    uint64_t objects_created, programs_compiled, passes, draws; /* since the renderer was made */
} AgStats;

AgStats ag_renderer_stats(const AgRenderer *renderer);

/* The GL driver's name, limits and optional features. */
typedef struct AgDriverInfo {
    char vendor[128], name[128], version[128];
    bool gles;
    bool software; /* it rasterises on the CPU */
    int max_size, max_samples, max_samplers;
    bool half_targets, float_targets, float_filtering, float_blending, timer_queries;
    int max_layers, max_3d_size, max_anisotropy;
} AgDriverInfo;

const AgDriverInfo *ag_renderer_driver(const AgRenderer *renderer);

/* A GPU or software driver that a headless renderer can use. */
typedef struct AgDevice {
    char name[256];
} AgDevice;

/* Fills in up to `capacity` devices, and returns how many it filled in. */
int ag_list_devices(AgDevice *devices, int capacity);

AG_API_END

#endif
