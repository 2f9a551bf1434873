/* Post-processing. A chain is a list of effects. A picture is a source with a chain over it, where
 * the source is a scene, an image or your own drawing. Windows and exports all draw pictures.
 *     AgPicture picture = ag_scene_picture(&scene, &camera);
 *     picture.chain = ag_chain(effects, 2);
 *     ag_render_picture(renderer, &picture, &view, &target);
 * docs/chains.md has more. */
#ifndef AFTERGLOW_CHAIN_H
#define AFTERGLOW_CHAIN_H

#include "effect.h"
#include "renderer.h"

AG_API_BEGIN

enum { AG_MAX_EFFECTS = 256 };

/* The effects run in the order given. Neighbours are fused into one pass wherever that gives the
 * same result. */
typedef struct AgChain {
    const AgEffect *effects; /* borrowed */
    int count;
    bool fuse;         /* false gives every step its own pass, for comparison */
    bool precise;      /* uses 32-bit scratch targets; a 32-bit destination always does */
    bool timed;        /* measures each pass: see ag_chain_passes */
    bool check_finite; /* fails at the first pass that makes a NaN or an infinity; slow */
    /* For debugging, these show something else in place of the result: see ag_picture_show_next.
     * `show_layer` shows a layer of the source, such as its depth. `show_pass` shows what one pass
     * drew, counted from 1, stretched over the picture. */
    AgContent show_layer;
    int show_pass; /* what a pass drew, counted from 1, stretched over the picture */
} AgChain;

/* Makes a chain with fusion on. It borrows the array. */
AgChain ag_chain(const AgEffect *effects, int count);

/* Draws a picture's source. Fill `target`, which has the size of the view's tile, float colour and
 * a depth buffer, and has not been cleared. Write linear light, or set `draw_encoding`.
 *
 * It may be called many times for one frame, so animate in `update`, not here. Draw with the view
 * that it is given, whose size, tile and jitter may differ from your own view's. */
typedef AgStatus (*AgDrawFn)(AgRenderer *renderer, const AgView *view, const AgRenderTarget *target,
                             void *user);
/* Animates your data to the view's time. It is called once before each frame is drawn. */
typedef AgStatus (*AgUpdateFn)(AgRenderer *renderer, const AgView *view, void *user);

/* The lowest precision that a depth image has ever been stored at. Effects treat smaller
 * differences in depth as rounding. The default is the precision of the texture's own format. */
typedef enum AgDepthPrecision {
    AG_PRECISION_OF_TEXTURE,
    AG_PRECISION_8_BITS,
    AG_PRECISION_16_BITS,
    AG_PRECISION_24_BITS,
    AG_PRECISION_HALF_FLOAT,
} AgDepthPrecision;

/* A source and the chain that is applied to it. The source is the first of `draw`, `scene` and
 * `image` that is set. With none, it is transparent. */
typedef struct AgPicture {
    AgDrawFn draw;
    const AgScene *scene;
    AgTexture image;
    /* The depth of `image`: raw depth-buffer values if `camera` is set, or else distances. */
    AgTexture depth;
    AgFit fit;              /* how `image` is scaled into a view of another shape */
    const AgCamera *camera; /* draws the scene, and tells effects how to read depth */
    int samples;            /* multisampling, for `draw` and `scene` */
    bool hdr_resolve;       /* see AgRenderTarget */
    bool opaque;            /* treats the source's alpha as 1, whatever it holds */
    AgChain chain;
    AgUpdateFn update; /* called for each frame by windows and sequences; may be NULL */
    void *user;        /* passed to `draw` and `update` */

    /* More layers of `image`: see AgContent. Like `depth`, each is stretched over the image, and
     * may have any size. Normals and velocity that are not given are derived from depth and the
     * camera. */
    AgTexture normals, ids, velocity;
    /* If set, `depth` holds distances even with a camera. Its values 0 and 1 stand for these
     * two. */
    float depth_range[2];
    AgDepthPrecision depth_precision;
    /* Set these if `draw` also writes normals or velocity. Its target then has an RGBA16F
     * attachment for each, after colour and in this order, and one for ids if an effect needs them.
     * Where the velocity's alpha is 0, it is derived from the camera's motion. */
    bool draws_normals, draws_velocity;
    bool stencil; /* gives the target of `draw` or `scene` a stencil buffer */
    /* If not empty, the source is just this part of `image`. Its other layers are cropped to the
     * nearest texel, and the camera is narrowed to match. They must all be images in memory. */
    AgRect crop;
    /* What `draw` writes. Set AG_ENCODING_DISPLAY if your shaders write sRGB values, as raylib's
     * do, and not linear light. */
    AgEncoding draw_encoding;
} AgPicture;

/* These make a picture with an empty chain. They borrow what they are pointed to. */
AgPicture ag_image_picture(AgTexture image);
AgPicture ag_scene_picture(const AgScene *scene, const AgCamera *camera);
AgPicture ag_drawn_picture(AgDrawFn draw, void *user);

/* Draws the picture's source, runs its chain, and puts the result in the target's colour attachment
 * 0. Its other attachments are undefined afterwards. It does not call `update`.
 *
 * The target, or its `viewport` if it has one, must have the size of the view's tile. A NULL view
 * is the whole target at frame 0. For split screen, give each view its own state. */
AgStatus ag_render_picture(AgRenderer *renderer, const AgPicture *picture, const AgView *view,
                           const AgRenderTarget *target);
/* Like ag_render_picture, for a chain over one texture. */
AgStatus ag_render_chain(AgRenderer *renderer, const AgChain *chain, AgTexture source,
                         const AgView *view, const AgRenderTarget *target);
/* Sets `*keeps` to whether any effect keeps history, so that a frame depends on earlier ones. */
AgStatus ag_picture_keeps_history(AgRenderer *renderer, const AgPicture *picture,
                                  const AgView *view, bool *keeps);
/* Converts the window target to sRGB, and draws it into the context's default framebuffer. Swap
 * buffers after it. The windows of window.h do this for you. */
AgStatus ag_present(AgRenderer *renderer);

/* A state holds one view's history and scratch targets. The renderer has one, which is used
 * wherever a state is NULL. Create another for each further view, and set it as the view's `state`.
 * History is stored by effect id, so it survives reordering and switching effects off. Destroy a
 * state before its renderer. */
AgStatus ag_chain_state_create(AgRenderer *renderer, AgChainState **state);
/* Creates a state with a copy of another's history. */
AgStatus ag_chain_state_clone(AgRenderer *renderer, const AgChainState *state,
                              AgChainState **clone);
/* Forgets all history. Call it at a camera cut, for example. */
void ag_chain_state_reset(AgRenderer *renderer, AgChainState *state);
void ag_chain_state_destroy(AgRenderer *renderer, AgChainState *state);

/* Describes one pass of a chain. */
typedef struct AgPassInfo {
    char label[160]; /* the steps that share it, such as "blur up + vignette + output" */
    int width, height;
    AgFormat format;
    double milliseconds; /* on the GPU, from a recent timed run; negative until one has finished */
} AgPassInfo;

/* Fills in up to `capacity` passes of the state's last run, and returns how many that run had. It
 * never waits for the GPU, so times lag behind. For that very run's times, call ag_finish first. */
int ag_chain_passes(AgRenderer *renderer, AgChainState *state, AgPassInfo *passes, int capacity);

/* For a debugging key. Each call moves the chain's `show_pass` and `show_layer` on: through every
 * pass, then every layer of the source, then back to the result, where both are 0. `shown` receives
 * the name and size of what will be shown. It draws nothing. */
AgStatus ag_picture_show_next(AgRenderer *renderer, AgPicture *picture, const AgView *view,
                              AgPassInfo *shown);

AG_API_END

#endif
