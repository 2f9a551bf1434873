/* Chains of effects, and pictures: a source with a chain over it, ready for any window or export.
 */
#ifndef AFTERGLOW_CHAIN_H
#define AFTERGLOW_CHAIN_H

#include "effect.h"
#include "renderer.h"

AG_API_BEGIN

enum { AG_MAX_EFFECTS = 256 };

/* Effects run in this order, in as few passes as give the same picture. */
typedef struct AgChain {
    const AgEffect *effects; /* borrowed */
    int count;
    bool fuse;         /* false gives every step its own pass, for comparison */
    bool precise;      /* 32-bit scratch targets, as 32-bit destinations always get */
    bool timed;        /* measure each pass: see ag_chain_passes */
    bool check_finite; /* fail at the first pass that makes a NaN or an infinity; slow */
    /* For debugging, these replace the result: see ag_picture_show_next. */
    AgContent show_layer; /* a layer of the source, made visible */
    int show_pass;        /* what a pass drew, counted from 1, stretched over the picture */
} AgChain;

AgChain ag_chain(const AgEffect *effects, int count);

/* Draws the view's tile into `target`, which has that size, linear colour and depth, and holds
 * nothing of use. It may be called many times for one frame, so it must not advance anything. The
 * view may have another size than the caller's, and a jitter: pass it on to whatever is drawn. */
typedef AgStatus (*AgDrawFn)(AgRenderer *renderer, const AgView *view, const AgRenderTarget *target,
                             void *user);
/* Brings the caller's data to the view's time, once before each frame is drawn. */
typedef AgStatus (*AgUpdateFn)(AgRenderer *renderer, const AgView *view, void *user);

/* How finely depth was stored at its coarsest. Effects take smaller differences for rounding. */
typedef enum AgDepthPrecision {
    AG_PRECISION_OF_TEXTURE,
    AG_PRECISION_8_BITS,
    AG_PRECISION_16_BITS,
    AG_PRECISION_24_BITS,
    AG_PRECISION_HALF_FLOAT,
} AgDepthPrecision;

/* The source is the first of `draw`, `scene` and `image` that is set; with none, it is transparent.
 */
typedef struct AgPicture {
    AgDrawFn draw;
    const AgScene *scene;
    AgTexture image;
    AgTexture depth;        /* of `image`: raw with a camera, distances without */
    AgFit fit;              /* of `image`, in a view of another shape */
    const AgCamera *camera; /* of the scene, and for effects that read depth */
    int samples;            /* for `draw` and `scene` */
    bool hdr_resolve;       /* of those samples: see AgRenderTarget */
    bool opaque;            /* read the source's alpha as 1: a host's often means nothing */
    AgChain chain;
    AgUpdateFn update; /* called by windows and exports that step through time; may be NULL */
    void *user;

    /* More layers of `image`: see AgContent. Like `depth`, each covers the image at any size of its
     * own. Normals and velocity that are not given are derived from depth and the camera. */
    AgTexture normals, ids, velocity;
    /* If set, `depth` holds distances even with a camera: these are what 0 and 1 stand for. */
    float depth_range[2];
    AgDepthPrecision depth_precision;
    /* `draw` writes these layers too, to RGBA16F attachments that follow colour in this order.
     * Velocity with an alpha of 0 is derived. An attachment for ids follows if they are needed. */
    bool draws_normals, draws_velocity;
    bool stencil; /* the target that `draw` or `scene` is drawn into has one */
    /* Unless it is empty, only these pixels of `image` are the source. Its other layers are cut to
     * their nearest texels, and the camera is narrowed to match. All must be in memory. */
    AgRect crop;
} AgPicture;

AgPicture ag_image_picture(AgTexture image);
AgPicture ag_scene_picture(const AgScene *scene, const AgCamera *camera);
AgPicture ag_drawn_picture(AgDrawFn draw, void *user);

/* Draws the view's tile into a target of that size. A NULL view is the whole target at frame 0.
 * Only colour attachment 0 is of use afterwards. With a `viewport` on the target, the picture fills
 * that rectangle. For split screen, give each view a state of its own. */
AgStatus ag_render_picture(AgRenderer *renderer, const AgPicture *picture, const AgView *view,
                           const AgRenderTarget *target);
/* The same, for a chain over one texture. */
AgStatus ag_render_chain(AgRenderer *renderer, const AgChain *chain, AgTexture source,
                         const AgView *view, const AgRenderTarget *target);
/* Whether any of its effects keeps history, so that a frame depends on those before it. */
AgStatus ag_picture_keeps_history(AgRenderer *renderer, const AgPicture *picture,
                                  const AgView *view, bool *keeps);
/* Converts the window target to sRGB, into the context's default framebuffer. Swap after it. */
AgStatus ag_present(AgRenderer *renderer);

/* A state holds one view's history, keyed by each effect's id so that it survives reordering and
 * toggling, and that view's scratch targets. Destroy it before its renderer. Where these calls take
 * a state, NULL is the renderer's own. */
AgStatus ag_chain_state_create(AgRenderer *renderer, AgChainState **state);
AgStatus ag_chain_state_clone(AgRenderer *renderer, const AgChainState *state,
                              AgChainState **clone);
/* Forgets all history. */
void ag_chain_state_reset(AgRenderer *renderer, AgChainState *state);
void ag_chain_state_destroy(AgRenderer *renderer, AgChainState *state);

typedef struct AgPassInfo {
    char label[160]; /* the steps that share it, such as "blur up + vignette + output" */
    int width, height;
    AgFormat format;
    double milliseconds; /* on the GPU, from a recent timed run; negative until one has finished */
} AgPassInfo;

/* Describes up to `capacity` passes of the state's last run, and returns how many it had. It never
 * waits: for the times of that very run, call ag_finish first. */
int ag_chain_passes(AgRenderer *renderer, AgChainState *state, AgPassInfo *passes, int capacity);

/* Steps the chain's `show_pass` and `show_layer` through each pass, each layer that the source has,
 * and back to the result, where both are 0. `shown` gets the name and size. It draws nothing. */
AgStatus ag_picture_show_next(AgRenderer *renderer, AgPicture *picture, const AgView *view,
                              AgPassInfo *shown);

AG_API_END

#endif
