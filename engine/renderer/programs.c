#include "renderer/programs.h"

#include "base/encoding.h"
#include "base/id.h"
#include "renderer/outputs.h"
#include "renderer/renderer.h"
#include "renderer/targets.h"

#include "pass.vert.h"
#include "standard.vert.h"

#include <stdio.h>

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

static AgStatus keep(AgRenderer *renderer, uint64_t key, AgGlProgram linked, AgProgram **kept) {
    AgGl *gl = &renderer->gl;
    AgProgram *program = *kept = ag_cache_get(&renderer->programs, gl, key, &program_kind);
    if (!program) {
        ag_gl_free_program(gl, &linked);
        return AG_OUT_OF_MEMORY(&renderer->error);
    }
    program->linked = linked;
    program->serial = ag_new_id();
    program->last_call = renderer->call_count;
    program->outputs = 1;
    program->model = gl->api.GetUniformLocation(linked.object.name, "ag_model");
    program->normal_matrix = gl->api.GetUniformLocation(linked.object.name, "ag_normal_matrix");
    program->node_id = gl->api.GetUniformLocation(linked.object.name, "ag_node_id");
    program->reprojection = gl->api.GetUniformLocation(linked.object.name, "ag_reprojection");
    program->instance = gl->api.GetAttribLocation(linked.object.name, "ag_instance");
    program->instance_color = gl->api.GetAttribLocation(linked.object.name, "ag_instance_color");
    return AG_OK;
}

static AgStatus build(AgRenderer *renderer, uint64_t key, const char *label, const char *macros,
                      const AgShader *vertex, AgSource *fragment, AgProgram **program) {
    AgSource vertex_source = {0};
    ag_text_add(&vertex_source.text, macros);
    ag_source_add(&vertex_source, vertex);
    AgGlProgram linked;
    AgStatus status =
        ag_gl_link(&renderer->gl, &linked, label, &vertex_source, fragment, &renderer->error);
    ag_source_free(&vertex_source);
    ag_source_free(fragment);
    return status == AG_OK ? keep(renderer, key, linked, program) : status;
}

AgStatus ag_build_program(AgRenderer *renderer, uint64_t key, const char *label,
                          const AgShader *vertex, AgSource *fragment, AgProgram **program) {
    return build(renderer, key, label, "", vertex ? vertex : &pass_vert, fragment, program);
}

/* A mesh's colour is encoded for its target. A pass's is stored as it is. */
static AgOutputs outputs_for(const AgMaterial *material, AgDrawKind kind,
                             const AgRenderTarget *target) {
    AgOutputs outputs = {ag_id_attachment(target), .add_id = kind != AG_DRAW_PASS};
    if (kind == AG_DRAW_PASS || target->encoding == AG_ENCODING_LINEAR)
        return outputs;
    outputs.premultiply = material->blend != AG_BLEND_NONE;
    outputs.encoding = outputs.premultiply ? AG_ENCODING_SRGB : target->encoding;
    outputs.unbounded = ag_format_is_float(target->format);
    return outputs;
}

AgStatus ag_material_program(AgRenderer *renderer, const AgMaterial *material, AgDrawKind kind,
                             const AgSceneLayers *layers, const AgRenderTarget *target,
                             AgProgram **program) {
    const char *label = ag_label(material->label);
    if (!material->fragment.source)
        return AG_FAIL(&renderer->error, AG_ERROR_INVALID,
                       "material \"%s\" has no fragment shader; make it with ag_material()", label);
    const AgShader *vertex = material->vertex.source ? &material->vertex : &standard_vert;
    if (kind == AG_DRAW_PASS)
        vertex = &pass_vert;
    AgOutputs outputs = outputs_for(material, kind, target);
    if (layers) {
        outputs.normal_slot = layers->normal_slot;
        outputs.velocity_slot = layers->velocity_slot;
        outputs.add_layers = material->depth_write;
    }
    const int variant[] = {outputs.id_slot,     (int)outputs.encoding, outputs.unbounded,
                           outputs.premultiply, outputs.normal_slot,   outputs.velocity_slot,
                           outputs.add_layers};
    uint64_t key = ag_hash_bytes(ag_hash_shader(kind, vertex), variant, sizeof variant);
    key = ag_hash_shader(key, &material->fragment);
    *program = ag_find_program(renderer, key);
    if (*program)
        return AG_OK;

    char macros[64];
    bool vertex_normals = outputs.add_layers && outputs.normal_slot && vertex == &standard_vert;
    snprintf(macros, sizeof macros, "%s%s",
             kind == AG_DRAW_INSTANCES ? "#define AG_INSTANCED\n" : "",
             vertex_normals ? "#define AG_VERTEX_NORMALS\n" : "");
    AgSource fragment = {0};
    ag_text_add(&fragment.text, macros);
    unsigned written = ag_add_with_outputs(&fragment, &material->fragment, outputs);
    AG_TRY(build(renderer, key, label, macros, vertex, &fragment, program));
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
