/* For effects of several steps. Each frame, an effect's `plan` function describes its steps; the
 * chain then fuses them into passes, finds them scratch targets, and works out what each tile
 * needs. Calls here never fail on the spot: the first error ends the run. Positions and pixels in
 * shaders are those of the whole picture, from its bottom left. */
#ifndef AFTERGLOW_PLAN_H
#define AFTERGLOW_PLAN_H

#include "camera.h"
#include "effect.h"
#include "scene.h"

AG_API_BEGIN

/* How far from its own position a step reads a layer, in that layer's texels, besides the texels
 * that it covers and their neighbours for filtering. */
typedef struct AgReach {
    float x, y;
} AgReach;

#define AG_ANYWHERE 1e9f
/* The reach of a warp or a gather that reads only what it covers, as a reduction does. */
#define AG_NEARBY 1e-3f

typedef struct AgStep {
    const char *label; /* follows the effect's name in timings; may be NULL */
    AgKind kind;       /* not AG_KIND_HISTORY: see ag_plan_history */
    const AgShader *shader;
    AgLayer input; /* `color` to a point step, `source` to a warp or a gather; a program has none */
    AgReach reach; /* of a warp or a gather; zero means anywhere */

    /* The result is the picture reduced by these whole factors, where 0 is 1. A reduced layer keeps
     * a border of one texel, so that clamping to its edge is clamping to the picture's. */
    int scale_x, scale_y;
    int width, height; /* or it has a size of its own, stretched over the picture */
    AgFormat format;   /* AG_FORMAT_NONE lets the chain choose, and fuse */
    /* How the result is stored. A program writes this itself; for other steps it is converted. */
    AgEncoding encoding;

    /* A program may bring a vertex shader, with `in vec2 position` at the corners of clip space.
     * Its target is then cleared first. */
    const AgShader *vertex;
    bool whole; /* it cannot be drawn in tiles */

    AgLayer like;       /* if set, the result has that layer's texels, whatever the sizes above */
    bool discontinuous; /* see AgEffectType */
    /* A program with square sides of its own may draw a cube map: it runs once for each face, with
     * `uniform int ag_face`. Only programs can read the result, through a samplerCube. */
    bool cube;
} AgStep;

AgLayer ag_plan_step(AgPlan *plan, AgStep step);

/* These add to the latest step. Names are borrowed until the run ends; arrays are copied. */

/* A uniform, declared for the shader unless that is a program. */
void ag_plan_set(AgPlan *plan, const char *name, AgValue value);
/* Declares a compile-time `const bool` in the step's shader, which must not be a program. Each
 * combination of values is compiled once. */
void ag_plan_define(AgPlan *plan, const char *name, bool value);
/* The same for a `const int`. Use it for choices, not for numbers that users tune. */
void ag_plan_define_int(AgPlan *plan, const char *name, int value);
/* The mat4 uniforms view_matrix, projection_matrix, previous_view_matrix and
 * previous_projection_matrix: see ag_plan_matrices. */
void ag_plan_set_matrices(AgPlan *plan);
/* All of the effect's parameters, with its textures as inputs that may be read anywhere. */
void ag_plan_set_params(AgPlan *plan, const AgEffect *effect);
/* Another input. The shader gets vec4 NAME(vec2 uv), vec4 NAME_at(ivec2 texel) and vec2 NAME_size,
 * clamped at the edges and in linear light. A program gets the stored values in a sampler2D NAME.
 */
void ag_plan_read(AgPlan *plan, const char *name, AgLayer layer, AgReach reach);
/* How the input that was added last is sampled. Any but linear and clamped needs AG_ANYWHERE. */
void ag_plan_sampling(AgPlan *plan, AgFilter filter, AgWrap wrap, bool mipmaps);
/* Keeps the result for the next frame, as this slot of the effect's history. */
void ag_plan_keep(AgPlan *plan, int slot);

/* These give layers. Those that add steps come before the step that reads them. */

/* What the effect kept in `slot` on the frame before, at first zeros. `step` gives its size, format
 * (by default RGBA32F), encoding and `cube`, and should be the step that is kept. */
AgLayer ag_plan_history(AgPlan *plan, int slot, AgStep step);
AgLayer ag_plan_texture(AgPlan *plan, AgTexture texture);
/* A layer of the source other than its colour, on its own texels, which may differ in size from the
 * picture's pixels. It is never filtered. Depth is raw, for ag_distance and ag_view_position. It is
 * an error if the source cannot give the layer, and it cannot be derived. */
AgLayer ag_plan_source(AgPlan *plan, AgContent content);
/* A half-size layer for following surfaces from frame to frame. Each texel describes the nearest
 * surface within a pixel of it, so that an edge moves with its object: `xy` is its velocity, `z`
 * its distance, and `w` its speed in pixels apart from the camera's motion. Without depth, it is
 * the fastest surface. Each call adds a step. */
AgLayer ag_plan_nearest_velocity(AgPlan *plan);
/* The source's raw depth for each pixel. Smaller depth is interpolated within surfaces, but not
 * across their edges. Work out slopes and normals on ag_plan_source's texels instead. */
AgLayer ag_plan_depth(AgPlan *plan);
/* The layer stored in an encoding: itself, if it is already. */
AgLayer ag_plan_encode(AgPlan *plan, AgLayer layer, AgEncoding encoding);
/* A texture resampled to the picture's size, with its shape kept. */
AgLayer ag_plan_image(AgPlan *plan, AgTexture texture, AgFit fit);
/* A Gaussian blur of a full-size layer; sigma is in pixels. */
AgLayer ag_plan_blur(AgPlan *plan, AgLayer layer, float sigma);
/* The same for repeating on every frame: in 32 bits, and with its variance exact however small. */
AgLayer ag_plan_diffuse(AgPlan *plan, AgLayer layer, float sigma);

/* One RGBA32F texel, which is read at any position: the layer's own texel at (u, v). */
AgLayer ag_plan_pick(AgPlan *plan, AgLayer layer, float u, float v);

typedef enum AgReduction { AG_REDUCE_MEAN, AG_REDUCE_MIN, AG_REDUCE_MAX } AgReduction;
/* The same for the mean, least or greatest of each channel over the picture. NaN counts as 0. */
AgLayer ag_plan_reduce(AgPlan *plan, AgLayer layer, AgReduction reduction);

/* A lookup texture that an effect computes on the CPU. */
typedef struct AgLookup {
    int width, height;
    AgFormat format;
    void (*fill)(const AgImage *image, const void *arguments); /* writes every pixel */
    const void *arguments; /* `arguments_size` bytes with no padding; may be NULL */
    size_t arguments_size;
} AgLookup;

/* The view's state keeps the texture, and fills it again only when the description or the
 * arguments' bytes change. Read it with AG_ANYWHERE. */
AgLayer ag_plan_lookup(AgPlan *plan, AgLookup lookup);

/* These give facts about the run. */

/* Of the whole picture, without jitter. They run by column. */
typedef struct AgMatrices {
    float view[16], projection[16];
    float previous_view[16], previous_projection[16]; /* the same, on a first frame */
} AgMatrices;

/* The camera on this frame and on the last one that was drawn with the view's state. */
AgMatrices ag_plan_matrices(AgPlan *plan);
/* Asks a scene or a callback to draw each frame shifted by a different fraction of a pixel, and
 * gives this frame's shift. For an image, that is the view's `jitter`: see ag_view_jitter. */
void ag_plan_jitter(AgPlan *plan, float pixels[2]);
/* Whether that history was kept on the last frame that was drawn, and has the size of `step`. */
bool ag_plan_has_history(AgPlan *plan, int slot, AgStep step);
/* Whether an effect that `accumulates` must finish in this one frame. Its input then has a whole
 * number of texels each way for a pixel, and needs no jitter. */
bool ag_plan_is_still(const AgPlan *plan);
/* False if the velocity is known to be zero everywhere, as on a first frame. */
bool ag_plan_may_move(AgPlan *plan);
/* Whether ag_plan_source can give this layer. */
bool ag_plan_has_source(const AgPlan *plan, AgContent content);
/* Seconds since that history was kept: the view's delta, or more if the effect has been off. */
double ag_plan_history_age(AgPlan *plan, int slot);
/* The view that this effect runs at. Its size may differ from the caller's. */
const AgView *ag_plan_view(const AgPlan *plan);
/* NULL unless the source is a scene. */
const AgScene *ag_plan_scene(const AgPlan *plan);
/* The source's camera. Without one, depth holds distances, seen through a lens of 45 degrees. */
const AgCamera *ag_plan_camera(const AgPlan *plan);
/* A length parameter, in pixels of this view. */
float ag_plan_length(const AgPlan *plan, const AgEffect *effect, const char *key);
void ag_plan_layer_size(const AgPlan *plan, AgLayer layer, int *width, int *height);
/* Ends the run with this message, after the effect's name. Returns no layer. */
AgLayer ag_plan_fail(AgPlan *plan, AgStatus status, const char *message);

AG_API_END

#endif
