/* Draws that cover a target: passes, copies and clears. */
#include "base/encoding.h"
#include "renderer/renderer.h"

#include "convert.frag.h"
#include "copy.frag.h"

#include <stdio.h>

static AgStatus submit_pass(AgRenderer *renderer, const AgPass *pass, AgScope built_in,
                            AgBlend blend, const AgRenderTarget *target) {
    if (!pass->program->outputs)
        return AG_FAIL(&renderer->error, AG_ERROR_INVALID,
                       "\"%s\" has no output for target \"%s\": colour needs an `out vec4`, and "
                       "ids an `out uint`",
                       ag_label(pass->label), ag_label(target->label));
    AgUniformSource source = {pass->label, pass->scopes, pass->scope_count, built_in, target};
    AgDraw draw = {.program = pass->program,
                   .geometry = pass->quad ? &renderer->quad : &renderer->triangle,
                   .state = {blend}};
    ag_draw_list_empty(&renderer->draws);
    AG_TRY(ag_gather_uniforms(renderer, pass->program, &source, &draw.bindings));
    AG_TRY(ag_list_draw(renderer, &draw, 0));
    return ag_submit(renderer, &(AgSubmission){.target = target,
                                               .view = pass->view,
                                               .area = pass->area,
                                               .clear = pass->quad});
}

AgStatus ag_draw_pass(AgRenderer *renderer, const AgPass *pass, const AgRenderTarget *target) {
    return submit_pass(renderer, pass, (AgScope){0}, AG_BLEND_NONE, target);
}

static AgStatus render_pass(AgRenderer *renderer, const AgMaterial *material, const AgView *wanted,
                            const AgRenderTarget *target) {
    AgView view;
    AgDrawState state;
    AgScope own = {material->uniforms, material->uniform_count};
    AgPass pass = {.label = material->label, .scopes = &own, .scope_count = 1, .view = &view};
    AG_TRY(ag_resolve_view(renderer, wanted, target, &view));
    AG_TRY(ag_material_state(renderer, material, target, &state));
    AG_TRY(ag_material_program(renderer, material, AG_DRAW_PASS, NULL, target, &pass.program));
    AgUniform built_in[AG_VIEW_UNIFORMS];
    ag_view_uniforms(&view, built_in);
    return submit_pass(renderer, &pass, (AgScope){built_in, AG_VIEW_UNIFORMS}, state.blend, target);
}

AgStatus ag_render_pass(AgRenderer *renderer, const AgMaterial *material, const AgView *view,
                        const AgRenderTarget *target) {
    target = ag_destination(renderer, target);
    ag_enter(renderer);
    return ag_leave(renderer, target ? render_pass(renderer, material, view, target) : AG_OK);
}

AgStatus ag_copy(AgRenderer *renderer, AgTexture source, const AgRenderTarget *target) {
    AgTextureInfo info = {0};
    if (ag_describe_texture(renderer, &source, &info) == AG_OK && !info.filterable)
        source.filter = AG_FILTER_NEAREST;
    const AgRenderTarget *to = target ? target : &renderer->window;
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
