/* Copies between like targets, which need no shader. */
#include "renderer/renderer.h"
#include "renderer/targets.h"

bool ag_can_blit(AgRenderer *renderer, const AgTexture *source, const AgRenderTarget *target) {
    const AgTargetStorage *from = ag_target_find(renderer, source->id);
    return from && source->kind == AG_TEXTURE_COLOR && source->slot == 0 &&
           source->id != target->id && !target->hosted && target->samples <= 1 &&
           from->description.samples <= 1 && ag_is_plain(target) &&
           from->extent.shape == AG_SHAPE_2D && from->extent.levels == 1 &&
           from->formats[0] == target->format && from->description.width == target->width &&
           from->description.height == target->height;
}

AgStatus ag_blit(AgRenderer *renderer, const AgTexture *source, const AgRenderTarget *target) {
    AgGl *gl = &renderer->gl;
    AgTargetStorage *to;
    AG_TRY(ag_target_prepare(renderer, target, &to));
    ag_storage_bind(gl, to, 0, 1);
    gl->api.BindFramebuffer(GL_READ_FRAMEBUFFER,
                            ag_target_find(renderer, source->id)->framebuffer.name);
    gl->api.ReadBuffer(ag_color_point(0));
    gl->api.BlitFramebuffer(0, 0, target->width, target->height, 0, 0, target->width,
                            target->height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    gl->stats.passes++;
    return AG_OK;
}
