#include "scene/target.h"

#include "base/fail.h"
#include "base/id.h"
#include "base/numbers.h"

AgRenderTarget ag_color_target(int width, int height, AgFormat format) {
    return (AgRenderTarget){
        .id = ag_new_id(), .width = width, .height = height, .format = format, .samples = 1};
}

AgRenderTarget ag_render_target(int width, int height) {
    AgRenderTarget target = ag_color_target(width, height, AG_FORMAT_SRGBA8);
    target.depth = AG_DEPTH_RENDERBUFFER;
    return target;
}

AgRenderTarget ag_target_clone(const AgRenderTarget *target) {
    AgRenderTarget clone = *target;
    clone.id = ag_new_id();
    return clone;
}

/* The size and format only describe: the pixels are found by id when the texture is sampled. */
static AgTexture texture_of(const AgRenderTarget *target, AgTextureKind kind, AgFormat format) {
    return (AgTexture){
        .id = target->id,
        .label = target->label,
        .kind = kind,
        .image = {ag_level_size(target->width, target->level),
                  ag_level_size(target->height, target->level), format},
        .hosted = target->hosted,
        .shape = target->shape,
        .layers = target->layers,
        .layer = target->layer,
        .level = target->level,
    };
}

AgTexture ag_target_color(const AgRenderTarget *target) {
    AgTexture texture = texture_of(target, AG_TEXTURE_COLOR, target->format);
    texture.encoding = target->encoding;
    return texture;
}

AgTexture ag_target_attachment(const AgRenderTarget *target, int slot) {
    if (slot == 0)
        return ag_target_color(target);
    bool exists = slot > 0 && slot < AG_MAX_ATTACHMENTS;
    AgTexture texture =
        texture_of(target, AG_TEXTURE_COLOR, exists ? target->extra[slot - 1] : AG_FORMAT_NONE);
    texture.slot = slot;
    return texture;
}

AgTexture ag_target_depth(const AgRenderTarget *target) {
    AgTexture texture = texture_of(target, AG_TEXTURE_DEPTH, AG_FORMAT_R32F);
    texture.filter = AG_FILTER_NEAREST;
    if (ag_borrows_depth(target)) {
        texture.id = target->depth_from;
        texture.layer = texture.level = 0;
    }
    return texture;
}

AgFormat ag_attachment_format(const AgRenderTarget *target, int slot) {
    AgFormat format = target->format;
    for (int i = 0; i < slot && (i == 0 || format != AG_FORMAT_NONE); i++)
        format = target->extra[i];
    return format;
}

int ag_id_attachment(const AgRenderTarget *target) {
    for (int slot = 0; slot < AG_MAX_ATTACHMENTS; slot++)
        if (ag_attachment_format(target, slot) == AG_FORMAT_ID)
            return slot;
    return -1;
}

bool ag_is_data(AgFormat format) {
    return format == AG_FORMAT_ID || format == AG_FORMAT_R32F || format == AG_FORMAT_RGBA8 ||
           (format >= AG_FORMAT_R8 && format <= AG_FORMAT_RG16F);
}

bool ag_fits_in_memory(AgFormat format) {
    return format != AG_FORMAT_NONE && format != AG_FORMAT_RGBA16F &&
           (unsigned)format <= AG_FORMAT_RG8;
}

bool ag_borrows_depth(const AgRenderTarget *target) {
    return target->depth_from && target->depth_from != target->id;
}

int ag_layer_count(AgShape shape, int layers) {
    return shape == AG_SHAPE_2D ? 1 : shape == AG_SHAPE_CUBE ? 6 : layers;
}

int ag_level_size(int size, int level) {
    return level > 0 && size > 0 ? ag_max(size >> ag_min(level, 30), 1) : size;
}

static bool has_viewport(const AgRenderTarget *target) {
    AgRect part = target->viewport;
    return part.x || part.y || part.width || part.height;
}

AgStatus ag_check_viewport(const AgRenderTarget *target, AgError *error) {
    AgRect part = target->viewport;
    int width = ag_level_size(target->width, target->level),
        height = ag_level_size(target->height, target->level);
    if (!has_viewport(target) ||
        (part.x >= 0 && part.y >= 0 && part.width >= 0 && part.height >= 0 &&
         part.width <= (int64_t)width - part.x && part.height <= (int64_t)height - part.y))
        return AG_OK;
    return AG_FAIL(error, AG_ERROR_INVALID,
                   "the viewport of %dx%d at (%d, %d) lies outside target \"%s\", which is %dx%d",
                   part.width, part.height, part.x, part.y, ag_label(target->label), width, height);
}

bool ag_viewport_is_empty(const AgRenderTarget *target) {
    return has_viewport(target) && (target->viewport.width == 0 || target->viewport.height == 0);
}

AgRect ag_target_area(const AgRenderTarget *target) {
    int height = ag_level_size(target->height, target->level);
    if (!has_viewport(target))
        return (AgRect){0, 0, ag_level_size(target->width, target->level), height};
    AgRect area = target->viewport;
    /* The viewport may not have been checked yet, so this must not overflow. */
    area.y = (int)((int64_t)height - area.y - area.height);
    return area;
}

bool ag_is_plain(const AgRenderTarget *target) {
    return target->shape == AG_SHAPE_2D && target->levels <= 1 && !has_viewport(target);
}
