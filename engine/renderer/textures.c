#include "renderer/textures.h"

#include "gl/formats.h"
#include "renderer/host.h"
#include "renderer/renderer.h"
#include "renderer/upload.h"

enum { SAMPLER_COUNT = 2 * 3 * 2 };

void ag_create_samplers(AgRenderer *renderer) {
    static const GLint filters[2][2] = {
        [AG_FILTER_LINEAR] = {GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR},
        [AG_FILTER_NEAREST] = {GL_NEAREST, GL_NEAREST_MIPMAP_NEAREST},
    };
    static const GLint wraps[] = {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
    const GladGLContext *api = &renderer->gl.api;
    for (int i = 0; i < SAMPLER_COUNT; i++) {
        int filter = i / 6, wrap = i / 2 % 3, mipmaps = i % 2;
        GLuint *sampler = &renderer->samplers[filter][wrap][mipmaps];
        api->GenSamplers(1, sampler);
        api->SamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER, filters[filter][0]);
        api->SamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER, filters[filter][mipmaps]);
        api->SamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, wraps[wrap]);
        api->SamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, wraps[wrap]);
    }
}

void ag_delete_samplers(AgRenderer *renderer) {
    renderer->gl.api.DeleteSamplers(SAMPLER_COUNT, (const GLuint *)renderer->samplers);
}

static AgStatus check_attachment(const AgTexture *texture, const AgTargetStorage *storage,
                                 AgError *error) {
    const char *label = ag_label(texture->label);
    if (texture->kind == AG_TEXTURE_DEPTH && storage->description.depth != AG_DEPTH_TEXTURE)
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "the depth of target \"%s\" cannot be sampled; set it to AG_DEPTH_TEXTURE",
                       label);
    if (texture->kind == AG_TEXTURE_COLOR &&
        ((unsigned)texture->slot >= AG_MAX_ATTACHMENTS || !storage->formats[texture->slot]))
        return AG_FAIL(error, AG_ERROR_INVALID, "target \"%s\" has no colour attachment %d", label,
                       texture->slot);
    return AG_OK;
}

static AgGlObject samples_of(const AgTargetStorage *storage, const AgTexture *texture) {
    return texture->kind == AG_TEXTURE_DEPTH ? storage->sample_depth
                                             : storage->sample_colors[texture->slot];
}

AgStatus ag_describe_texture(AgRenderer *renderer, const AgTexture *texture, AgTextureInfo *info) {
    AgError *error = &renderer->error;
    *info = (AgTextureInfo){1, 1, AG_FORMAT_RGBA8, .samples = 1};
    if (!texture->id)
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "texture \"%s\" has no id; make it with ag_texture(), or its target with "
                       "ag_render_target()",
                       ag_label(texture->label));
    if ((unsigned)texture->kind > AG_TEXTURE_DEPTH ||
        (unsigned)texture->filter > AG_FILTER_NEAREST || (unsigned)texture->wrap > AG_WRAP_MIRROR ||
        (unsigned)texture->encoding > AG_ENCODING_DISPLAY)
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "texture \"%s\": its kind, filter, wrap or encoding is out of range",
                       ag_label(texture->label));

    if (texture->samples > 1 && renderer->gl.driver.gles)
        return AG_FAIL(
            error, AG_ERROR_UNSUPPORTED,
            "texture \"%s\": OpenGL ES 3.0 has no multisample textures, so samples cannot "
            "be read one by one; set its samples to 1",
            ag_label(texture->label));

    const AgTargetStorage *storage = ag_target_find(renderer, texture->id);
    if (texture->hosted) {
        AG_TRY(ag_describe_host_texture(texture, info, error));
        if (texture->kind == AG_TEXTURE_DEPTH) {
            ag_enter(renderer);
            info->depth_bits = ag_host_depth_bits(&renderer->gl, texture);
            ag_leave(renderer, AG_OK);
        }
    } else if (texture->kind == AG_TEXTURE_IMAGE) {
        AG_TRY(ag_check_image_texture(texture, error));
        *info = (AgTextureInfo){texture->image.width, texture->image.height,
                                ag_storage_format(texture->image.format, true), .samples = 1};
    } else if (storage) {
        AG_TRY(check_attachment(texture, storage, error));
        AgFormat format =
            texture->kind == AG_TEXTURE_DEPTH ? AG_FORMAT_R32F : storage->formats[texture->slot];
        *info = (AgTextureInfo){storage->description.width, storage->description.height, format};
        AgGlObject samples = samples_of(storage, texture);
        info->samples = samples.name && samples.kind == AG_GL_TEXTURE ? storage->samples : 1;
    } else {
        info->blank = true;
    }
    info->filterable =
        texture->kind != AG_TEXTURE_DEPTH && ag_gl_can_filter(&renderer->gl, info->format);
    return AG_OK;
}

static AgStatus make_mipmaps(AgRenderer *renderer, const AgTexture *texture,
                             AgStoredTexture *stored, AgTextureInfo info) {
    AgGl *gl = &renderer->gl;
    const char *missing =
        info.filterable ? ag_gl_missing_for_target(gl, info.format) : "GL_OES_texture_float_linear";
    if (missing)
        return AG_FAIL(&renderer->error, AG_ERROR_UNSUPPORTED,
                       "texture \"%s\": the driver cannot make %s mipmaps without %s",
                       ag_label(texture->label), ag_format_name(info.format), missing);
    ag_gl_forget_errors(gl);
    ag_gl_bind_unit(gl, 0, GL_TEXTURE_2D, stored->object.name, 0);
    gl->api.GenerateMipmap(GL_TEXTURE_2D);
    AG_TRY(ag_gl_check_storage(gl, "texture", texture->label, &renderer->error));
    ag_gl_set_bytes(gl, &stored->object,
                    (uint64_t)info.width * (uint64_t)info.height * ag_format_size(info.format) * 4 /
                        3);
    stored->mipmaps_current = true;
    return AG_OK;
}

static AgStatus find_stored(AgRenderer *renderer, const AgTexture *texture,
                            AgStoredTexture **stored, AgFormat *format) {
    if (texture->kind == AG_TEXTURE_IMAGE)
        return ag_upload(renderer, texture, stored, format);
    AgTargetStorage *storage = ag_target_find(renderer, texture->id);
    *stored = &storage->colors[texture->slot];
    return ag_target_resolve(renderer, storage, texture->slot);
}

GLenum ag_sampler_type(const AgTexture *texture, AgFormat format) {
    if (format == AG_FORMAT_ID)
        return texture->samples > 1 ? GL_UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE
                                    : GL_UNSIGNED_INT_SAMPLER_2D;
    return texture->samples > 1 ? GL_SAMPLER_2D_MULTISAMPLE : GL_SAMPLER_2D;
}

static AgStatus zeros_for(AgRenderer *renderer, GLenum type, AgTexture *zeros) {
    *zeros = type == GL_SAMPLER_2D ? renderer->zeros : renderer->zero_ids;
    if (type == GL_SAMPLER_2D || type == GL_UNSIGNED_INT_SAMPLER_2D)
        return AG_OK;
    *zeros = ag_target_attachment(&renderer->zero_samples, type != GL_SAMPLER_2D_MULTISAMPLE);
    zeros->samples = renderer->zero_samples.samples;
    return ag_target_prepare(renderer, &renderer->zero_samples, &(AgTargetStorage *){NULL});
}

AgStatus ag_prepare_texture(AgRenderer *renderer, const AgTexture *texture, GLenum type,
                            AgSampled *sampled) {
    AgTextureInfo info = {.blank = true};
    AgTexture zeros;
    if (texture)
        AG_TRY(ag_describe_texture(renderer, texture, &info));
    if (!texture || info.blank) {
        AG_TRY(zeros_for(renderer, type, &zeros));
        texture = &zeros;
        AG_TRY(ag_describe_texture(renderer, texture, &info));
    }
    if (texture->samples > 1 && info.samples == 1)
        return AG_FAIL(&renderer->error, AG_ERROR_INVALID,
                       "texture \"%s\" has no samples to read one by one; those need a target with "
                       "samples and, for data, multisample_data",
                       ag_label(texture->label));
    GLenum needed = ag_sampler_type(texture, info.format);
    if (type != needed)
        return AG_FAIL(&renderer->error, AG_ERROR_UNIFORM,
                       "texture \"%s\" is %s%s, which needs a %s", ag_label(texture->label),
                       ag_format_name(info.format), texture->samples > 1 ? " with samples" : "",
                       ag_gl_type_name(needed));
    sampled->binding = ag_texture_binding(texture);

    bool exact =
        info.format == AG_FORMAT_ID || texture->samples > 1 || texture->kind == AG_TEXTURE_DEPTH;
    AgFilter filter = exact ? AG_FILTER_NEAREST : texture->filter;
    bool mipmaps = !exact && texture->mipmaps;
    if (filter == AG_FILTER_LINEAR && !info.filterable)
        return AG_FAIL(&renderer->error, AG_ERROR_UNSUPPORTED,
                       "texture \"%s\": the driver cannot filter %s without "
                       "GL_OES_texture_float_linear; use AG_FILTER_NEAREST",
                       ag_label(texture->label), ag_format_name(info.format));
    sampled->sampler = renderer->samplers[filter][texture->wrap][mipmaps];

    if (texture->hosted) {
        sampled->texture = texture->host_texture;
        return ag_check_host_texture(&renderer->gl, texture, &renderer->error);
    }
    if (texture->samples > 1) {
        sampled->texture = samples_of(ag_target_find(renderer, texture->id), texture).name;
        return AG_OK;
    }
    if (texture->kind == AG_TEXTURE_DEPTH) {
        AgTargetStorage *storage = ag_target_find(renderer, texture->id);
        sampled->texture = storage->depth.name;
        return ag_target_resolve(renderer, storage, AG_DEPTH_SLOT);
    }
    AgStoredTexture *stored;
    AG_TRY(find_stored(renderer, texture, &stored, &info.format));
    sampled->texture = stored->object.name;
    return mipmaps && !stored->mipmaps_current ? make_mipmaps(renderer, texture, stored, info)
                                               : AG_OK;
}
