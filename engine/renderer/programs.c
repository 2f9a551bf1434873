#include "renderer/programs.h"

#include "base/encoding.h"
#include "base/id.h"
#include "renderer/renderer.h"
#include "scene/material.h"

#include "pass.vert.h"
#include "standard.vert.h"

enum { MAX_IDLE_PROGRAMS = 256 };

static void release_entry(AgGl *gl, AgEntry *entry) {
    ag_gl_free_program(gl, &((AgProgram *)entry)->linked);
}

static const AgEntryKind program_kind = {sizeof(AgProgram), release_entry};

AgProgram *ag_find_program(AgRenderer *renderer, uint64_t key) {
    AgProgram *program = ag_cache_find(&renderer->programs, key, &program_kind);
    if (program)
        program->last_call = renderer->call_count;
    return program;
}

static uint64_t input_layout(const AgGlProgram *linked) {
    uint64_t layout = 1;
    for (int i = 0; i < linked->input_count; i++) {
        const AgGlVariable *input = &linked->inputs[i];
        const GLint place[] = {input->location, (GLint)input->type};
        layout = ag_hash_bytes(ag_hash_string(layout, input->name), place, sizeof place);
    }
    return layout;
}

static AgStatus keep(AgRenderer *renderer, uint64_t key, AgGlProgram linked, AgProgram **kept) {
    AgGl *gl = &renderer->gl;
    AgProgram *program = *kept = ag_cache_get(&renderer->programs, gl, key, &program_kind);
    if (!program) {
        ag_gl_free_program(gl, &linked);
        return AG_OUT_OF_MEMORY(&renderer->error);
    }
    program->linked = linked;
    program->serial = ag_new_id();
    program->input_layout = input_layout(&program->linked);
    program->last_call = renderer->call_count;
    program->outputs = 1;
    program->model = gl->api.GetUniformLocation(linked.object.name, "ag_model");
    program->normal_matrix = gl->api.GetUniformLocation(linked.object.name, "ag_normal_matrix");
    program->node_id = gl->api.GetUniformLocation(linked.object.name, "ag_node_id");
    program->reprojection = gl->api.GetUniformLocation(linked.object.name, "ag_reprojection");
    program->merged_world = gl->api.GetAttribLocation(linked.object.name, "ag_merged_world");
    program->merged_color = gl->api.GetAttribLocation(linked.object.name, "ag_merged_color");
    return AG_OK;
}

static AgStatus build(AgRenderer *renderer, uint64_t key, const char *label, AgVariant variant,
                      const AgShader *vertex, AgSource *fragment, AgProgram **program) {
    AgSource vertex_source = {0};
    ag_write_vertex_shader(&vertex_source, vertex, variant);
    AgGlProgram linked;
    AgStatus status =
        ag_gl_link(&renderer->gl, &linked, label, &vertex_source, fragment, &renderer->error);
    ag_source_free(&vertex_source);
    ag_source_free(fragment);
    return status == AG_OK ? keep(renderer, key, linked, program) : status;
}

AgStatus ag_build_program(AgRenderer *renderer, uint64_t key, const char *label,
                          const AgShader *vertex, AgSource *fragment, AgProgram **program) {
    return build(renderer, key, label, (AgVariant){0}, vertex ? vertex : &pass_vert, fragment,
                 program);
}

static AgVariant complete(AgVariant variant, const AgMaterial *material,
                          const AgRenderTarget *target) {
    AgRect area = ag_target_area(target);
    variant.features |= area.x || area.y ? AG_VIEWPORT : 0;
    variant.id_slot = ag_id_attachment(target);
    if (!(variant.features & AG_MESH))
        return variant;
    if (material->vertex.source)
        variant.features &= ~(unsigned)(AG_NO_VERTEX_COLOR | AG_NO_POINTS);
    else
        variant.features |= AG_STANDARD_VERTEX;
    variant.features |= ag_is_lit_image(material) ? AG_LIT_IMAGE : 0;
    variant.features |=
        material->depth_write && ag_layer_attachments(variant) ? AG_WRITES_LAYERS : 0;
    variant.has_color = target->format != AG_FORMAT_NONE || target->extra[0] != AG_FORMAT_NONE;
    /* A mesh's colour is encoded for its target. A pass's is stored as it is. */
    if (target->encoding != AG_ENCODING_LINEAR) {
        variant.premultiply = material->blend != AG_BLEND_NONE;
        variant.encoding = variant.premultiply ? AG_ENCODING_SRGB : target->encoding;
        variant.unbounded = ag_format_is_float(target->format);
    }
    return variant;
}

AgStatus ag_material_program(AgRenderer *renderer, const AgMaterial *material, AgVariant variant,
                             const AgRenderTarget *target, AgProgram **program) {
    const char *label = ag_label(material->label);
    if (!material->fragment.source)
        return AG_FAIL(&renderer->error, AG_ERROR_INVALID,
                       "material \"%s\" has no fragment shader; make it with ag_material()", label);
    variant = complete(variant, material, target);
    const AgShader *vertex = material->vertex.source ? &material->vertex : &standard_vert;
    if (!(variant.features & AG_MESH))
        vertex = &pass_vert;
    uint64_t key = ag_hash_shader(ag_hash_bytes(0, &variant, sizeof variant), vertex);
    key = ag_hash_shader(key, &material->fragment);
    *program = ag_find_program(renderer, key);
    if (*program)
        return AG_OK;

    AgSource fragment = {0};
    unsigned written = ag_write_fragment_shader(&fragment, &material->fragment, variant);
    AG_TRY(build(renderer, key, label, variant, vertex, &fragment, program));
    (*program)->outputs = written;
    return AG_OK;
}

void ag_evict_programs(AgRenderer *renderer) {
    while (renderer->programs.first && ag_cache_count(&renderer->programs) > MAX_IDLE_PROGRAMS) {
        const AgProgram *oldest = (const AgProgram *)renderer->programs.first;
        for (const AgProgram *program = oldest; program; program = program->entry.hh.next)
            if (program->last_call < oldest->last_call)
                oldest = program;
        if (oldest->last_call == renderer->call_count)
            return;
        ag_cache_remove(&renderer->programs, &renderer->gl, oldest->entry.key);
    }
}
