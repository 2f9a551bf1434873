/* GL's sampler objects, each made when it is first needed. */
#ifndef AG_RENDERER_SAMPLERS_H
#define AG_RENDERER_SAMPLERS_H

#include "gl/gl.h"

/* By filter, wrap, mipmaps, comparison and anisotropy. All zeros is empty. */
typedef struct AgSamplers {
    GLuint names[2][AG_WRAP_MIRROR + 1][2][AG_COMPARE_GREATER_EQUAL + 1][AG_MAX_ANISOTROPY];
} AgSamplers;

typedef struct AgSampling {
    uint8_t filter, wrap, mipmaps, compare, anisotropy;
} AgSampling;

AgSampling ag_sampling_of(const AgGl *gl, const AgTexture *texture);
GLuint ag_find_sampler(AgGl *gl, AgSamplers *samplers, AgSampling sampling);
/* Gives the texture that is bound these settings as its own, for a host that uses no samplers. */
void ag_set_texture_sampling(AgGl *gl, GLenum binding, AgSampling sampling);
void ag_delete_samplers(AgGl *gl, AgSamplers *samplers);

#endif
