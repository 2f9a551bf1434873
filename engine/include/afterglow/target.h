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
    const char *label; /* borrowed; names it in errors */
    int width, height;
    AgFormat format;                        /* of colour attachment 0 */
    AgFormat extra[AG_MAX_ATTACHMENTS - 1]; /* of attachments 1 and up; AG_FORMAT_NONE ends them */
    AgDepth depth;
    /* Above 1, colour is multisampled, and resolved when it is next read. Data (ids, RGBA8, formats
     * of one or two channels, and a depth texture) are never averaged: they come from a second,
     * single-sample draw. */
    int samples;
    /* Weighs bright samples down, so that edges stay smooth after tone mapping. Not on GLES. */
    bool hdr_resolve;
    /* Chains, meshes, clears and copies convert to it. A pass's output is stored as it is. */
    AgEncoding encoding;
    bool hosted; /* see ag_host_target */
    uint32_t host_framebuffer;
    /* Multisamples data along with colour, so that everything is drawn once. Sampled plainly, data
     * then give their sample 0. Where the driver cannot, as on GLES, the second draw stays. */
    bool multisample_data;
    bool stencil; /* 8 bits, which clearing sets to 0; see AgStencil */
    /* The id of a target whose depth and stencil this one uses in place of its own. That one must
     * be 2D, have the same size and samples, and be drawn into first. Only it clears them. */
    AgId depth_from;
    /* Every face, layer and mip level has colour and depth of its own. Only a 2D target with one
     * level can have samples. */
    AgShape shape;
    int layers; /* of an array or a 3D target */
    /* Above 1, it has this many mip levels for you to draw, and `mipmaps` samples them as they are.
     * Otherwise mipmaps are made from level 0 when they are sampled. */
    int levels;

    /* These choose where draws go, and rebuild nothing. To a draw and its shaders, that part is a
     * whole target of its own size, and the rest is left untouched. */
    int layer;       /* the face or the layer */
    int level;       /* the mip level; each is half the size of the one before, rounded down */
    AgRect viewport; /* a rectangle of that, from its top left; all zeros means all of it */
} AgRenderTarget;

/* 8-bit sRGB colour with a depth renderbuffer. */
AgRenderTarget ag_render_target(int width, int height);
/* One colour attachment and no depth, as passes need. */
AgRenderTarget ag_color_target(int width, int height, AgFormat format);
/* The same fields with pixels of its own. */
AgRenderTarget ag_target_clone(const AgRenderTarget *target);

/* Attachments are sampled in place, and are zeros until the target is first drawn into. They take
 * the target's `layer` and `level`, but not its `viewport`. */
AgTexture ag_target_color(const AgRenderTarget *target);
AgTexture ag_target_attachment(const AgRenderTarget *target, int slot);
AgTexture ag_target_depth(const AgRenderTarget *target);

AG_API_END

#endif
