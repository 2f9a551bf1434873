#include "post/motion.h"

#include "post/crop.h"
#include "post/source.h"
#include "post/state.h"
#include "scene/check.h"
#include "scene/matrix.h"

#include "derive_velocity.glsl.h"

#include <math.h>
#include <string.h>

void ag_motion_advance(AgMotion *motion, int64_t frame) {
    if (frame == motion->frame)
        return;
    AgPoses spare = motion->before.poses;
    *motion = (AgMotion){frame, motion->frame, {.poses = spare}, motion->now};
}

AgStatus ag_motion_copy(AgMotion *to, const AgMotion *from, AgError *error) {
    *to = *from;
    to->now.poses = to->before.poses = (AgPoses){0};
    AG_TRY(ag_poses_copy(&to->now.poses, &from->now.poses, error));
    return ag_poses_copy(&to->before.poses, &from->before.poses, error);
}

void ag_motion_forget(AgMotion *motion) {
    ag_poses_free(&motion->now.poses);
    ag_poses_free(&motion->before.poses);
    *motion = (AgMotion){0};
}

static AgMatrices matrices_at(const AgPlan *plan, const AgView *view) {
    const AgFrameRecord *before = &plan->state->motion.before;
    const AgCamera *previous = before->has_camera ? &before->camera : &plan->camera;
    AgView whole = ag_view(view->width, view->height);
    AgMatrices matrices;
    ag_camera_view_matrix(&plan->camera, matrices.view);
    ag_camera_projection_matrix(&plan->camera, &whole, matrices.projection);
    ag_camera_view_matrix(previous, matrices.previous_view);
    ag_camera_projection_matrix(previous, &whole, matrices.previous_projection);
    return matrices;
}

AgMatrices ag_plan_matrices(AgPlan *plan) {
    AgFrameRecord *now = &plan->state->motion.now;
    now->camera = plan->camera;
    now->has_camera =
        ag_plan_try(plan, ag_camera_check(&plan->camera, ag_error_of(plan->renderer)));
    return matrices_at(plan, plan->view);
}

void ag_plan_set_matrices(AgPlan *plan) {
    AgMatrices matrices = ag_plan_matrices(plan);
    ag_plan_set(plan, "view_matrix", ag_mat4(matrices.view));
    ag_plan_set(plan, "projection_matrix", ag_mat4(matrices.projection));
    ag_plan_set(plan, "previous_view_matrix", ag_mat4(matrices.previous_view));
    ag_plan_set(plan, "previous_projection_matrix", ag_mat4(matrices.previous_projection));
}

bool ag_plan_nodes_moved(AgPlan *plan) {
    AgMotion *motion = &plan->state->motion;
    motion->now.has_poses =
        ag_plan_try(plan, ag_poses_record(&motion->now.poses, plan->picture->scene,
                                          ag_error_of(plan->renderer)));
    return motion->now.has_poses && motion->before.has_poses &&
           !ag_poses_equal(&motion->now.poses, &motion->before.poses);
}

static AgMatrix previous_view_projection(const AgMatrices *matrices) {
    return ag_matrix_product(ag_matrix_from(matrices->previous_projection),
                             ag_matrix_from(matrices->previous_view));
}

/* Maps the camera's space now to clip space on the last frame. It is computed in doubles, so that a
 * still camera far from the origin gives exactly no velocity. */
static AgValue reprojection_of(const AgMatrices *matrices) {
    AgMatrix to_world;
    AgValue result = {AG_TYPE_MAT4};
    if (ag_matrix_invert(ag_matrix_from(matrices->view), &to_world))
        ag_matrix_store(ag_matrix_product(previous_view_projection(matrices), to_world), result.f);
    return result;
}

/* Dilating reads 1.5 pixels or texels each way, whichever are larger. */
static void read_around(AgPlan *plan, const char *name, AgLayer layer, bool dilates) {
    double density = ag_layer(plan, layer)->grid.extent[1] / plan->view->height;
    float texels = dilates ? 2 * (float)fmax(density, 1) : 0;
    ag_plan_read(plan, name, layer, (AgReach){texels, texels});
}

AgLayer ag_plan_complete_velocity(AgPlan *plan, AgLayer supplied, bool dilates) {
    bool has_depth = ag_source_has(plan->picture, AG_CONTENT_DEPTH);
    AgLayer depth = has_depth ? ag_plan_source(plan, AG_CONTENT_DEPTH) : supplied;
    AgLayer given = supplied ? supplied : depth;
    AgLayer velocity = ag_plan_step(plan, (AgStep){"velocity", .shader = &derive_velocity_glsl,
                                                   .scale_x = 1 + dilates, .scale_y = 1 + dilates,
                                                   .like = dilates ? 0 : given});
    if (!velocity)
        return 0;
    AgMatrices matrices = ag_plan_matrices(plan);
    const AgGrid *grid = &ag_layer(plan, given)->grid;
    read_around(plan, "given", given, dilates);
    read_around(plan, "depth", depth, dilates);
    ag_plan_define(plan, "is_given", supplied);
    ag_plan_define(plan, "has_depth", has_depth);
    ag_plan_define(plan, "dilates", dilates);
    ag_plan_set(plan, "reprojection", reprojection_of(&matrices));
    /* An image's velocity is in its own widths and heights, and it may be cropped to fit. */
    ag_plan_set(
        plan, "image_size",
        ag_vec2((float)(grid->bounds.high[0] / grid->extent[0]) / ag_crop_share(plan->picture, 0),
                (float)(grid->bounds.high[1] / grid->extent[1]) / ag_crop_share(plan->picture, 1)));
    return velocity;
}

void ag_describe_last_frame(const AgPlan *plan, const AgView *view, AgSceneLayers *layers) {
    AgMatrices matrices = matrices_at(plan, view);
    layers->previous_poses = &plan->state->motion.before.poses;
    ag_matrix_store(previous_view_projection(&matrices), layers->previous_view_projection);
}
