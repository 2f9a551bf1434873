/* Writing an effect that needs several steps, such as a blur followed by a blend.
 * docs/plans.md has a worked example.
 *
 * On each frame, the chain calls the effect's `plan` function. That draws nothing: it describes
 * steps, each of which reads layers and produces a new one. The chain then fuses the steps into
 * passes, gives them scratch targets, and works out what each tile needs.
 *
 * These calls return no status. The first error is kept, and reported by the call that draws the
 * picture. A plan and its layers are valid only during that frame. In a step's shader, positions
 * and pixels are those of the whole picture, from its bottom left, even in a tile. */
#ifndef AFTERGLOW_PLAN_H
#define AFTERGLOW_PLAN_H

#include "camera.h"
#include "effect.h"
#include "scene.h"

AG_API_BEGIN

/* How far from its own position a step reads a layer, in that layer's texels. The chain uses it to
 * overlap tiles. The texels under the step's own, and their neighbours for filtering, are always
 * included. */
typedef struct AgReach {
    float x, y;
} AgReach;

/* The reach of a step that may read any part of a layer. A tiled export must then hold all of that
 * layer. */
#define AG_ANYWHERE 1e9f
/* The reach of a warp or a gather that reads only the texels under its own, as downsampling
 * does. */
#define AG_NEARBY 1e-3f

/* One shader, run over the picture. Most steps set only `shader` and `input`. */
typedef struct AgStep {
    const char *label; /* follows the effect's name in timings; may be NULL */
    AgKind kind;       /* not AG_KIND_HISTORY: see ag_plan_history */
    const AgShader *shader;
    /* The main input: a point step's `color`, or the `source` of a warp or a gather. A program has
     * none. */
    AgLayer input;
    AgReach reach; /* of a warp or a gather; zero means anywhere */

    /* Makes the result smaller than the picture by these factors; 0 means 1. Such a reduced layer
     * has a border of one texel, so that it clamps at the edges as a full-size layer would. */
    int scale_x, scale_y;
    int width, height; /* or gives it a fixed size, stretched over the picture */
    AgFormat format;   /* AG_FORMAT_NONE lets the chain choose, and allows fusion */
    /* How the result is stored. A program must write this encoding; other steps are converted. */
    AgEncoding encoding;

    /* An optional vertex shader for a program. It gets `in vec2 position` at the corners of clip
     * space, and the target is cleared first. */
    const AgShader *vertex;
    bool whole; /* set it if the step cannot be drawn in tiles */

    AgLayer like;       /* if set, the result has this layer's size, not those above */
    bool discontinuous; /* see AgEffectType */
    /* Makes a program draw a cube map. Set `width` and `height` to the same side. It runs once for
     * each face, with `uniform int ag_face`. Only programs can read the result, as a
     * samplerCube. */
    bool cube;
} AgStep;

/* Adds a step, and returns the layer that it produces. */
AgLayer ag_plan_step(AgPlan *plan, AgStep step);

/* The calls below configure the step that was added last. They borrow names until the picture has
 * been drawn, and copy arrays. */

/* Sets a uniform. It is declared in the shader for you, unless the step is a program. */
void ag_plan_set(AgPlan *plan, const char *name, AgValue value);
/* Declares a compile-time `const bool` in the step's shader, which must not be a program. Each
 * combination of values is compiled once. */
void ag_plan_define(AgPlan *plan, const char *name, bool value);
/* Like ag_plan_define, for a `const int`. Each value costs a compile, so use it for choices, and
 * not for numbers that users tune. */
void ag_plan_define_int(AgPlan *plan, const char *name, int value);
/* Sets the mat4 uniforms view_matrix, projection_matrix, previous_view_matrix and
 * previous_projection_matrix: see ag_plan_matrices. */
void ag_plan_set_matrices(AgPlan *plan);
/* Sets a uniform for each of the effect's parameters. Texture parameters become inputs, with a
 * reach of AG_ANYWHERE. */
void ag_plan_set_params(AgPlan *plan, const AgEffect *effect);
/* Adds a layer as another input. The shader gets vec4 NAME(vec2 uv), vec4 NAME_at(ivec2 texel) and
 * vec2 NAME_size. These clamp at the edges, and return linear light. A program instead declares a
 * sampler2D NAME, and gets the values as they are stored. */
void ag_plan_read(AgPlan *plan, const char *name, AgLayer layer, AgReach reach);
/* Sets how the input that was added last is sampled. The default is linear and clamped. Repeating,
 * mirroring and mipmaps need a reach of AG_ANYWHERE. */
void ag_plan_sampling(AgPlan *plan, AgFilter filter, AgWrap wrap, bool mipmaps);
/* Keeps the step's result for the next frame, in one of the effect's history slots, which you
 * number. Read it back with ag_plan_history. */
void ag_plan_keep(AgPlan *plan, int slot);

/* The calls below return layers to read. Many add steps of their own, so get the layers first, and
 * then add the step that reads them. */

/* Returns what the effect kept in `slot` on the previous frame, or zeros at first. Pass the step
 * that you will keep: it gives the size, format (by default RGBA32F), encoding and `cube`. */
AgLayer ag_plan_history(AgPlan *plan, int slot, AgStep step);
/* Returns a texture as a layer, at its own size. */
AgLayer ag_plan_texture(AgPlan *plan, AgTexture texture);
/* Returns the source's depth, ids, normals or velocity. The layer has its own size, which may
 * differ from the picture's, and is never filtered. Depth is raw: convert it with ag_distance or
 * ag_view_position. It is an error if the source lacks the layer and it cannot be derived. */
AgLayer ag_plan_source(AgPlan *plan, AgContent content);
/* Returns dilated velocity at half size, for reprojecting history. Each texel describes the nearest
 * surface within a pixel of it, so that an edge moves with its object. `xy` is the velocity, `z`
 * the distance, and `w` the speed in pixels without the camera's motion. If the source has no
 * depth, the fastest surface is taken. Each call adds a step. */
AgLayer ag_plan_nearest_velocity(AgPlan *plan);
/* Returns the source's raw depth at the picture's size. A smaller depth image is interpolated
 * within surfaces, but not across their edges. For slopes and normals, use ag_plan_source
 * instead. */
AgLayer ag_plan_depth(AgPlan *plan);
/* Returns the layer stored in this encoding. If it is already, no step is added. */
AgLayer ag_plan_encode(AgPlan *plan, AgLayer layer, AgEncoding encoding);
/* Returns a texture resampled to the picture's size, with its aspect ratio kept. */
AgLayer ag_plan_image(AgPlan *plan, AgTexture texture, AgFit fit);
/* Returns a Gaussian blur of a full-size layer. `sigma` is in pixels. */
AgLayer ag_plan_blur(AgPlan *plan, AgLayer layer, float sigma);
/* Like ag_plan_blur, for history that is blurred again on every frame. It works in 32 bits, and its
 * variance is exact however small `sigma` is. */
AgLayer ag_plan_diffuse(AgPlan *plan, AgLayer layer, float sigma);

/* Returns a layer of one RGBA32F texel: the texel of `layer` at (u, v). Read it at any position,
 * with a reach of AG_ANYWHERE. */
AgLayer ag_plan_pick(AgPlan *plan, AgLayer layer, float u, float v);

typedef enum AgReduction { AG_REDUCE_MEAN, AG_REDUCE_MIN, AG_REDUCE_MAX } AgReduction;
/* Like ag_plan_pick, but the texel holds the mean, minimum or maximum of each channel over the
 * picture. NaN counts as 0. */
AgLayer ag_plan_reduce(AgPlan *plan, AgLayer layer, AgReduction reduction);

/* A lookup texture that an effect computes on the CPU. */
typedef struct AgLookup {
    int width, height;
    AgFormat format;
    void (*fill)(const AgImage *image, const void *arguments); /* writes every pixel */
    const void *arguments; /* `arguments_size` bytes with no padding; may be NULL */
    size_t arguments_size;
} AgLookup;

/* Returns a lookup texture as a layer. The view's state caches it, and calls `fill` again only when
 * the description or the bytes of `arguments` change. Read it with a reach of AG_ANYWHERE. */
AgLayer ag_plan_lookup(AgPlan *plan, AgLookup lookup);

/* The calls below tell the effect about the frame that is being planned. */

/* A camera's column-major matrices, for the whole picture and without jitter. */
typedef struct AgMatrices {
    float view[16], projection[16];
    float previous_view[16], previous_projection[16]; /* on a first frame, equal to those above */
} AgMatrices;

/* Returns the camera's matrices for this frame, and for the last one drawn with the view's
 * state. */
AgMatrices ag_plan_matrices(AgPlan *plan);
/* Turns on jitter: a scene or a `draw` callback is then drawn shifted by a different fraction of a
 * pixel on each frame. `pixels` receives this frame's shift. An image cannot be drawn again, so for
 * one it receives the view's `jitter`: see ag_view_jitter. */
void ag_plan_jitter(AgPlan *plan, float pixels[2]);
/* Returns whether `slot` was kept on the last frame that was drawn, at the size of `step`. */
bool ag_plan_has_history(AgPlan *plan, int slot, AgStep step);
/* Returns whether an effect that `accumulates` is drawing a still, and so must finish in this one
 * frame. Its input is then supersampled by a whole factor, and needs no jitter. */
bool ag_plan_is_still(const AgPlan *plan);
/* Returns false if the velocity is known to be zero everywhere, as on a first frame. */
bool ag_plan_may_move(AgPlan *plan);
/* Returns whether ag_plan_source can provide this layer. */
bool ag_plan_has_source(const AgPlan *plan, AgContent content);
/* Returns the seconds since `slot` was kept: the view's `delta`, or more if the effect has been
 * switched off meanwhile. */
double ag_plan_history_age(AgPlan *plan, int slot);
/* Returns the frames since `slot` was first kept. It is 0 while the slot still holds zeros. */
int64_t ag_plan_history_frames(AgPlan *plan, int slot);
/* Returns the view that this effect runs at. With supersampling or a render scale, its size differs
 * from the caller's. */
const AgView *ag_plan_view(const AgPlan *plan);
/* Returns the source's scene, or NULL if the source is not a scene. */
const AgScene *ag_plan_scene(const AgPlan *plan);
/* Returns the source's camera. If it has none, depth holds distances, and a vertical angle of 45
 * degrees is assumed. */
const AgCamera *ag_plan_camera(const AgPlan *plan);
/* Returns a length parameter in pixels of this view, whether it was set in pixels or percent. */
float ag_plan_length(const AgPlan *plan, const AgEffect *effect, const char *key);
/* Gives a layer's size in texels. */
void ag_plan_layer_size(const AgPlan *plan, AgLayer layer, int *width, int *height);
/* Makes the draw fail with this message, prefixed by the effect's name. Returns 0, so that a `plan`
 * function can return it. */
AgLayer ag_plan_fail(AgPlan *plan, AgStatus status, const char *message);

AG_API_END

#endif
