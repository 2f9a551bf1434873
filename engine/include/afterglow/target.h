/* Render targets, as plain data. Set any field at any time: the next draw into the target rebuilds
 * its storage, cleared to zeros. A copy of a target is another name for the same pixels. */
#ifndef AFTERGLOW_TARGET_H
#define AFTERGLOW_TARGET_H

#include "texture.h"

AG_API_BEGIN

enum { AG_MAX_ATTACHMENTS = 4 };

typedef enum AgDepth { AG_DEPTH_NONE, AG_DEPTH_RENDERBUFFER, AG_DEPTH_TEXTURE } AgDepth;

typedef struct AgRenderTarget {
    AgId id;
    const char *label; /* borrowed; the name that error messages use */
    int width, height;
    AgFormat format;                        /* of colour attachment 0 */
    AgFormat extra[AG_MAX_ATTACHMENTS - 1]; /* of attachments 1 and up; AG_FORMAT_NONE ends them */
    AgDepth depth;
    /* Above 1, colour is multisampled, and resolved when it is next read. Data attachments (ids,
     * RGBA8, formats of one or two channels, and a depth texture) are never averaged: a second,
     * single-sample draw fills them. */
    int samples;
    /* Gives bright samples less weight in the resolve, so that edges stay smooth after tone
     * mapping. Not available on OpenGL ES. */
    bool hdr_resolve;
    /* What its numbers mean. Chains, meshes, clears and copies convert their output to this
     * encoding. The output of ag_render_pass is stored unconverted. */
    AgEncoding encoding;
    bool hosted; /* it describes your own framebuffer: see ag_host_target */
    uint32_t host_framebuffer;
    /* Multisamples the data attachments too, which saves the second draw. An ordinary sampler then
     * reads sample 0 of each pixel. It is ignored where the driver cannot do it, as on OpenGL
     * ES. */
    bool multisample_data;
    bool stencil; /* adds an 8-bit stencil buffer, which is cleared to 0; see AgStencil */
    /* To share depth and stencil, set this to the id of the target that owns them. The owner must
     * be 2D, have the same size and samples, and be drawn into first. Only the owner clears
     * them. */
    AgId depth_from;
    /* 2D, cube, array or 3D. Every face, layer and mip level has its own colour and depth. Only a
     * 2D target with one level can be multisampled. */
    AgShape shape;
    int layers; /* of an array or a 3D target */
    /* Above 1, the target has this many mip levels, and you draw each of them. Otherwise, sampling
     * it with `mipmaps` generates the levels from level 0. */
    int levels;

    /* These three choose the part of the target that a draw goes to, and changing them rebuilds
     * nothing. The draw and its shaders see that part as a whole target, and the rest is
     * untouched. */
    int layer;       /* the face or the layer */
    int level;       /* the mip level; each is half the size of the one before, rounded down */
    AgRect viewport; /* a rectangle in that level, from its top left; all zeros is all of it */
} AgRenderTarget;

/* Makes a target for scenes: 8-bit sRGB colour, with a depth renderbuffer. */
AgRenderTarget ag_render_target(int width, int height);
/* Makes a target for passes: one colour attachment, and no depth. */
AgRenderTarget ag_color_target(int width, int height, AgFormat format);
/* Makes a target with the same fields and a new id, so with pixels of its own. */
AgRenderTarget ag_target_clone(const AgRenderTarget *target);

/* These return an attachment as a texture, which is sampled without a copy. It reads as zeros until
 * the target is first drawn into. The texture takes the target's `layer` and `level`, but not its
 * `viewport`. To sample depth, the target needs AG_DEPTH_TEXTURE. */
AgTexture ag_target_color(const AgRenderTarget *target);
AgTexture ag_target_attachment(const AgRenderTarget *target, int slot);
AgTexture ag_target_depth(const AgRenderTarget *target);

AG_API_END

#endif
