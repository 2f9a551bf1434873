#include "gl/formats.h"

#include "base/fail.h"
#include "base/numbers.h"
#include "gl/context_state.h"
#include "scene/target.h"

AgGlFormat ag_gl_depth_format(bool stencil) {
    if (stencil)
        return (AgGlFormat){GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL,
                            GL_FLOAT_32_UNSIGNED_INT_24_8_REV, 8};
    return (AgGlFormat){GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, 4};
}

AgGlFormat ag_gl_format(AgFormat format) {
    static const AgGlFormat formats[] = {
        [AG_FORMAT_SRGBA8] = {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
        [AG_FORMAT_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
        [AG_FORMAT_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_FLOAT, 8},
        [AG_FORMAT_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16},
        [AG_FORMAT_R32F] = {GL_R32F, GL_RED, GL_FLOAT, 4},
        [AG_FORMAT_ID] = {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, 4},
        [AG_FORMAT_R8] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1},
        [AG_FORMAT_RG8] = {GL_RG8, GL_RG, GL_UNSIGNED_BYTE, 2},
        [AG_FORMAT_R16F] = {GL_R16F, GL_RED, GL_HALF_FLOAT, 2},
        [AG_FORMAT_RG16F] = {GL_RG16F, GL_RG, GL_HALF_FLOAT, 4},
        [AG_FORMAT_R11G11B10F] = {GL_R11F_G11F_B10F, GL_RGB, GL_UNSIGNED_INT_10F_11F_11F_REV, 4},
        [AG_FORMAT_RGB10A2] = {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, 4},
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
    if ((ag_gl_is_float32(format) || format == AG_FORMAT_R11G11B10F) && !gl->driver.float_targets)
        return "GL_EXT_color_buffer_float";
    if ((format == AG_FORMAT_RGBA16F || format == AG_FORMAT_R16F || format == AG_FORMAT_RG16F) &&
        !gl->driver.half_targets)
        return "GL_EXT_color_buffer_half_float or GL_EXT_color_buffer_float";
    return NULL;
}

static uint64_t bytes_of(AgGlFormat format, int width, int height) {
    return (uint64_t)width * (uint64_t)height * format.bytes;
}

GLenum ag_gl_binding(AgShape shape) {
    static const GLenum bindings[] = {GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_2D_ARRAY,
                                      GL_TEXTURE_3D};
    return bindings[shape];
}

int ag_gl_layers_at(AgGlExtent extent, int level) {
    return extent.shape == AG_SHAPE_3D ? ag_level_size(extent.layers, level) : extent.layers;
}

AgStatus ag_gl_check_extent(const AgGl *gl, AgGlExtent extent, const char *kind, const char *label,
                            AgError *error) {
    const AgDriverInfo *driver = &gl->driver;
    label = ag_label(label);
    if ((unsigned)extent.shape > AG_SHAPE_3D)
        return AG_FAIL(error, AG_ERROR_INVALID, "%s \"%s\": its shape is not an AgShape", kind,
                       label);
    bool is_3d = extent.shape == AG_SHAPE_3D, is_cube = extent.shape == AG_SHAPE_CUBE;
    int side = ag_min(driver->max_size, is_3d     ? driver->max_3d_size
                                        : is_cube ? gl->max_cube_size
                                                  : INT32_MAX);
    if (extent.width > side || extent.height > side)
        return AG_FAIL(error, AG_ERROR_LIMIT,
                       "%s \"%s\" is %dx%d, past the driver's limit of %d a side", kind, label,
                       extent.width, extent.height, side);
    if (is_cube && extent.width != extent.height)
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "%s \"%s\" is a cube, so its faces must be square, not %dx%d", kind, label,
                       extent.width, extent.height);
    int layers = is_3d ? driver->max_3d_size : driver->max_layers;
    if (extent.layers < 1 || extent.layers > layers)
        return AG_FAIL(error, extent.layers < 1 ? AG_ERROR_INVALID : AG_ERROR_LIMIT,
                       "%s \"%s\" has %d layers; it needs from 1 to the driver's limit of %d", kind,
                       label, extent.layers, layers);
    int levels = ilogb(ag_max(extent.width, extent.height)) + 1;
    if (extent.levels > levels)
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "%s \"%s\" has %d levels, but %dx%d halves into only %d", kind, label,
                       extent.levels, extent.width, extent.height, levels);
    return AG_OK;
}

AgStatus ag_gl_check_slice(AgGlExtent extent, int layer, int level, const char *label,
                           AgError *error) {
    if (level < 0 || level >= extent.levels)
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "target \"%s\" has no level %d, as its `levels` is %d", ag_label(label),
                       level, extent.levels);
    int layers = ag_gl_layers_at(extent, level);
    if (layer < 0 || layer >= layers)
        return AG_FAIL(error, AG_ERROR_INVALID, "target \"%s\" has no %s %d; its last is %d",
                       ag_label(label), extent.shape == AG_SHAPE_CUBE ? "face" : "layer", layer,
                       layers - 1);
    return AG_OK;
}

static uint64_t allocate_level(AgGl *gl, AgGlFormat format, AgGlExtent extent, int level) {
    int width = ag_level_size(extent.width, level), height = ag_level_size(extent.height, level);
    int layers = ag_gl_layers_at(extent, level);
    GLenum binding = ag_gl_binding(extent.shape);
    if (extent.shape == AG_SHAPE_ARRAY || extent.shape == AG_SHAPE_3D) {
        gl->api.TexImage3D(binding, level, (GLint)format.internal, width, height, layers, 0,
                           format.layout, format.type, NULL);
    } else {
        GLenum first = extent.shape == AG_SHAPE_CUBE ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : binding;
        for (GLenum face = 0; face < (GLenum)layers; face++)
            gl->api.TexImage2D(first + face, level, (GLint)format.internal, width, height, 0,
                               format.layout, format.type, NULL);
    }
    return bytes_of(format, width, height) * (uint64_t)layers;
}

AgGlObject ag_gl_texture(AgGl *gl, AgGlFormat format, AgGlExtent extent) {
    AgGlObject texture = ag_gl_create(gl, AG_GL_TEXTURE);
    GLenum binding = ag_gl_binding(extent.shape);
    ag_gl_bind_unit(gl, 0, binding, texture.name, 0);
    /* With a filter that takes mipmaps, the driver may set memory aside for them. */
    gl->api.TexParameteri(binding, GL_TEXTURE_MIN_FILTER,
                          extent.levels > 1 ? GL_NEAREST_MIPMAP_NEAREST : GL_NEAREST);
    if (extent.levels > 1)
        gl->api.TexParameteri(binding, GL_TEXTURE_MAX_LEVEL, extent.levels - 1);
    for (int level = 0; level < extent.levels; level++)
        ag_gl_set_bytes(gl, &texture, texture.bytes + allocate_level(gl, format, extent, level));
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

int ag_gl_max_samples(AgGl *gl, AgFormat format) {
    if (!gl->driver.gles)
        return gl->driver.max_samples;
    /* The list of counts starts with the largest, and may be empty. */
    GLint most = 1;
    gl->api.GetInternalformativ(GL_RENDERBUFFER, ag_gl_format(format).internal, GL_SAMPLES, 1,
                                &most);
    return ag_max(most, 1);
}

static AgStatus try_samples(AgGl *gl, int wanted, int *real, AgError *error) {
    ag_gl_forget_errors(gl);
    AgGlObject trial = ag_gl_sample_storage(gl, ag_gl_format(AG_FORMAT_RGBA8), 1, 1, wanted);
    AgStatus status = ag_gl_check_storage(gl, "target", "trial of samples", error);
    if (status == AG_OK && trial.kind == AG_GL_TEXTURE)
        gl->api.GetTexLevelParameteriv(GL_TEXTURE_2D_MULTISAMPLE, 0, GL_TEXTURE_SAMPLES, real);
    else if (status == AG_OK)
        gl->api.GetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_SAMPLES, real);
    ag_gl_delete(gl, &trial);
    return status;
}

AgStatus ag_gl_real_samples(AgGl *gl, int wanted, int *samples, AgError *error) {
    *samples = ag_max(wanted, 1);
    if (wanted <= 1 || wanted > gl->driver.max_samples || wanted >= AG_COUNT(gl->real_samples))
        return AG_OK;
    int *real = &gl->real_samples[wanted];
    AgStatus status = *real ? AG_OK : try_samples(gl, wanted, real, error);
    *samples = ag_max(*real, wanted);
    return status;
}
