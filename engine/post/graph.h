/* The graph of one frame, as planning leaves it. A layer is an image in the graph: a texture, the
 * drawn source, or the result of a step. Layers are listed in the order that they are computed,
 * each with the layers that it reads. Fusion (fuse.h) and drawing (run.h) keep their own lists of
 * facts about each layer. */
#ifndef AG_POST_GRAPH_H
#define AG_POST_GRAPH_H

#include "base/list.h"
#include "post/grid.h"

#include <afterglow/chain.h>

enum { AG_CONTENT_COUNT = AG_CONTENT_VELOCITY + 1 };

typedef enum AgOrigin {
    AG_FROM_STEP,
    AG_FROM_TEXTURE,
    AG_FROM_DRAWING, /* the picture's scene or callback */
    AG_FROM_ALIAS,   /* another layer, placed differently, or one of a drawing's attachments */
} AgOrigin;

typedef struct AgInput {
    const char *name;
    AgLayer layer;   /* the one that holds the texels */
    AgLayer seen_as; /* that layer, or the alias that the step asked for */
    AgReach reach;
    AgFilter filter;
    AgWrap wrap;
    bool mipmaps;
} AgInput;

typedef struct AgConstant {
    const char *name;
    int value;
    bool is_bool;
} AgConstant;

typedef struct AgRange {
    int first, count;
} AgRange;

typedef struct AgLayerSpec {
    AgOrigin origin;
    const char *effect; /* the name of the effect that added it; NULL for the chain's own */
    const AgView *view; /* the view that it was planned at */
    /* Its `format` and `encoding` apply to every origin. An alias's `input` is the original
     * layer. */
    AgStep step;
    AgGrid grid;
    AgRange inputs, uniforms, constants; /* `step.input`, if there is one, is the first input */
    AgTexture texture;
    AgContent content;   /* for an alias of the drawn source: which attachment */
    bool blank;          /* a texture that was never drawn into: one texel of zeros */
    bool verbatim;       /* its shader writes its encoding already, so nothing converts it */
    bool unbounded;      /* it holds sRGB values in floats, which may exceed white */
    bool mixed;          /* this point step applies the effect's `mix` itself, as engine_mix */
    bool is_data;        /* never filtered */
    bool converts_depth; /* its readers turn it into standard depth: see depth.c */
    int history;         /* 1 + the index of the history that keeps it, or 0 */
    AgLayer decoded;     /* a cached copy in linear light, once a step has needed one */

    /* Above 1, each texel has this many samples: see samples.c. They are in a multisample texture,
     * or else in a square of `block` by `block` texels of a plain one. */
    int samples, block;
    bool resolves; /* a step that averages its input's samples */
} AgLayerSpec;

/* The result of an effect that is another's texture. */
typedef struct AgEffectLayer {
    const AgEffect *effect;
    AgLayer layer;
} AgEffectLayer;

/* What effects have asked of the source so far. */
typedef struct AgSourceLayers {
    AgLayer color;                    /* as it is drawn or given, before any resampling */
    AgLayer layers[AG_CONTENT_COUNT]; /* as placed in the current view */
    AgLayer pixel_depth;
    bool wanted[AG_CONTENT_COUNT]; /* the attachments that a drawn source must fill */
    bool has_depth;                /* some effect reads it */
    float depth_steps[2];          /* the gap between stored depth values: absolute, and relative */
    float jitter[2];
} AgSourceLayers;

struct AgPlan {
    AgRenderer *renderer;
    AgChainState *state;
    const AgPicture *picture;
    AgStatus status;
    bool dry;         /* it is planned only to answer a question, and will not be drawn */
    int still_factor; /* see AgDestination */

    /* A chain changes size at most once, from the source's view to the full one. */
    AgView full_view, source_view;
    const AgView *view;     /* whichever of the two is being planned at */
    float zoom;             /* the size of `view` over that of `full_view` */
    const AgEffect *effect; /* the effect that is being planned */
    int nesting;            /* above 0, that effect is a texture of another */
    AgLayer latest;
    AgSourceLayers source;
    AgCamera camera;

    AG_LIST(AgLayerSpec) layers; /* item 0 stands for none */
    AG_LIST(AgInput) inputs;
    AG_LIST(AgUniform) uniforms;
    AG_LIST(AgConstant) constants;
    AG_LIST(float) floats;
    AG_LIST(unsigned char) workspace; /* for shrink.c */
    AG_LIST(AgEffectLayer) effect_layers;
};

static inline AgLayerSpec *ag_layer(const AgPlan *plan, AgLayer layer) {
    return &plan->layers.items[layer];
}

static inline AgInput *ag_input(const AgPlan *plan, AgLayer layer, int index) {
    return &plan->inputs.items[ag_layer(plan, layer)->inputs.first + index];
}

/* The layer that a step takes as its `color` or `source`, or 0. */
static inline AgLayer ag_main_input(const AgPlan *plan, AgLayer layer) {
    const AgLayerSpec *spec = ag_layer(plan, layer);
    return spec->origin == AG_FROM_STEP && spec->step.input ? ag_input(plan, layer, 0)->layer : 0;
}

/* Empties the graph, keeping its memory. */
void ag_plan_begin(AgPlan *plan, const AgPicture *picture, const AgView *view);
/* Ends planning, and points array uniforms at their storage. Nothing may be added afterwards. */
AgStatus ag_plan_end(AgPlan *plan);
void ag_plan_free(AgPlan *plan);

/* Fails the plan if `status`, whose message is in the renderer, is a failure. Returns whether the
 * plan is still good. */
bool ag_plan_try(AgPlan *plan, AgStatus status);
/* Fails the plan as out of memory unless `got` is true. Returns `got`. */
bool ag_plan_got_memory(AgPlan *plan, bool got);
/* Fails the plan unless this is one of its layers. Returns whether the plan is still good. */
bool ag_plan_has(AgPlan *plan, AgLayer layer);

/* Whether this box fits in one texture, when each of its texels takes `block` by `block`. */
bool ag_plan_fits(const AgPlan *plan, AgBox box, int block);

/* A length in pixels of the current view. */
float ag_plan_pixels(const AgPlan *plan, AgLength length);

AgLayer ag_plan_add(AgPlan *plan, AgLayerSpec layer);
/* The same texels on another grid, which places them differently in the picture. */
AgLayer ag_plan_alias(AgPlan *plan, AgLayer layer, AgGrid grid);
/* The grid that a step asks for, at the current view. */
AgGrid ag_plan_grid(AgPlan *plan, const AgStep *step);
AgLayer ag_plan_step_on(AgPlan *plan, AgStep step, AgGrid grid);
/* A point step that changes nothing but the storage. */
AgStep ag_copy_step(const char *label, AgLayer input);
/* A texture's stored numbers, unconverted and never filtered. */
AgLayer ag_plan_data(AgPlan *plan, AgTexture texture);

#endif
