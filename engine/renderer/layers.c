#include "renderer/layers.h"

#include "base/numbers.h"
#include "renderer/renderer.h"
#include "scene/check.h"

#include <cglm/cglm.h>

static AgStatus check_slots(const AgSceneLayers *layers, const AgRenderTarget *target,
                            AgError *error) {
    const int slots[] = {layers->normal_slot, layers->velocity_slot};
    for (int i = 0; i < AG_COUNT(slots); i++)
        if (slots[i] && ((unsigned)slots[i] >= AG_MAX_ATTACHMENTS || slots[0] == slots[1] ||
                         ag_attachment_format(target, slots[i]) != AG_FORMAT_RGBA16F))
            return AG_FAIL(error, AG_ERROR_INVALID,
                           "target \"%s\": normals and velocity each need an RGBA16F attachment of "
                           "their own, and %d is not one",
                           ag_label(target->label), slots[i]);
    return AG_OK;
}

/* Under perspective, a clip point's w holds its distance far more precisely than its z. */
static AgValue clip_to_camera(const float projection[16]) {
    AgMatrix forward = ag_matrix_from(projection), inverse;
    bool perspective = projection[11] != 0;
    for (int column = 0; perspective && column < 4; column++)
        forward.m[4 * column + 2] = column == 3;
    AgValue value = {AG_TYPE_MAT4};
    if (ag_matrix_invert(forward, &inverse))
        ag_matrix_store(inverse, value.f);
    if (perspective)
        memset(&value.f[8], 0, sizeof(float[4]));
    return value;
}

static AgStatus push_reprojection(AgRenderer *renderer, AgMatrix world_to_previous_clip,
                                  AgMatrix clip_to_world) {
    AgMatrix change = ag_matrix_product(world_to_previous_clip, clip_to_world);
    for (int i = 0; i < 16; i += 5)
        change.m[i] -= 1;
    AgReprojection reprojection;
    ag_matrix_store(change, reprojection.matrix);
    return AG_PUSH(renderer->draws.reprojections, reprojection)
               ? AG_OK
               : AG_OUT_OF_MEMORY(&renderer->error);
}

AgStatus ag_begin_layers(AgRenderer *renderer, const AgSceneLayers *layers, const AgCamera *camera,
                         const AgView *view, const AgRenderTarget *target,
                         AgLayerMatrices *matrices, AgBuiltIns *built_ins) {
    AG_TRY(check_slots(layers, target, &renderer->error));
    AgView whole = ag_view(view->width, view->height);
    mat4 projection, view_projection;
    ag_camera_view_matrix(camera, (float *)view_projection);
    ag_camera_projection_matrix(camera, &whole, (float *)projection);
    glm_mat4_mul(projection, view_projection, view_projection);

    float width = (float)view->width, height = (float)view->height;
    float left = (float)view->tile.x - view->jitter[0];
    float bottom = (float)(view->height - view->tile.y - view->tile.height) - view->jitter[1];
    ag_add_built_in(built_ins, "ag_picture_scale", ag_vec3(2 / width, 2 / height, 2));
    ag_add_built_in(built_ins, "ag_picture_offset",
                    ag_vec3(2 * left / width - 1, 2 * bottom / height - 1, -1));
    ag_add_built_in(built_ins, "ag_clip_to_camera", clip_to_camera((float *)projection));
    ag_add_built_in(built_ins, "ag_handedness",
                    ag_float(ag_projection_flips((float *)projection) ? -1 : 1));
    if (!layers->velocity_slot)
        return AG_OK;

    if (!ag_all_finite(layers->previous_view_projection, 16) ||
        !ag_matrix_invert(ag_matrix_from((float *)view_projection), &matrices->clip_to_world))
        return AG_FAIL(&renderer->error, AG_ERROR_NOT_FINITE,
                       "velocity needs a camera whose matrices are finite and can be inverted");
    matrices->world_to_previous_clip = ag_matrix_from(layers->previous_view_projection);
    AG_TRY(
        ag_pose_matcher_start(&renderer->pose_matcher, layers->previous_poses, &renderer->error));
    return push_reprojection(renderer, matrices->world_to_previous_clip, matrices->clip_to_world);
}

AgStatus ag_list_reprojection(AgRenderer *renderer, const AgLayerMatrices *matrices,
                              const AgVisit *visit, int *index) {
    const float *previous = ag_pose_match(&renderer->pose_matcher, visit->key);
    bool moved = previous && !ag_same_floats(previous, visit->world, 16);
    *index = moved ? renderer->draws.reprojections.count : 0;
    if (!moved)
        return AG_OK;
    AgMatrix motion = ag_motion_between(visit->world, previous);
    return push_reprojection(renderer, ag_matrix_product(matrices->world_to_previous_clip, motion),
                             matrices->clip_to_world);
}
