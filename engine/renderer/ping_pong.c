#include <afterglow/ping_pong.h>

#include "renderer/services.h"
#include "scene/material.h"

#include "rescale.frag.h"

AgPingPong ag_ping_pong(int width, int height, AgFormat format) {
    AgRenderTarget first = ag_color_target(width, height, format);
    first.label = "ping-pong";
    return (AgPingPong){first, ag_target_clone(&first)};
}

void ag_ping_pong_swap(AgPingPong *pair) {
    *pair = (AgPingPong){pair->write, pair->read};
}

AgStatus ag_ping_pong_pass(AgRenderer *renderer, AgPingPong *pair, AgMaterial *material,
                           const char *sampler, const AgView *view) {
    AgTexture latest = ag_target_color(&pair->read);
    const AgValue *earlier = ag_material_value(material, sampler);
    if (earlier && earlier->type == AG_TYPE_TEXTURE) {
        const AgTexture *settings = &earlier->texture;
        if (settings->id == pair->read.id || settings->id == pair->write.id)
            latest = ag_target_attachment(&pair->read, settings->slot);
        latest.filter = settings->filter;
        latest.wrap = settings->wrap;
        latest.mipmaps = settings->mipmaps;
        latest.anisotropy = settings->anisotropy;
    }
    ag_material_set_texture(material, sampler, latest);
    AG_TRY(ag_render_pass(renderer, material, view, &pair->write));
    ag_ping_pong_swap(pair);
    return AG_OK;
}

static AgStatus rescale_layer(AgRenderer *renderer, AgRenderTarget from, AgRenderTarget to,
                              int layer) {
    static const char *const names[AG_MAX_ATTACHMENTS] = {"image0", "image1", "image2", "image3"};
    from.layer = to.layer = layer;
    from.level = to.level = 0;
    to.viewport = (AgRect){0};
    AgMaterial rescale = ag_material(rescale_frag);
    rescale.label = "rescale";
    for (int slot = 0; slot < AG_MAX_ATTACHMENTS; slot++) {
        AgTexture image = ag_target_attachment(&from, slot);
        AgTextureInfo info;
        /* An attachment that was added since the last draw has nothing to rescale. */
        if (!ag_attachment_format(&to, slot) ||
            ag_describe_texture(renderer, &image, &info) != AG_OK)
            continue;
        image.filter = info.filterable ? AG_FILTER_LINEAR : AG_FILTER_NEAREST;
        ag_material_set_texture(&rescale, info.format == AG_FORMAT_ID ? "ids" : names[slot], image);
    }
    return ag_render_pass(renderer, &rescale, NULL, &to);
}

AgStatus ag_ping_pong_resize(AgRenderer *renderer, AgPingPong *pair, int width, int height) {
    if (width == 0 || height == 0 || (width == pair->read.width && height == pair->read.height))
        return AG_OK;
    AgRenderTarget resized = pair->write;
    resized.width = width;
    resized.height = height;
    for (int layer = 0; layer < ag_layer_count(resized.shape, resized.layers); layer++)
        AG_TRY(rescale_layer(renderer, pair->read, resized, layer));
    pair->write = pair->read;
    pair->write.width = width;
    pair->write.height = height;
    pair->read = resized;
    return AG_OK;
}

void ag_ping_pong_release(AgRenderer *renderer, const AgPingPong *pair) {
    ag_release(renderer, pair->read.id);
    ag_release(renderer, pair->write.id);
}
