#include "renderer/samplers.h"

#include "base/numbers.h"
#include "gl/state.h"

AgSampling ag_sampling_of(const AgGl *gl, const AgTexture *texture) {
    /* Drivers differ on whether anisotropy blurs a nearest filter. */
    int anisotropy = texture->filter == AG_FILTER_NEAREST
                         ? 1
                         : ag_max(ag_min(texture->anisotropy, gl->driver.max_anisotropy), 1);
    return (AgSampling){(uint8_t)texture->filter, (uint8_t)texture->wrap, texture->mipmaps,
                        (uint8_t)texture->compare, (uint8_t)anisotropy};
}

/* `set` is glSamplerParameteri with a sampler, or glTexParameteri with a binding. */
static void apply(const AgGl *gl, PFNGLSAMPLERPARAMETERIPROC set, GLuint object,
                  AgSampling sampling) {
    static const GLint filters[2][2] = {
        [AG_FILTER_LINEAR] = {GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR},
        [AG_FILTER_NEAREST] = {GL_NEAREST, GL_NEAREST_MIPMAP_NEAREST},
    };
    static const GLint wraps[] = {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
    set(object, GL_TEXTURE_MAG_FILTER, filters[sampling.filter][0]);
    set(object, GL_TEXTURE_MIN_FILTER, filters[sampling.filter][sampling.mipmaps]);
    set(object, GL_TEXTURE_WRAP_S, wraps[sampling.wrap]);
    set(object, GL_TEXTURE_WRAP_T, wraps[sampling.wrap]);
    set(object, GL_TEXTURE_WRAP_R, wraps[sampling.wrap]);
    set(object, GL_TEXTURE_COMPARE_MODE, sampling.compare ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE);
    if (sampling.compare)
        set(object, GL_TEXTURE_COMPARE_FUNC, (GLint)ag_gl_comparison(sampling.compare));
    if (gl->driver.max_anisotropy > 1)
        set(object, GL_TEXTURE_MAX_ANISOTROPY_EXT, sampling.anisotropy);
}

GLuint ag_find_sampler(AgGl *gl, AgSamplers *samplers, AgSampling sampling) {
    GLuint *name = &samplers->names[sampling.filter][sampling.wrap][sampling.mipmaps]
                                   [sampling.compare][sampling.anisotropy - 1];
    if (!*name) {
        gl->api.GenSamplers(1, name);
        apply(gl, gl->api.SamplerParameteri, *name, sampling);
    }
    return *name;
}

void ag_set_texture_sampling(AgGl *gl, GLenum binding, AgSampling sampling) {
    apply(gl, gl->api.TexParameteri, binding, sampling);
}

/* GL ignores the names that are 0. */
void ag_delete_samplers(AgGl *gl, AgSamplers *samplers) {
    gl->api.DeleteSamplers(sizeof *samplers / sizeof(GLuint), (const GLuint *)samplers);
}
