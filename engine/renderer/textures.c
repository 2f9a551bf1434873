#include "renderer/textures.h"

#include "gl/context_state.h"
#include "renderer/host.h"
#include "renderer/renderer.h"
#include "renderer/resolve.h"
#include "renderer/targets.h"
#include "renderer/upload.h"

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

static int slot_of(const AgTexture *texture) {
    return texture->kind == AG_TEXTURE_DEPTH ? AG_DEPTH_SLOT : texture->slot;
}

/* NULL unless the texture is an attachment of one of the renderer's targets, which has been built.
 */
static AgTargetStorage *storage_of(AgRenderer *renderer, const AgTexture *texture) {
    return texture->hosted || texture->kind == AG_TEXTURE_IMAGE
               ? NULL
               : ag_target_find(renderer, texture->id);
}

static AgTextureInfo describe_attachment(const AgTexture *texture, const AgTargetStorage *storage) {
    bool all_levels = texture->mipmaps && storage->extent.shape == AG_SHAPE_2D;
    int level = all_levels ? 0 : texture->level;
    AgGlObject samples = storage->multisampled[slot_of(texture)];
    return (AgTextureInfo){
        ag_level_size(storage->extent.width, level), ag_level_size(storage->extent.height, level),
        texture->kind == AG_TEXTURE_DEPTH ? AG_FORMAT_R32F : storage->formats[texture->slot],
        .samples = samples.name && samples.kind == AG_GL_TEXTURE ? storage->samples : 1};
}

static AgStatus describe(AgRenderer *renderer, const AgTexture *texture, AgTextureInfo *info) {
    AgError *error = &renderer->error;
    *info = (AgTextureInfo){1, 1, AG_FORMAT_RGBA8, .samples = 1};
    if (!texture->id)
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "texture \"%s\" has no id; make it with ag_texture(), or its target with "
                       "ag_render_target()",
                       ag_label(texture->label));
    if (texture->effect)
        return AG_FAIL(
            error, AG_ERROR_INVALID,
            "texture \"%s\" is an effect, which only another effect's parameter can take",
            ag_label(texture->label));
    if ((unsigned)texture->kind > AG_TEXTURE_DEPTH ||
        (unsigned)texture->filter > AG_FILTER_NEAREST || (unsigned)texture->wrap > AG_WRAP_MIRROR ||
        (unsigned)texture->encoding > AG_ENCODING_DISPLAY ||
        (unsigned)texture->shape > AG_SHAPE_3D ||
        (unsigned)texture->compare > AG_COMPARE_GREATER_EQUAL)
        return AG_FAIL(
            error, AG_ERROR_INVALID,
            "texture \"%s\": its kind, filter, wrap, encoding, shape or compare is out of range",
            ag_label(texture->label));

    if (texture->samples > 1 && renderer->gl.driver.gles)
        return AG_FAIL(
            error, AG_ERROR_UNSUPPORTED,
            "texture \"%s\": OpenGL ES 3.0 has no multisample textures, so samples cannot "
            "be read one by one; set its samples to 1",
            ag_label(texture->label));

    const AgTargetStorage *storage = storage_of(renderer, texture);
    if (texture->hosted) {
        AG_TRY(ag_describe_host_texture(texture, info, error));
    } else if (texture->kind == AG_TEXTURE_IMAGE) {
        AG_TRY(ag_check_image_texture(texture, error));
        *info = (AgTextureInfo){texture->image.width, ag_image_extent(texture).height,
                                ag_storage_format(texture->image.format, true), .samples = 1};
    } else if (storage) {
        AG_TRY(check_attachment(texture, storage, error));
        *info = describe_attachment(texture, storage);
    } else {
        info->blank = true;
    }
    info->filterable =
        texture->kind != AG_TEXTURE_DEPTH && ag_gl_can_filter(&renderer->gl, info->format);
    return AG_OK;
}

AgStatus ag_describe_texture(AgRenderer *renderer, const AgTexture *texture, AgTextureInfo *info) {
    AG_TRY(describe(renderer, texture, info));
    if (!texture->hosted || texture->kind != AG_TEXTURE_DEPTH)
        return AG_OK;
    ag_enter(renderer);
    info->depth_bits = ag_host_depth_bits(&renderer->gl, &renderer->host_checks, texture);
    return ag_leave(renderer, AG_OK);
}

static AgStatus make_mipmaps(AgRenderer *renderer, const AgTexture *texture, GLenum binding,
                             AgStoredTexture *stored, AgTextureInfo info) {
    AgGl *gl = &renderer->gl;
    const char *missing =
        info.filterable ? ag_gl_missing_for_target(gl, info.format) : "GL_OES_texture_float_linear";
    if (missing)
        return AG_FAIL(&renderer->error, AG_ERROR_UNSUPPORTED,
                       "texture \"%s\": the driver cannot make %s mipmaps without %s",
                       ag_label(texture->label), ag_format_name(info.format), missing);
    if (!stored->has_mipmaps)
        ag_gl_forget_errors(gl);
    ag_gl_bind_unit(gl, 0, binding, stored->object.name, 0);
    gl->api.GenerateMipmap(binding);
    if (!stored->has_mipmaps) {
        AG_TRY(ag_gl_check_storage(gl, "texture", texture->label, &renderer->error));
        ag_gl_set_bytes(gl, &stored->object,
                        stored->object.bytes +
                            stored->object.bytes / (binding == GL_TEXTURE_3D ? 7 : 3));
    }
    stored->has_mipmaps = stored->mipmaps_current = true;
    return AG_OK;
}

AgGlSampler ag_whole_sampler(AgRenderer *renderer, const AgTexture *texture) {
    const AgTargetStorage *storage = storage_of(renderer, texture);
    return (AgGlSampler){storage ? storage->extent.shape : texture->shape,
                         .ids = texture->image.format == AG_FORMAT_ID,
                         .samples = texture->samples > 1,
                         .compares = texture->kind == AG_TEXTURE_DEPTH && texture->compare};
}

/* Whether the sampler reads a copy of one face, layer or level. GL 3.3 has no views of those. */
static bool reads_slice(const AgTargetStorage *storage, const AgTexture *texture,
                        AgGlSampler sampler) {
    if (!storage || sampler.shape != AG_SHAPE_2D || sampler.samples)
        return false;
    if (storage->extent.levels > 1)
        return storage->extent.shape != AG_SHAPE_2D || !texture->mipmaps;
    return storage->extent.shape != AG_SHAPE_2D || texture->layer || texture->level;
}

bool ag_is_feedback(AgRenderer *renderer, const AgTexture *texture, AgGlSampler sampler,
                    const AgRenderTarget *target, bool writes_depth) {
    if (texture->hosted && target->hosted)
        return ag_is_attached(&renderer->gl, &renderer->host_checks, texture, target);
    if (texture->id != target->id)
        return writes_depth && texture->kind == AG_TEXTURE_DEPTH &&
               texture->id == target->depth_from;
    const AgTargetStorage *storage = storage_of(renderer, texture);
    return !reads_slice(storage, texture, sampler) || !ag_storage_matches(storage, target) ||
           (texture->layer == target->layer && texture->level == target->level);
}

static AgStatus find_zeros(AgRenderer *renderer, AgGlSampler sampler, AgTexture *zeros) {
    *zeros = sampler.ids ? renderer->zero_ids : renderer->zeros;
    if (sampler.shape == AG_SHAPE_2D && !sampler.samples && !sampler.compares)
        return AG_OK;
    AgRenderTarget *target =
        &renderer->zero_targets[sampler.samples ? AG_SHAPE_3D + 1 : sampler.shape];
    if (!target->id) {
        *target = ag_color_target(1, 1, AG_FORMAT_RGBA8);
        target->extra[0] = AG_FORMAT_ID;
        target->depth = sampler.shape == AG_SHAPE_3D ? AG_DEPTH_NONE : AG_DEPTH_TEXTURE;
        target->shape = sampler.shape;
        target->layers = 1;
        target->samples = sampler.samples ? 2 : 1;
        target->multisample_data = true;
    }
    *zeros = sampler.compares ? ag_target_depth(target) : ag_target_attachment(target, sampler.ids);
    zeros->samples = target->samples;
    return ag_target_prepare(renderer, target, &(AgTargetStorage *){NULL});
}

static AgStatus check_sampler(AgRenderer *renderer, const AgTexture *texture, AgTextureInfo info,
                              AgGlSampler sampler) {
    const char *label = ag_label(texture->label);
    if (texture->samples > 1 && info.samples == 1)
        return AG_FAIL(&renderer->error, AG_ERROR_INVALID,
                       "texture \"%s\" has no samples to read one by one; those need a target with "
                       "samples and, for data, multisample_data",
                       label);
    AgGlSampler needed = ag_whole_sampler(renderer, texture);
    needed.ids = info.format == AG_FORMAT_ID;
    needed.compares = sampler.compares && texture->kind == AG_TEXTURE_DEPTH && !needed.samples;
    if (reads_slice(storage_of(renderer, texture), texture, sampler))
        needed.shape = AG_SHAPE_2D;
    if (!ag_gl_same_sampler(sampler, needed))
        return AG_FAIL(&renderer->error, AG_ERROR_UNIFORM,
                       "texture \"%s\" is %s%s, which needs a %s, not a %s", label,
                       ag_format_name(info.format), needed.samples ? " with samples" : "",
                       ag_gl_sampler_name(needed), ag_gl_sampler_name(sampler));
    return AG_OK;
}

static AgStatus find_stored(AgRenderer *renderer, const AgTexture *texture, AgGlSampler sampler,
                            AgStoredTexture **stored, AgFormat *format) {
    AgTargetStorage *storage = storage_of(renderer, texture);
    if (!storage)
        return ag_upload(renderer, texture, stored, format);
    if (reads_slice(storage, texture, sampler))
        return ag_target_slice(renderer, storage, slot_of(texture), texture, stored);
    *stored = &storage->textures[slot_of(texture)];
    return ag_target_resolve(renderer, storage, slot_of(texture));
}

AgStatus ag_prepare_texture(AgRenderer *renderer, const AgTexture *texture, AgGlSampler sampler,
                            AgSampled *sampled) {
    AgTextureInfo info = {.blank = true};
    AgTexture used = texture ? *texture : (AgTexture){0};
    if (texture)
        AG_TRY(describe(renderer, texture, &info));
    if (info.blank) {
        AG_TRY(find_zeros(renderer, sampler, &used));
        AG_TRY(describe(renderer, &used, &info));
    }
    AG_TRY(check_sampler(renderer, &used, info, sampler));

    const AgTargetStorage *storage = storage_of(renderer, &used);
    bool has_levels =
        storage && storage->extent.levels > 1 && !reads_slice(storage, &used, sampler);
    bool exact = sampler.ids || sampler.samples || used.kind == AG_TEXTURE_DEPTH;
    AgTexture settings = used;
    settings.filter = exact && !sampler.compares ? AG_FILTER_NEAREST : used.filter;
    settings.mipmaps &= !exact || has_levels;
    settings.compare = !sampler.compares ? AG_COMPARE_NONE
                       : used.compare    ? used.compare
                                         : AG_COMPARE_LESS_EQUAL;
    if (settings.filter == AG_FILTER_LINEAR && !info.filterable && !sampler.compares)
        return AG_FAIL(&renderer->error, AG_ERROR_UNSUPPORTED,
                       "texture \"%s\": the driver cannot filter %s without "
                       "GL_OES_texture_float_linear; use AG_FILTER_NEAREST",
                       ag_label(used.label), ag_format_name(info.format));
    sampled->binding = sampler.samples ? GL_TEXTURE_2D_MULTISAMPLE : ag_gl_binding(sampler.shape);
    sampled->sampling = ag_sampling_of(&renderer->gl, &settings);
    sampled->sampler = ag_find_sampler(&renderer->gl, &renderer->samplers, sampled->sampling);

    if (used.hosted) {
        sampled->texture = used.host_texture;
        return ag_check_host_texture(&renderer->gl, &renderer->host_checks, &used,
                                     &renderer->error);
    }
    if (storage && sampler.samples) {
        sampled->texture = storage->multisampled[slot_of(&used)].name;
        return AG_OK;
    }
    AgStoredTexture *stored;
    AG_TRY(find_stored(renderer, &used, sampler, &stored, &info.format));
    sampled->texture = stored->object.name;
    bool is_stale = settings.mipmaps && !has_levels && !stored->mipmaps_current;
    return is_stale ? make_mipmaps(renderer, &used, sampled->binding, stored, info) : AG_OK;
}
