/* Draws that cover a target: passes, copies and clears. */
#include "base/encoding.h"
#include "renderer/draw.h"
#include "renderer/loops.h"
#include "renderer/programs.h"
#include "renderer/renderer.h"
#include "renderer/targets.h"
#include "renderer/uniforms.h"
#include "scene/material.h"
#include "scene/values.h"

#include "convert.frag.h"
#include "copy.frag.h"

#include <stdio.h>

static const AgTexture *find_host_depth(const AgPass *pass) {
    for (const AgScope *scope = pass->scopes; scope < pass->scopes + pass->scope_count; scope++) {
        for (int i = 0; i < scope->count; i++) {
            const AgValue *value = &scope->uniforms[i].value;
            if (value->type == AG_TYPE_TEXTURE && value->texture.hosted &&
                value->texture.kind == AG_TEXTURE_DEPTH && value->texture.shape == AG_SHAPE_2D)
                return &value->texture;
        }
    }
    return NULL;
}

/* `material` is NULL for the engine's own passes. */
static AgStatus submit_pass(AgRenderer *renderer, const AgPass *pass, AgScope built_in,
                            const AgMaterial *material, const AgRenderTarget *target) {
    AgDrawState asked = {0};
    if (material)
        AG_TRY(ag_material_state(renderer, material, &material->stencil, target, &asked));
    if (!pass->program->outputs && !asked.skip_color)
        return AG_FAIL(&renderer->error, AG_ERROR_INVALID,
                       "\"%s\" has no output for target \"%s\": colour needs an `out vec4`, and "
                       "ids an `out uint`",
                       ag_label(pass->label), ag_label(target->label));
    AgUniformSource source = {pass->label, pass->scopes, pass->scope_count, built_in, target};
    AgDrawSetup setup = {pass->program, .state = {asked.blend, .skip_color = asked.skip_color,
                                                  .stencil = asked.stencil}};
    AgDraw draw = {.vertices.geometry = pass->quad ? &renderer->quad : &renderer->triangle};
    ag_draw_list_empty(&renderer->draws);
    AG_TRY(ag_gather_built_ins(renderer, &source, &setup));
    AG_TRY(ag_gather_uniforms(renderer, &source, &setup));
    if (material)
        AG_TRY(ag_check_spelling(renderer, material, &setup));
    AG_TRY(ag_list_setup(renderer, &setup, &draw.setup));
    AG_TRY(ag_list_draw(renderer, &draw, 0));
    const AgTexture *depth =
        target->hosted && !ag_uses_stencil(&asked.stencil) ? find_host_depth(pass) : NULL;
    AgDetachedDepth detached =
        depth ? ag_detach_host_depth(&renderer->gl, &renderer->host_checks, depth, target)
              : (AgDetachedDepth){0};
    AgStatus status = ag_submit(
        renderer, &(AgSubmission){.target = target,
                                  .view = pass->view,
                                  .area = pass->area,
                                  .clear = pass->quad,
                                  .pace = renderer->is_exporting ? &pass->program->pace : NULL});
    ag_reattach_host_depth(&renderer->gl, &detached);
    return status;
}

AgStatus ag_draw_pass(AgRenderer *renderer, const AgPass *pass, const AgRenderTarget *target) {
    if (!ag_checks_loops(renderer, pass->program))
        return submit_pass(renderer, pass, (AgScope){0}, NULL, target);
    AgUniform turns = ag_begin_loop_check(&renderer->gl, &renderer->loop_query);
    AgStatus status = submit_pass(renderer, pass, (AgScope){&turns, 1}, NULL, target);
    AgRect area = pass->area.width > 0 ? pass->area : ag_target_area(target);
    if (!ag_end_loop_check(&renderer->gl, renderer->loop_query, area) && status == AG_OK)
        return AG_FAIL(&renderer->error, AG_ERROR_LIMIT,
                       "\"%s\" loops more than 65,535 times for a pixel, where llvmpipe cuts loops "
                       "short; make it loop less, or use a GPU",
                       ag_label(pass->label));
    return status;
}

static AgStatus render_pass(AgRenderer *renderer, const AgMaterial *material, const AgView *wanted,
                            const AgRenderTarget *target) {
    AgView view;
    AgScope own = {material->uniforms, material->uniform_count};
    AgPass pass = {.label = material->label, .scopes = &own, .scope_count = 1, .view = &view};
    AG_TRY(ag_resolve_view(renderer, wanted, target, &view));
    AG_TRY(ag_material_program(renderer, material, (AgVariant){0}, target, &pass.program));
    AgUniform built_in[AG_VIEW_UNIFORMS];
    ag_view_uniforms(&view, target, built_in);
    return submit_pass(renderer, &pass, (AgScope){built_in, AG_VIEW_UNIFORMS}, material, target);
}

AgStatus ag_render_pass(AgRenderer *renderer, const AgMaterial *material, const AgView *view,
                        const AgRenderTarget *target) {
    target = ag_destination(renderer, target);
    ag_enter(renderer);
    return ag_leave(renderer, target ? render_pass(renderer, material, view, target) : AG_OK);
}

AgStatus ag_copy(AgRenderer *renderer, AgTexture source, const AgRenderTarget *target) {
    AgTextureInfo info = {0};
    const AgRenderTarget *to = target ? target : &renderer->window;
    AgRect area = ag_target_area(to);
    /* At the same size a filter would only add its rounding. */
    if (ag_describe_texture(renderer, &source, &info) == AG_OK &&
        (!info.filterable || (info.width == area.width && info.height == area.height)))
        source.filter = AG_FILTER_NEAREST;
    AgMaterial copy = ag_material(copy_frag);
    copy.label = "copy";
    char converting[512];
    if (source.encoding != to->encoding) {
        snprintf(converting, sizeof converting,
                 "#define FROM %d, bool(%d)\n#define TO %d, bool(%d)\n%s", source.encoding,
                 ag_format_is_float(info.format), to->encoding, ag_format_is_float(to->format),
                 convert_frag.source);
        copy.fragment.source = converting;
    }
    ag_material_set_texture(&copy, "image", source);
    return ag_render_pass(renderer, &copy, NULL, target);
}

AgStatus ag_clear(AgRenderer *renderer, AgColor color, const AgRenderTarget *target) {
    AgSubmission clear = {
        .target = ag_destination(renderer, target), .clear = true, .background = color};
    ag_enter(renderer);
    ag_draw_list_empty(&renderer->draws);
    return ag_leave(renderer, clear.target ? ag_submit(renderer, &clear) : AG_OK);
}

static AgStatus fill(AgRenderer *renderer, int slot, AgValue value, const AgRenderTarget *target) {
    AgError *error = &renderer->error;
    const char *label = ag_label(target->label);
    AgFormat format =
        (unsigned)slot < AG_MAX_ATTACHMENTS ? ag_attachment_format(target, slot) : AG_FORMAT_NONE;
    if (format == AG_FORMAT_NONE)
        return AG_FAIL(error, AG_ERROR_INVALID, "target \"%s\" has no colour attachment %d", label,
                       slot);
    bool is_id = format == AG_FORMAT_ID;
    if (value.count > 0 || (is_id ? value.type != AG_TYPE_UINT
                                  : value.type < AG_TYPE_FLOAT || value.type > AG_TYPE_VEC4))
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "attachment %d of target \"%s\" is %s, so fill it with %s", slot, label,
                       ag_format_name(format), is_id ? "ag_uint()" : "ag_float() or a vector");
    if (ag_value_check(&value, error) != AG_OK)
        return AG_FAIL(error, AG_ERROR_NOT_FINITE,
                       "the value to fill target \"%s\" with is not finite", label);
    const uint32_t id[4] = {value.u};
    AgClear clear = {1U << slot, slot, is_id ? (const void *)id : value.f};
    if (target->viewport.width > 0)
        clear.area = ag_target_area(target);
    AgTargetStorage *storage;
    AG_TRY(ag_target_prepare(renderer, target, &storage));
    for (int surface = 0; surface < storage->surface_count; surface++)
        ag_storage_clear(&renderer->gl, storage, surface, &clear);
    return AG_OK;
}

AgStatus ag_fill(AgRenderer *renderer, int slot, AgValue value, const AgRenderTarget *target) {
    target = ag_destination(renderer, target);
    ag_enter(renderer);
    return ag_leave(renderer, target ? fill(renderer, slot, value, target) : AG_OK);
}
