#include "renderer/draw.h"

#include "base/encoding.h"
#include "gl/formats.h"
#include "renderer/renderer.h"
#include "renderer/targets.h"

#include <cglm/cglm.h>

void ag_draw_list_empty(AgDrawList *list) {
    list->draws.count = list->deferred.count = list->bindings.count = list->instances.count = 0;
    list->reprojections.count = 0;
}

void ag_draw_list_free(AgGl *gl, AgDrawList *list) {
    ag_gl_delete(gl, &list->instance_buffer);
    free(list->instances.items);
    free(list->reprojections.items);
    free(list->draws.items);
    free(list->deferred.items);
    free(list->spare.items);
    free(list->bindings.items);
}

AgStatus ag_material_state(AgRenderer *renderer, const AgMaterial *material,
                           const AgRenderTarget *target, AgDrawState *state) {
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
    *state =
        (AgDrawState){material->blend, material->cull, material->depth_test, material->depth_write};
    return AG_OK;
}

AgStatus ag_list_draw(AgRenderer *renderer, AgDraw *draw, float depth) {
    AgDrawList *list = &renderer->draws;
    const AgDraw *previous = list->draws.count ? &list->draws.items[list->draws.count - 1] : NULL;
    if (previous && previous->geometry == draw->geometry)
        draw->storage = previous->storage;
    else
        AG_TRY(ag_geometry_prepare(renderer, draw->geometry, &draw->storage));
    bool blended = draw->state.blend != AG_BLEND_NONE;
    if ((blended && !AG_PUSH(list->deferred, (AgDeferredDraw){depth, list->draws.count})) ||
        !AG_PUSH(list->draws, *draw))
        return AG_OUT_OF_MEMORY(&renderer->error);
    return AG_OK;
}

/* A merge sort: stable, so that flat layers keep their order, and unlike qsort it never allocates.
 */
static void sort_by_depth(AgDeferredDraw *draws, AgDeferredDraw *spare, int count) {
    for (int run = 1; run < count; run *= 2) {
        for (int start = 0; start < count; start += 2 * run) {
            int middle = ag_min(start + run, count);
            int end = ag_min(middle + run, count);
            for (int i = start, left = start, right = middle; i < end; i++) {
                bool take_left =
                    right == end || (left < middle && draws[left].depth <= draws[right].depth);
                spare[i] = draws[take_left ? left++ : right++];
            }
        }
        memcpy(draws, spare, (size_t)count * sizeof *draws);
    }
}

/* The cofactors: the inverse transpose up to its scale, and defined for a flattened node too. */
static void set_normal_matrix(AgGl *gl, const AgDraw *draw) {
    mat3 axes, cofactors;
    for (size_t i = 0; i < 3; i++)
        memcpy(axes[i], &draw->place.world[4 * i], sizeof axes[i]);
    for (int i = 0; i < 3; i++)
        glm_vec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3], cofactors[i]);
    float determinant = glm_vec3_dot(axes[0], cofactors[0]);
    if (fabsf(determinant) > FLT_MIN)
        glm_mat3_scale(cofactors, 1 / determinant);
    gl->api.UniformMatrix3fv(draw->program->normal_matrix, 1, GL_FALSE, (const float *)cofactors);
}

typedef struct Playback {
    AgRenderer *renderer;
    const AgView *view;
    AgTargetStorage *target;
    int surface;
    unsigned layers;
    const AgDraw *previous;
} Playback;

/* Normals and velocity have an alpha of 1, so AG_BLEND_OVER replaces them. Any other blend would
 * mix them, and GLES 3.0 blends all attachments alike, so they get a draw of their own. */
static void draw_layers_apart(Playback *playback, const AgDraw *draw) {
    AgGl *gl = &playback->renderer->gl;
    int instances = ag_max(draw->instance_count, 1);
    AgDrawState unblended = draw->state;
    unblended.blend = AG_BLEND_NONE;
    ag_target_bind(gl, playback->target, playback->surface,
                   draw->program->outputs & ~playback->layers);
    ag_geometry_draw(gl, draw->geometry, instances);
    ag_target_bind(gl, playback->target, playback->surface, playback->layers);
    ag_gl_set_draw_state(gl, &unblended, &draw->state);
    ag_geometry_draw(gl, draw->geometry, instances);
    playback->previous = NULL;
}

static AgStatus play(Playback *playback, const AgDraw *draw) {
    AgGl *gl = &playback->renderer->gl;
    const AgDraw *previous = playback->previous;
    const AgProgram *program = draw->program;
    bool program_kept = previous && previous->program == program;
    if (!previous || previous->program->outputs != program->outputs)
        ag_target_bind(gl, playback->target, playback->surface, program->outputs);
    if (!program_kept)
        gl->api.UseProgram(program->linked.object.name);
    if (!program_kept || previous->bindings.first != draw->bindings.first)
        ag_apply_uniforms(playback->renderer, draw->bindings, playback->view, program_kept);
    ag_gl_set_draw_state(gl, &draw->state, previous ? &previous->state : NULL);
    if (!program_kept || previous->geometry != draw->geometry) {
        AgGeometryStorage *storage = draw->storage;
        if (!ag_geometry_is_stored(storage, draw->geometry))
            AG_TRY(ag_geometry_prepare(playback->renderer, draw->geometry, &storage));
        ag_geometry_bind(gl, storage, draw->geometry, program);
    }

    if (program->model >= 0)
        gl->api.UniformMatrix4fv(program->model, 1, GL_FALSE, draw->place.world);
    if (program->normal_matrix >= 0)
        set_normal_matrix(gl, draw);
    if (program->node_id >= 0)
        gl->api.Uniform1ui(program->node_id, draw->node_id);
    if (program->reprojection >= 0 &&
        (!program_kept || previous->reprojection != draw->reprojection))
        gl->api.UniformMatrix4fv(
            program->reprojection, 1, GL_FALSE,
            playback->renderer->draws.reprojections.items[draw->reprojection].matrix);
    if (draw->instance_count > 0)
        ag_feed_instances(gl, program, playback->renderer->draws.instance_buffer,
                          draw->first_instance);
    playback->previous = draw;
    if (program->outputs & playback->layers && draw->state.blend > AG_BLEND_OVER)
        draw_layers_apart(playback, draw);
    else
        ag_geometry_draw(gl, draw->geometry, ag_max(draw->instance_count, 1));
    return AG_OK;
}

static AgStatus play_all(Playback *playback, const AgDrawList *list) {
    for (int i = 0; i < list->draws.count; i++)
        if (list->draws.items[i].state.blend == AG_BLEND_NONE)
            AG_TRY(play(playback, &list->draws.items[i]));
    for (int i = 0; i < list->deferred.count; i++)
        AG_TRY(play(playback, &list->draws.items[list->deferred.items[i].index]));
    return AG_OK;
}

static AgStatus upload_instances(AgGl *gl, AgDrawList *list, AgError *error) {
    ag_gl_forget_errors(gl);
    ag_fill_buffer(gl, &list->instance_buffer, GL_ARRAY_BUFFER,
                   (size_t)list->instances.count * sizeof(AgInstance), list->instances.items, true);
    return ag_gl_check_storage(gl, "buffer", "instances", error);
}

AgStatus ag_submit(AgRenderer *renderer, const AgSubmission *submission) {
    AgGl *gl = &renderer->gl;
    AgDrawList *list = &renderer->draws;
    const AgRenderTarget *target = submission->target;
    AgColor color = submission->background;
    if (submission->clear && !isfinite(color.r + color.g + color.b + color.a))
        return AG_FAIL(&renderer->error, AG_ERROR_NOT_FINITE,
                       "the colour to clear target \"%s\" to is not finite",
                       ag_label(target->label));
    if (!AG_RESERVE(list->spare, list->deferred.count))
        return AG_OUT_OF_MEMORY(&renderer->error);
    sort_by_depth(list->deferred.items, list->spare.items, list->deferred.count);
    if (list->instances.count > 0)
        AG_TRY(upload_instances(gl, list, &renderer->error));

    AgTargetStorage *storage;
    AG_TRY(ag_target_prepare(renderer, target, &storage));
    /* The host's depth has to reach the single-sample surface before that is drawn over. */
    if (storage->surface_count > 1)
        AG_TRY(ag_target_resolve(renderer, storage, AG_DEPTH_SLOT));
    AgRect area = submission->area.width > 0 ? submission->area
                                             : (AgRect){0, 0, target->width, target->height};
    gl->api.Viewport(area.x, area.y, area.width, area.height);
    float background[4];
    ag_encode_color(background, color, target->encoding, ag_format_is_float(target->format));
    for (int surface = 0; surface < storage->surface_count; surface++) {
        if (submission->clear)
            ag_target_clear(gl, storage, surface, background, submission->reversed_depth ? 0 : 1,
                            submission->area);
        AG_TRY(play_all(
            &(Playback){renderer, submission->view, storage, surface, submission->layers}, list));
    }
    gl->stats.passes += list->draws.count > 0;
    return AG_OK;
}
