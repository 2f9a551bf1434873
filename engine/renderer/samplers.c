#include "renderer/samplers.h"

#include "base/numbers.h"
#include "gl/state.h"

static const GLenum wrap_settings[] = {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R};

GLuint ag_find_sampler(AgGl *gl, AgSamplers *samplers, const AgTexture *texture) {
    static const GLint filters[2][2] = {
        [AG_FILTER_LINEAR] = {GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR},
        [AG_FILTER_NEAREST] = {GL_NEAREST, GL_NEAREST_MIPMAP_NEAREST},
    };
    static const GLint wraps[] = {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
    /* Drivers differ on whether anisotropy blurs a nearest filter. */
    int anisotropy = texture->filter == AG_FILTER_NEAREST
                         ? 1
                         : ag_max(ag_min(texture->anisotropy, gl->driver.max_anisotropy), 1);
    GLuint *name = &samplers->names[texture->filter][texture->wrap][texture->mipmaps]
                                   [texture->compare][anisotropy - 1];
    if (*name)
        return *name;
    const GladGLContext *api = &gl->api;
    api->GenSamplers(1, name);
    api->SamplerParameteri(*name, GL_TEXTURE_MAG_FILTER, filters[texture->filter][0]);
    api->SamplerParameteri(*name, GL_TEXTURE_MIN_FILTER,
                           filters[texture->filter][texture->mipmaps]);
    for (int i = 0; i < AG_COUNT(wrap_settings); i++)
        api->SamplerParameteri(*name, wrap_settings[i], wraps[texture->wrap]);
    if (texture->compare != AG_COMPARE_NONE) {
        api->SamplerParameteri(*name, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        api->SamplerParameteri(*name, GL_TEXTURE_COMPARE_FUNC,
                               (GLint)ag_gl_comparison(texture->compare));
    }
    if (anisotropy > 1)
        api->SamplerParameterf(*name, GL_TEXTURE_MAX_ANISOTROPY_EXT, (float)anisotropy);
    return *name;
}

static void copy_setting(AgGl *gl, GLuint sampler, GLenum binding, GLenum setting) {
    GLint value = 0;
    gl->api.GetSamplerParameteriv(sampler, setting, &value);
    gl->api.TexParameteri(binding, setting, value);
}

void ag_copy_sampler(AgGl *gl, GLuint sampler, GLenum binding) {
    static const GLenum settings[] = {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER,
                                      GL_TEXTURE_COMPARE_MODE, GL_TEXTURE_COMPARE_FUNC};
    for (int i = 0; i < AG_COUNT(settings); i++)
        copy_setting(gl, sampler, binding, settings[i]);
    for (int i = 0; i < AG_COUNT(wrap_settings); i++)
        copy_setting(gl, sampler, binding, wrap_settings[i]);
    if (gl->driver.max_anisotropy > 1)
        copy_setting(gl, sampler, binding, GL_TEXTURE_MAX_ANISOTROPY_EXT);
}

/* GL ignores the names that are 0. */
void ag_delete_samplers(AgGl *gl, AgSamplers *samplers) {
    gl->api.DeleteSamplers(sizeof *samplers / sizeof(GLuint), (const GLuint *)samplers);
}
