#ifndef AG_GL_FORMATS_H
#define AG_GL_FORMATS_H

#include "gl/gl.h"

typedef struct AgGlFormat {
    GLenum internal, layout, type;
    unsigned bytes; /* per pixel */
} AgGlFormat;

/* The size of a texture's level 0, with its count of faces or layers and of mip levels. */
typedef struct AgGlExtent {
    AgShape shape;
    int width, height, layers, levels;
} AgGlExtent;

AgGlFormat ag_gl_depth_format(bool stencil);
/* GL_TEXTURE_2D or the like. */
GLenum ag_gl_binding(AgShape shape);
/* A 3D texture's layers halve with each level, like its sides. */
int ag_gl_layers_at(AgGlExtent extent, int level);
/* Says what is wrong with an extent, of an object such as `target "glow"`. */
AgStatus ag_gl_check_extent(const AgGl *gl, AgGlExtent extent, const char *kind, const char *label,
                            AgError *error);

/* Checks that a target has this face or layer at this mip level. */
AgStatus ag_gl_check_slice(AgGlExtent extent, int layer, int level, const char *label,
                           AgError *error);

/* `internal` is 0 for a format that GL does not store. */
AgGlFormat ag_gl_format(AgFormat format);
bool ag_gl_is_float32(AgFormat format);
bool ag_gl_can_filter(const AgGl *gl, AgFormat format);
/* The extension that drawing into this format needs and the driver lacks, or NULL. */
const char *ag_gl_missing_for_target(const AgGl *gl, AgFormat format);

/* Creates a texture with undefined contents, and leaves it bound. */
AgGlObject ag_gl_texture(AgGl *gl, AgGlFormat format, AgGlExtent extent);
/* A multisample texture, or on GLES, which has none, a renderbuffer. */
AgGlObject ag_gl_sample_storage(AgGl *gl, AgGlFormat format, int width, int height, int samples);
AgGlObject ag_gl_renderbuffer(AgGl *gl, AgGlFormat format, int width, int height, int samples);
/* GLES may allow a float format fewer than it does others, or only 1. */
int ag_gl_max_samples(AgGl *gl, AgFormat format);
/* How many samples the driver gives when asked for this many. Past its limit, `wanted` itself. */
AgStatus ag_gl_real_samples(AgGl *gl, int wanted, int *samples, AgError *error);

#endif
