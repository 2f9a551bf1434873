#include <afterglow/camera.h>

#include "base/fail.h"
#include "base/numbers.h"
#include "scene/check.h"

#include <cglm/cglm.h>
#include <string.h>

static AgCamera camera_with(AgProjection projection, float near_plane, float far_plane) {
    return (AgCamera){.projection = projection,
                      .position = {0, 0, 5},
                      .up = {0, 1, 0},
                      .fov = 45,
                      .height = 2,
                      .near_plane = near_plane,
                      .far_plane = far_plane};
}

AgCamera ag_perspective_camera(float fov, float near_plane, float far_plane) {
    AgCamera camera = camera_with(AG_PERSPECTIVE, near_plane, far_plane);
    camera.fov = fov;
    return camera;
}

AgCamera ag_orthographic_camera(float height, float near_plane, float far_plane) {
    AgCamera camera = camera_with(AG_ORTHOGRAPHIC, near_plane, far_plane);
    camera.height = height;
    return camera;
}

void ag_camera_view_matrix(const AgCamera *camera, float matrix[16]) {
    AgCamera copy = *camera; /* cglm takes nothing as const */
    mat4 view;
    glm_lookat(copy.position, copy.look_at, copy.up, view);
    memcpy(matrix, view, sizeof view);
}

/* How much taller than the framed shot a view of this shape has to be. */
static float fit_scale(const AgCamera *camera, float aspect) {
    if (camera->aspect <= 0)
        return 1;
    float same_width = camera->aspect / aspect;
    return camera->fit == AG_FIT_COVER ? fminf(same_width, 1) : fmaxf(same_width, 1);
}

static void project_whole(const AgCamera *camera, float aspect, mat4 projection) {
    float near_plane = camera->near_plane;
    bool flat = camera->projection == AG_ORTHOGRAPHIC;
    float top = flat ? camera->height / 2 : near_plane * tanf(glm_rad(camera->fov) / 2);
    top *= fit_scale(camera, aspect);
    float right = top * aspect;
    if (flat) {
        glm_ortho(-right, right, -top, top, near_plane, camera->far_plane, projection);
        return;
    }
    glm_frustum(-right, right, -top, top, near_plane, camera->far_plane, projection);
    if (isinf(camera->far_plane)) {
        projection[2][2] = -1;
        projection[3][2] = -2 * near_plane;
    }
}

/* Stretches the tile's part of clip space over all of it. */
static void zoom_to_tile(const AgView *view, mat4 zoom) {
    AgRect tile = ag_view_rect(view);
    glm_mat4_identity(zoom);
    if (tile.width < 1 || tile.height < 1)
        return;
    zoom[0][0] = (float)view->width / (float)tile.width;
    zoom[1][1] = (float)view->height / (float)tile.height;
    zoom[3][0] =
        (float)((view->width + 2 * ((double)view->jitter[0] - tile.x) - tile.width) / tile.width);
    zoom[3][1] = (float)((2 * ((double)view->jitter[1] + tile.y) + tile.height - view->height) /
                         tile.height);
}

void ag_camera_projection_matrix(const AgCamera *camera, const AgView *view, float matrix[16]) {
    mat4 projection, adjustment;
    bool has_size = view->width > 0 && view->height > 0;
    project_whole(camera, has_size ? (float)view->width / (float)view->height : 1, projection);
    zoom_to_tile(view, adjustment);
    adjustment[2][2] = camera->reversed_depth ? -1 : 1;
    glm_mat4_mul(adjustment, projection, projection);
    memcpy(matrix, projection, sizeof projection);
}

static bool is_finite(const AgCamera *camera) {
    float lens[] = {camera->fov, camera->height, camera->near_plane, camera->aspect};
    return ag_all_finite(camera->position, 3) && ag_all_finite(camera->look_at, 3) &&
           ag_all_finite(camera->up, 3) && ag_all_finite(lens, AG_COUNT(lens)) &&
           !isnan(camera->far_plane);
}

static const char *lens_fault(const AgCamera *camera) {
    if (camera->far_plane <= camera->near_plane)
        return "far_plane must be beyond its near_plane";
    if (camera->aspect < 0)
        return "aspect must not be negative";
    if (camera->projection == AG_ORTHOGRAPHIC) {
        if (isinf(camera->far_plane))
            return "far_plane must be finite, as it is orthographic";
        return camera->height > 0 ? NULL : "height must be above 0";
    }
    if (camera->projection != AG_PERSPECTIVE)
        return "projection must be AG_PERSPECTIVE or AG_ORTHOGRAPHIC";
    if (camera->near_plane <= 0)
        return "near_plane must be above 0";
    return camera->fov > 0 && camera->fov < 180 ? NULL : "fov must be between 0 and 180 degrees";
}

static const char *pose_fault(AgCamera camera) {
    vec3 forward, side;
    glm_vec3_sub(camera.look_at, camera.position, forward);
    if (glm_vec3_norm2(forward) == 0)
        return "position and look_at must differ";
    glm_vec3_normalize(forward);
    glm_vec3_normalize(camera.up);
    glm_vec3_cross(forward, camera.up, side);
    return glm_vec3_norm(side) > 1e-6f ? NULL : "up must not lie along its line of sight";
}

AgStatus ag_camera_check(const AgCamera *camera, AgError *error) {
    if (!camera)
        return AG_FAIL(error, AG_ERROR_INVALID, "a scene needs a camera");
    if (!is_finite(camera))
        return AG_FAIL(error, AG_ERROR_NOT_FINITE, "the camera has a field that is not finite");
    const char *fault = lens_fault(camera);
    if (!fault)
        fault = pose_fault(*camera);
    return fault ? AG_FAIL(error, AG_ERROR_INVALID, "the camera's %s", fault) : AG_OK;
}
