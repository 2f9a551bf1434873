/* The source's depth, and the camera that gives it meaning. */
#include "post/depth.h"

#include "post/resample.h"
#include "renderer/services.h"
#include "scene/check.h"

const AgCamera *ag_plan_camera(const AgPlan *plan) {
    return &plan->camera;
}

AgLayer ag_plan_depth(AgPlan *plan) {
    const AgPicture *picture = plan->picture;
    if (plan->depth || plan->status != AG_OK)
        return plan->depth;
    if (!plan->drawing && !picture->depth.id)
        return ag_plan_fail(plan, AG_ERROR_NO_LAYER,
                            "it needs depth, and the source has none; draw a scene, or give the "
                            "picture a depth texture");
    if (!picture->camera && (plan->drawing || picture->depth.kind != AG_TEXTURE_IMAGE))
        return ag_plan_fail(plan, AG_ERROR_INVALID,
                            "it needs the camera that the depth was drawn with; set the picture's");
    if (!ag_plan_try(plan, ag_camera_check(&plan->camera, ag_error_of(plan->renderer))))
        return 0;
    if (plan->drawing)
        plan->depth = ag_plan_add(plan, (AgLayerInfo){.origin = AG_FROM_DEPTH,
                                                      .step.input = plan->drawing,
                                                      .grid = ag_layer(plan, plan->drawing)->grid,
                                                      .is_data = true});
    else
        plan->depth = ag_plan_data(plan, picture->depth, picture->fit);
    return plan->depth;
}

/* Distance is (x * raw + y) / (z * raw + w). */
static AgValue distance_terms(const AgCamera *camera) {
    float near_plane = camera->near_plane;
    float span = camera->far_plane - near_plane;
    float ratio = near_plane / camera->far_plane;
    if (camera->projection == AG_ORTHOGRAPHIC)
        return camera->reversed_depth ? ag_vec4(-span, camera->far_plane, 0, 1)
                                      : ag_vec4(span, near_plane, 0, 1);
    return camera->reversed_depth ? ag_vec4(0, near_plane, 1 - ratio, ratio)
                                  : ag_vec4(0, near_plane, ratio - 1, 1);
}

void ag_depth_uniforms(const AgPlan *plan, AgUniform uniforms[AG_DEPTH_UNIFORMS]) {
    /* The picture's camera is checked only where an effect reads depth. */
    AgCamera any = ag_perspective_camera(45, 1, 2);
    const AgCamera *camera = plan->depth ? &plan->camera : &any;
    AgView whole = plan->view;
    whole.tile = (AgRect){0};
    float projection[16];
    ag_camera_projection_matrix(camera, &whole, projection);
    AgValue terms = distance_terms(camera);
    AgValue drawn = camera->reversed_depth ? ag_vec2(0, 2) : ag_vec2(-1, 1);
    if (!plan->picture->camera) {
        terms = ag_vec4(1, 0, 0, 1);
        drawn = ag_vec2(0, 1e9f);
    }
    uniforms[0] = (AgUniform){"ag_depth_terms", terms};
    uniforms[1] = (AgUniform){"ag_depth_drawn", drawn};
    uniforms[2] = (AgUniform){"ag_lens", ag_vec3(1 / projection[0], 1 / projection[5],
                                                 camera->projection == AG_PERSPECTIVE)};
}
