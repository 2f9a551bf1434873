/* What the renderer offers the rest of the engine, beyond the public API. It exposes no GL. */
#ifndef AG_RENDERER_SERVICES_H
#define AG_RENDERER_SERVICES_H

#include "gl/source.h"
#include "scene/motion.h"
#include "scene/target.h"

#include <afterglow/chain.h>

/* Every public call that uses GL runs between these two. They nest. ag_leave returns `status`. */
void ag_enter(AgRenderer *renderer);
AgStatus ag_leave(AgRenderer *renderer, AgStatus status);

/* Put these around a call into the user's code, so that a host has its own GL state during it. Pass
 * ag_suspend's result to ag_resume. */
int ag_suspend(AgRenderer *renderer);
void ag_resume(AgRenderer *renderer, int depth);

/* Put these around a callback that returns a status. If it fails without setting a message, it gets
 * one that names it, so that an older failure's message is not shown. */
void ag_before_callback(AgRenderer *renderer);
AgStatus ag_callback_status(AgRenderer *renderer, AgStatus status, const char *name);
/* Calls the picture's `update` between those two, if it has one. */
AgStatus ag_update_picture(AgRenderer *renderer, const AgPicture *picture, const AgView *view);

/* During an export, passes may wait for the driver in order to stay within its limits. Returns the
 * previous setting. */
bool ag_set_exporting(AgRenderer *renderer, bool is_exporting);

AgError *ag_error_of(AgRenderer *renderer);
int ag_max_uniform_vectors(const AgRenderer *renderer);
int ag_max_varying_components(const AgRenderer *renderer);

/* The default chain state. The renderer only stores it and destroys it. */
typedef struct AgOwnState {
    AgChainState *state;
    void (*destroy)(AgRenderer *renderer, AgChainState *state);
} AgOwnState;

AgOwnState *ag_own_state(AgRenderer *renderer);

/* Resolves NULL to the window. Returns NULL while that or the viewport has no size, when nothing is
 * to be drawn. */
const AgRenderTarget *ag_destination(AgRenderer *renderer, const AgRenderTarget *target);
/* Checks a view against the target that it fills. A NULL view becomes the whole target. */
AgStatus ag_resolve_view(AgRenderer *renderer, const AgView *view, const AgRenderTarget *target,
                         AgView *resolved);

typedef struct AgTextureInfo {
    int width, height;
    AgFormat format; /* as it is stored; depth is R32F */
    bool filterable;
    bool blank; /* an attachment of a target that was never drawn into */
    /* How many samples a shader can read one by one, through AgTexture's `samples`. It is 1 on
     * GLES, and for data from a second draw. A target's depth has samples whenever its colour has.
     */
    int samples;
    int depth_bits; /* 16 or 24 for fixed-point depth, and otherwise 0 */
} AgTextureInfo;

/* Uploads nothing. */
AgStatus ag_describe_texture(AgRenderer *renderer, const AgTexture *texture, AgTextureInfo *info);

/* How many samples the driver gives when asked for this many: at least 1. Past the driver's limit
 * it is `wanted` itself, so that the target raises the error. */
AgStatus ag_sample_count(AgRenderer *renderer, int wanted, int *samples);

/* What a scene draws beside its colour, each into an RGBA16F attachment, with an alpha of 1. Only
 * materials that write depth write these. */
typedef struct AgSceneLayers {
    /* Attachments, or 0 for none. A normal is a unit vector in the camera's space, on the side that
     * faces the viewer. Velocity is a point's uv in the whole picture minus its uv on the previous
     * frame, without jitter. */
    int normal_slot, velocity_slot;
    const AgPoses *previous_poses; /* may be NULL; a mesh with no previous pose did not move */
    /* Of the whole picture and without jitter, as ag_camera_projection_matrix gives it. */
    float previous_view_projection[16];
} AgSceneLayers;

/* Like ag_render_view, and writes the layers in the same draw. */
AgStatus ag_render_layers(AgRenderer *renderer, const AgScene *scene, const AgCamera *camera,
                          const AgView *view, const AgSceneLayers *layers,
                          const AgRenderTarget *target);

typedef struct AgProgram AgProgram;

/* A program stays valid until the outermost ag_leave. */
AgProgram *ag_find_program(AgRenderer *renderer, uint64_t key);
/* Frees `fragment`, whether it succeeds or not. A NULL `vertex` is the one for passes. */
AgStatus ag_build_program(AgRenderer *renderer, uint64_t key, const char *label,
                          const AgShader *vertex, AgSource *fragment, AgProgram **program);

/* Adds a whole fragment shader for a pass that covers its area. If the driver cuts that shader's
 * loops short, an export fails. */
void ag_add_with_loop_check(AgRenderer *renderer, AgSource *source, const AgShader *shader);

typedef struct AgScope {
    const AgUniform *uniforms;
    int count;
} AgScope;

typedef struct AgPass {
    const char *label;
    AgProgram *program;
    const AgScope *scopes; /* by number; names without a prefix are in scope 0 */
    int scope_count;
    const AgView *view; /* for lengths */
    AgRect area;        /* from the bottom left of ag_target_area; empty means all of it */
    bool quad;          /* clear, then draw four corners that the vertex shader may move */
} AgPass;

AgStatus ag_draw_pass(AgRenderer *renderer, const AgPass *pass, const AgRenderTarget *target);

/* Whether the texture is a target's, stored just as this target would store it. */
bool ag_can_blit(AgRenderer *renderer, const AgTexture *source, const AgRenderTarget *target);
AgStatus ag_blit(AgRenderer *renderer, const AgTexture *source, const AgRenderTarget *target);

/* GPU time between two points, keyed by an id that ag_release takes. Starting returns false while
 * an earlier measurement is unread, and reading returns false until one has finished. */
bool ag_timer_start(AgRenderer *renderer, AgId id);
void ag_timer_stop(AgRenderer *renderer, AgId id);
bool ag_timer_read(AgRenderer *renderer, AgId id, double *milliseconds);

#endif
