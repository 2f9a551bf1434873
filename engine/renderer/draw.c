#include "renderer/draw.h"

#include "base/encoding.h"
#include "renderer/geometry.h"
#include "renderer/renderer.h"
#include "renderer/resolve.h"
#include "renderer/targets.h"
#include "renderer/uniforms.h"
#include "scene/material.h"

#include <cglm/cglm.h>

static AgStatus check_stencil(AgRenderer *renderer, const AgStencil *stencil, const char *label,
                              const AgRenderTarget *target) {
    unsigned operations = stencil->pass | stencil->fail | stencil->depth_fail;
    unsigned bytes = (unsigned)(stencil->reference | stencil->read_mask | stencil->write_mask);
    if ((unsigned)stencil->test > AG_COMPARE_GREATER_EQUAL ||
        operations > AG_STENCIL_DECREMENT_WRAP || bytes > 255)
        return AG_FAIL(&renderer->error, AG_ERROR_INVALID,
                       "material \"%s\": its stencil has a field out of range; the reference and "
                       "masks run from 0 to 255",
                       label);
    if (!ag_target_has_stencil(renderer, target))
        return AG_FAIL(&renderer->error, AG_ERROR_INVALID,
                       "material \"%s\" uses a stencil, and target \"%s\" has none; set `stencil` "
                       "on the target, or on the picture that draws it",
                       label, ag_label(target->label));
    return AG_OK;
}

AgStatus ag_material_state(AgRenderer *renderer, const AgMaterial *material,
                           const AgStencil *stencil, const AgRenderTarget *target,
                           AgDrawState *state) {
    AgError *error = &renderer->error;
    const char *label = ag_label(material->label);
    if (material->uniform_count > AG_MAX_UNIFORMS)
        return AG_FAIL(error, AG_ERROR_LIMIT,
                       "material \"%s\" has more than %d uniforms; gather some into an array",
                       label, AG_MAX_UNIFORMS);
    if ((unsigned)material->blend > AG_BLEND_MAX || (unsigned)material->cull > AG_CULL_FRONT)
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "material \"%s\": its blend or cull is out of range", label);
    for (int slot = 0; material->blend != AG_BLEND_NONE && slot < AG_MAX_ATTACHMENTS; slot++)
        if (!renderer->gl.driver.float_blending &&
            ag_gl_is_float32(ag_attachment_format(target, slot)))
            return AG_FAIL(error, AG_ERROR_UNSUPPORTED,
                           "material \"%s\" cannot blend into the 32-bit target \"%s\" without "
                           "GL_EXT_float_blend; use RGBA16F",
                           label, ag_label(target->label));
    const float *offset = material->polygon_offset;
    if (!ag_all_finite(offset, 2))
        return AG_FAIL(error, AG_ERROR_NOT_FINITE,
                       "material \"%s\": its polygon_offset is not finite", label);
    *state = (AgDrawState){material->blend,
                           material->cull,
                           material->depth_test,
                           material->depth_write,
                           .skip_color = material->skip_color,
                           .polygon_offset = {offset[0], offset[1]},
                           .stencil =
                               ag_uses_stencil(&material->stencil) ? material->stencil : *stencil};
    return ag_uses_stencil(&state->stencil)
               ? check_stencil(renderer, &state->stencil, label, target)
               : AG_OK;
}

AgStatus ag_list_setup(AgRenderer *renderer, const AgDrawSetup *setup, int *index) {
    *index = renderer->draws.setups.count;
    return AG_PUSH(renderer->draws.setups, *setup) ? AG_OK : AG_OUT_OF_MEMORY(&renderer->error);
}

static const AgDrawSetup *setup_of(const AgDrawList *list, const AgDraw *draw) {
    return &list->setups.items[draw->setup];
}

AgStatus ag_list_draw(AgRenderer *renderer, AgDraw *draw, float depth) {
    AgDrawList *list = &renderer->draws;
    const AgDraw *previous = list->draws.count ? &list->draws.items[list->draws.count - 1] : NULL;
    if (previous && previous->vertices.geometry == draw->vertices.geometry)
        draw->vertices = previous->vertices;
    else
        AG_TRY(ag_geometry_prepare(renderer, draw->vertices.geometry, &draw->vertices.storage));
    if (draw->instances.geometry)
        AG_TRY(ag_geometry_prepare(renderer, draw->instances.geometry, &draw->instances.storage));
    bool blended = setup_of(list, draw)->state.blend != AG_BLEND_NONE;
    if ((blended && !AG_PUSH(list->deferred, (AgDeferredDraw){depth, list->draws.count})) ||
        !AG_PUSH(list->draws, *draw))
        return AG_OUT_OF_MEMORY(&renderer->error);
    return AG_OK;
}

/* The cofactors: the inverse transpose up to its scale, and defined for a flattened node too. */
static void set_normal_matrix(AgGl *gl, GLint location, const AgDraw *draw) {
    mat3 axes, cofactors;
    for (size_t i = 0; i < 3; i++)
        memcpy(axes[i], &draw->place.world[4 * i], sizeof axes[i]);
    for (int i = 0; i < 3; i++)
        glm_vec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3], cofactors[i]);
    float determinant = glm_vec3_dot(axes[0], cofactors[0]);
    if (fabsf(determinant) > FLT_MIN)
        glm_mat3_scale(cofactors, 1 / determinant);
    gl->api.UniformMatrix3fv(location, 1, GL_FALSE, (const float *)cofactors);
}

enum { REMEMBERED_PROGRAMS = 16 };

typedef struct Playback {
    AgRenderer *renderer;
    const AgView *view;
    AgTargetStorage *target;
    int surface;
    unsigned layers;
    const AgDraw *previous;
    const AgDrawSetup *latest[REMEMBERED_PROGRAMS]; /* of each program, by its serial */
} Playback;

static void draw_geometry(AgGl *gl, const AgDraw *draw) {
    const AgGeometry *instances = draw->instances.geometry;
    ag_geometry_draw(gl, draw->vertices.geometry,
                     instances ? instances->vertex_count : ag_max(draw->merged_count, 1));
}

/* Normals and velocity have an alpha of 1, so AG_BLEND_OVER replaces them. Any other blend would
 * mix them, and GLES 3.0 blends all attachments alike, so they get a draw of their own. */
static void draw_layers_apart(Playback *playback, const AgDraw *draw) {
    AgGl *gl = &playback->renderer->gl;
    const AgDrawSetup *setup = setup_of(&playback->renderer->draws, draw);
    AgDrawState unblended = setup->state;
    unblended.blend = AG_BLEND_NONE;
    unblended.stencil.pass = unblended.stencil.fail = unblended.stencil.depth_fail =
        AG_STENCIL_KEEP;
    ag_storage_bind(gl, playback->target, playback->surface,
                    setup->program->outputs & ~playback->layers);
    draw_geometry(gl, draw);
    ag_storage_bind(gl, playback->target, playback->surface, playback->layers);
    ag_gl_set_draw_state(gl, &unblended, &setup->state);
    draw_geometry(gl, draw);
    playback->previous = NULL;
}

/* A copy of a geometry, with other arrays, may have taken its buffers since it was listed. */
static AgStatus bind_buffers(AgRenderer *renderer, const AgDraw *draw, const AgProgram *program) {
    AgBuffers both[] = {draw->vertices, draw->instances};
    for (int i = 0; i < AG_COUNT(both); i++)
        if (both[i].geometry && !ag_geometry_is_stored(both[i].storage, both[i].geometry))
            AG_TRY(ag_geometry_prepare(renderer, both[i].geometry, &both[i].storage));
    ag_geometry_bind(&renderer->gl, both[0], both[1], program);
    return AG_OK;
}

/* `current` is NULL if nothing is known of GL's state. */
static void apply_setup(Playback *playback, const AgDrawSetup *setup, const AgDrawSetup *current) {
    AgRenderer *renderer = playback->renderer;
    AgGl *gl = &renderer->gl;
    const AgProgram *program = setup->program;
    bool program_kept = current && current->program == program;
    if (!current || current->program->outputs != program->outputs)
        ag_storage_bind(gl, playback->target, playback->surface, program->outputs);
    const AgDrawSetup **latest = &playback->latest[program->serial % REMEMBERED_PROGRAMS];
    const AgDrawSetup *held = *latest && (*latest)->program == program ? *latest : NULL;
    *latest = setup;
    if (!program_kept) {
        gl->api.UseProgram(program->linked.object.name);
        ag_apply_uniforms(renderer, setup->built_ins, held ? &held->built_ins : NULL, false,
                          playback->view);
    }
    ag_apply_uniforms(renderer, setup->bindings, held ? &held->bindings : NULL, program_kept,
                      playback->view);
    ag_gl_set_draw_state(gl, &setup->state, current ? &current->state : NULL);
}

static AgStatus play(Playback *playback, const AgDraw *draw) {
    AgRenderer *renderer = playback->renderer;
    AgGl *gl = &renderer->gl;
    const AgDraw *previous = playback->previous;
    const AgDrawSetup *setup = setup_of(&renderer->draws, draw);
    const AgDrawSetup *current = previous ? setup_of(&renderer->draws, previous) : NULL;
    const AgProgram *program = setup->program;
    bool program_kept = previous && current->program == program;
    if (setup != current)
        apply_setup(playback, setup, current);
    if (!program_kept || previous->vertices.geometry != draw->vertices.geometry ||
        previous->instances.geometry != draw->instances.geometry)
        AG_TRY(bind_buffers(renderer, draw, program));

    if (program->model >= 0)
        gl->api.UniformMatrix4fv(program->model, 1, GL_FALSE, draw->place.world);
    if (program->normal_matrix >= 0)
        set_normal_matrix(gl, program->normal_matrix, draw);
    if (program->node_id >= 0)
        gl->api.Uniform1ui(program->node_id, draw->node_id);
    if (program->reprojection >= 0 &&
        (!program_kept || previous->reprojection != draw->reprojection))
        gl->api.UniformMatrix4fv(program->reprojection, 1, GL_FALSE,
                                 renderer->draws.reprojections.items[draw->reprojection].matrix);
    if (draw->merged_count > 0)
        ag_feed_merged(gl, program, renderer->draws.merged_buffer.object, draw->first_merged);
    playback->previous = draw;
    if (program->outputs & playback->layers && setup->state.blend > AG_BLEND_OVER)
        draw_layers_apart(playback, draw);
    else
        draw_geometry(gl, draw);
    return AG_OK;
}

static AgStatus play_all(Playback *playback, const AgDrawList *list) {
    for (int i = 0; i < list->draws.count; i++)
        if (setup_of(list, &list->draws.items[i])->state.blend == AG_BLEND_NONE)
            AG_TRY(play(playback, &list->draws.items[i]));
    for (int i = 0; i < list->deferred.count; i++)
        AG_TRY(play(playback, &list->draws.items[list->deferred.items[i].index]));
    return AG_OK;
}

static AgStatus play_in_bands(Playback *playback, const AgDrawList *list, AgBands bands) {
    do {
        ag_gl_scissor(bands.gl, bands.band);
        AG_TRY(play_all(playback, list));
    } while (ag_next_band(&bands));
    return AG_OK;
}

static AgStatus draw_surfaces(AgRenderer *renderer, const AgSubmission *submission,
                              AgTargetStorage *storage) {
    AgGl *gl = &renderer->gl;
    const AgRenderTarget *target = submission->target;
    AgRect area = ag_target_area(target), part = submission->area;
    if (part.width > 0)
        area = (AgRect){area.x + part.x, area.y + part.y, part.width, part.height};
    float background[4] = {0};
    if (target->format != AG_FORMAT_ID)
        ag_encode_color(background, submission->background, target->encoding,
                        ag_format_is_float(target->format));
    bool clears = submission->clear || submission->clear_depth;
    AgClear clear = {submission->clear ? ~0U : 0, .value = background,
                     .depth = !ag_borrows_depth(target),
                     .stencil = submission->clear && storage->description.stencil,
                     .depth_value = submission->reversed_depth ? 0 : 1};
    if (part.width > 0 || target->viewport.width > 0)
        clear.area = area;

    gl->api.Viewport(area.x, area.y, area.width, area.height);
    AgStatus status = AG_OK;
    for (int surface = 0; surface < storage->surface_count && status == AG_OK; surface++) {
        if (clears)
            ag_storage_clear(gl, storage, surface, &clear);
        /* Wide points reach past a viewport. */
        ag_gl_scissor(gl, clear.area);
        Playback playback = {renderer, submission->view, storage, surface, submission->layers};
        status = submission->pace && ag_needs_bands(gl, area)
                     ? play_in_bands(&playback, &renderer->draws,
                                     ag_start_bands(gl, area, submission->pace))
                     : play_all(&playback, &renderer->draws);
        ag_gl_scissor(gl, (AgRect){0});
    }
    return status;
}

AgStatus ag_submit(AgRenderer *renderer, const AgSubmission *submission) {
    AgDrawList *list = &renderer->draws;
    AgColor color = submission->background;
    if (submission->clear && !isfinite(color.r + color.g + color.b + color.a))
        return AG_FAIL(&renderer->error, AG_ERROR_NOT_FINITE,
                       "the colour to clear target \"%s\" to is not finite",
                       ag_label(submission->target->label));
    if (!ag_draw_list_sort(list))
        return AG_OUT_OF_MEMORY(&renderer->error);
    if (list->merged.count > 0)
        AG_TRY(ag_fill_buffer(&renderer->gl, &list->merged_buffer, GL_ARRAY_BUFFER,
                              (size_t)list->merged.count * sizeof(AgPlace), list->merged.items,
                              "merged meshes", &renderer->error));

    AgTargetStorage *storage;
    AG_TRY(ag_target_prepare(renderer, submission->target, &storage));
    /* What others drew into the samples' depth has to reach the single-sample surface first. */
    if (storage->surface_count > 1)
        AG_TRY(ag_target_resolve(renderer, storage, AG_DEPTH_SLOT));
    renderer->gl.stats.passes += list->draws.count > 0;
    return draw_surfaces(renderer, submission, storage);
}
