#include "gl/formats.h"

#include "base/numbers.h"

const AgGlFormat ag_gl_depth_format = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, 4};

AgGlFormat ag_gl_format(AgFormat format) {
    static const AgGlFormat formats[] = {
        [AG_FORMAT_SRGBA8] = {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
        [AG_FORMAT_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
        [AG_FORMAT_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_FLOAT, 8},
        [AG_FORMAT_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16},
        [AG_FORMAT_R32F] = {GL_R32F, GL_RED, GL_FLOAT, 4},
        [AG_FORMAT_ID] = {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, 4},
    };
    return (unsigned)format < AG_COUNT(formats) ? formats[format] : (AgGlFormat){0};
}

bool ag_gl_is_float32(AgFormat format) {
    return format == AG_FORMAT_RGBA32F || format == AG_FORMAT_R32F;
}

bool ag_gl_can_filter(const AgGl *gl, AgFormat format) {
    return ag_gl_is_float32(format) ? gl->driver.float_filtering : format != AG_FORMAT_ID;
}

const char *ag_gl_missing_for_target(const AgGl *gl, AgFormat format) {
    if (ag_gl_is_float32(format) && !gl->driver.float_targets)
        return "GL_EXT_color_buffer_float";
    if (format == AG_FORMAT_RGBA16F && !gl->driver.half_targets)
        return "GL_EXT_color_buffer_half_float or GL_EXT_color_buffer_float";
    return NULL;
}

static uint64_t bytes_of(AgGlFormat format, int width, int height) {
    return (uint64_t)width * (uint64_t)height * format.bytes;
}

AgGlObject ag_gl_texture(AgGl *gl, AgGlFormat format, int width, int height) {
    AgGlObject texture = ag_gl_create(gl, AG_GL_TEXTURE);
    ag_gl_bind_unit(gl, 0, GL_TEXTURE_2D, texture.name, 0);
    /* Or the driver may set memory aside for mipmaps. */
    gl->api.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->api.TexImage2D(GL_TEXTURE_2D, 0, (GLint)format.internal, width, height, 0, format.layout,
                       format.type, NULL);
    ag_gl_set_bytes(gl, &texture, bytes_of(format, width, height));
    return texture;
}

AgGlObject ag_gl_sample_storage(AgGl *gl, AgGlFormat format, int width, int height, int samples) {
    if (gl->driver.gles)
        return ag_gl_renderbuffer(gl, format, width, height, samples);
    AgGlObject texture = ag_gl_create(gl, AG_GL_TEXTURE);
    ag_gl_bind_unit(gl, 0, GL_TEXTURE_2D_MULTISAMPLE, texture.name, 0);
    gl->api.TexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, samples, format.internal, width,
                                  height, GL_TRUE);
    ag_gl_set_bytes(gl, &texture, bytes_of(format, width, height) * (uint64_t)samples);
    return texture;
}

AgGlObject ag_gl_renderbuffer(AgGl *gl, AgGlFormat format, int width, int height, int samples) {
    AgGlObject buffer = ag_gl_create(gl, AG_GL_RENDERBUFFER);
    gl->api.BindRenderbuffer(GL_RENDERBUFFER, buffer.name);
    gl->api.RenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0,
                                           format.internal, width, height);
    ag_gl_set_bytes(gl, &buffer, bytes_of(format, width, height) * (uint64_t)ag_max(samples, 1));
    return buffer;
}

int ag_gl_real_samples(AgGl *gl, int wanted) {
    if (wanted <= 1 || wanted > gl->driver.max_samples || wanted >= AG_COUNT(gl->real_samples))
        return ag_max(wanted, 1);
    int *real = &gl->real_samples[wanted];
    if (*real)
        return *real;
    AgGlObject trial = ag_gl_sample_storage(gl, ag_gl_format(AG_FORMAT_RGBA8), 1, 1, wanted);
    if (trial.kind == AG_GL_TEXTURE)
        gl->api.GetTexLevelParameteriv(GL_TEXTURE_2D_MULTISAMPLE, 0, GL_TEXTURE_SAMPLES, real);
    else
        gl->api.GetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_SAMPLES, real);
    ag_gl_delete(gl, &trial);
    return ag_max(*real, wanted);
}
