/* GL's sampler objects, each made when it is first needed. */
#ifndef AG_RENDERER_SAMPLERS_H
#define AG_RENDERER_SAMPLERS_H

#include "gl/gl.h"

/* By filter, wrap, mipmaps, comparison and anisotropy. All zeros is empty. */
typedef struct AgSamplers {
    GLuint names[2][AG_WRAP_MIRROR + 1][2][AG_COMPARE_GREATER_EQUAL + 1][AG_MAX_ANISOTROPY];
} AgSamplers;

/* The sampler with exactly this texture's settings. */
GLuint ag_find_sampler(AgGl *gl, AgSamplers *samplers, const AgTexture *texture);
/* Gives the texture that is bound those settings as its own, for a host that uses no samplers. */
void ag_copy_sampler(AgGl *gl, GLuint sampler, GLenum binding);
void ag_delete_samplers(AgGl *gl, AgSamplers *samplers);

#endif
