#ifndef AG_GL_FORMATS_H
#define AG_GL_FORMATS_H

#include "gl/gl.h"

typedef struct AgGlFormat {
    GLenum internal, layout, type;
    unsigned bytes; /* per pixel */
} AgGlFormat;

extern const AgGlFormat ag_gl_depth_format;

/* `internal` is 0 for a format that GL does not store. */
AgGlFormat ag_gl_format(AgFormat format);
bool ag_gl_is_float32(AgFormat format);
bool ag_gl_can_filter(const AgGl *gl, AgFormat format);
/* The extension that drawing into this format needs and the driver lacks, or NULL. */
const char *ag_gl_missing_for_target(const AgGl *gl, AgFormat format);

/* Creates a texture with undefined contents, and leaves it bound. */
AgGlObject ag_gl_texture(AgGl *gl, AgGlFormat format, int width, int height);
/* A multisample texture, or on GLES, which has none, a renderbuffer. */
AgGlObject ag_gl_sample_storage(AgGl *gl, AgGlFormat format, int width, int height, int samples);
AgGlObject ag_gl_renderbuffer(AgGl *gl, AgGlFormat format, int width, int height, int samples);
/* How many samples the driver gives when asked for this many. Past its limit, `wanted` itself. */
int ag_gl_real_samples(AgGl *gl, int wanted);

#endif
