#include <afterglow/camera.h>

#include "base/fail.h"
#include "base/numbers.h"
#include "scene/check.h"
#include "scene/matrix.h"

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

AgCamera ag_pinhole_camera(AgIntrinsics intrinsics, float near_plane, float far_plane) {
    AgCamera camera = camera_with(AG_PINHOLE, near_plane, far_plane);
    camera.intrinsics = intrinsics;
    return camera;
}

AgCamera ag_cube_camera(const float position[3], int face, float near_plane, float far_plane) {
    AgCamera camera = ag_perspective_camera(90, near_plane, far_plane);
    memcpy(camera.position, position, sizeof camera.position);
    memcpy(camera.look_at, position, sizeof camera.look_at);
    /* An invalid face leaves `look_at` on `position`, and drawing reports that. */
    if (face < 0 || face > 5)
        return camera;
    int axis = face / 2;
    float sign = face % 2 ? -1 : 1;
    /* Far from the origin, a step of 1 would be lost to rounding. */
    camera.look_at[axis] += sign * (1 + fabsf(position[axis]));
    camera.up[1] = axis == 1 ? 0 : -1;
    camera.up[2] = axis == 1 ? sign : 0;
    return camera;
}

/* `w` is 1 for a point and 0 for a direction. */
static void reflect(float vector[3], float w, vec4 plane) {
    float distance = glm_vec3_dot(plane, vector) + plane[3] * w;
    glm_vec3_muladds(plane, -2 * distance / glm_vec3_norm2(plane), vector);
}

AgCamera ag_mirror_camera(const AgCamera *camera, const float plane[4]) {
    AgCamera image = *camera;
    vec4 facing;
    memcpy(facing, plane, sizeof facing);
    if (glm_vec3_dot(facing, image.position) + facing[3] < 0)
        glm_vec4_negate(facing);
    reflect(image.position, 1, facing);
    reflect(image.look_at, 1, facing);
    reflect(image.up, 0, facing);
    memcpy(image.clip_plane, facing, sizeof facing);
    image.mirrored = !camera->mirrored;
    return image;
}

void ag_camera_view_matrix(const AgCamera *camera, float matrix[16]) {
    AgCamera copy = *camera; /* cglm takes nothing as const */
    mat4 view;
    glm_lookat(copy.position, copy.look_at, copy.up, view);
    for (int column = 0; camera->mirrored && column < 4; column++)
        view[column][0] = -view[column][0];
    memcpy(matrix, view, sizeof view);
}

/* The shape that the shot was framed for, or that of the view if it has none. */
static float shot_aspect(const AgCamera *camera, float view_aspect) {
    if (camera->projection == AG_PINHOLE)
        return (float)camera->intrinsics.width / (float)camera->intrinsics.height;
    return camera->aspect > 0 ? camera->aspect : view_aspect;
}

static void project_pinhole(const AgIntrinsics *lens, mat4 projection) {
    float width = (float)lens->width, height = (float)lens->height;
    projection[0][0] = 2 * lens->fx / width;
    projection[1][1] = 2 * lens->fy / height;
    projection[2][0] = (width - 2 * lens->cx - 1) / width;
    projection[2][1] = (2 * lens->cy + 1 - height) / height;
}

static void project_shot(const AgCamera *camera, float aspect, mat4 projection) {
    if (camera->projection == AG_CUSTOM_PROJECTION) {
        memcpy(projection, camera->matrix, sizeof camera->matrix);
        return;
    }
    float near_plane = camera->near_plane;
    bool flat = camera->projection == AG_ORTHOGRAPHIC;
    float top = flat ? camera->height / 2 : near_plane * tanf(glm_rad(camera->fov) / 2);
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
    if (camera->projection == AG_PINHOLE)
        project_pinhole(&camera->intrinsics, projection);
}

/* Shifts the shot, and fits it into a view of another shape. */
static void project_whole(const AgCamera *camera, float view_aspect, mat4 projection) {
    float aspect = shot_aspect(camera, view_aspect);
    project_shot(camera, aspect, projection);
    float same_width = aspect / view_aspect;
    float taller = camera->fit == AG_FIT_COVER ? fminf(same_width, 1) : fmaxf(same_width, 1);
    const float scale[] = {same_width / taller, 1 / taller};
    for (int column = 0; column < 4; column++)
        for (int axis = 0; axis < 2; axis++)
            projection[column][axis] =
                scale[axis] *
                (projection[column][axis] - 2 * camera->shift[axis] * projection[column][3]);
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

bool ag_projection_flips(const float matrix[16]) {
    return matrix[0] * matrix[5] < matrix[1] * matrix[4];
}

static bool is_finite(const AgCamera *camera) {
    const AgIntrinsics *pinhole = &camera->intrinsics;
    float lens[] = {camera->fov,    camera->height,    camera->near_plane,
                    camera->aspect, camera->log_depth, pinhole->fx,
                    pinhole->fy,    pinhole->cx,       pinhole->cy};
    return ag_all_finite(camera->position, 3) && ag_all_finite(camera->look_at, 3) &&
           ag_all_finite(camera->up, 3) && ag_all_finite(lens, AG_COUNT(lens)) &&
           ag_all_finite(camera->shift, 2) && ag_all_finite(camera->matrix, 16) &&
           ag_all_finite(camera->clip_plane, 4) && !isnan(camera->far_plane);
}

static const char *lens_fault(const AgCamera *camera) {
    if (camera->aspect < 0)
        return "aspect must not be negative";
    if (camera->projection == AG_CUSTOM_PROJECTION)
        return ag_matrix_invert(ag_matrix_from(camera->matrix), &(AgMatrix){{0}})
                   ? NULL
                   : "matrix must have an inverse";
    if (camera->far_plane <= camera->near_plane)
        return "far_plane must be beyond its near_plane";
    if (camera->projection == AG_ORTHOGRAPHIC) {
        if (isinf(camera->far_plane))
            return "far_plane must be finite, as it is orthographic";
        return camera->height > 0 ? NULL : "height must be above 0";
    }
    if ((unsigned)camera->projection > AG_PINHOLE)
        return "projection must be an AgProjection, such as AG_PERSPECTIVE";
    if (camera->near_plane <= 0)
        return "near_plane must be above 0";
    if (camera->projection == AG_PERSPECTIVE)
        return camera->fov > 0 && camera->fov < 180 ? NULL
                                                    : "fov must be between 0 and 180 degrees";
    const AgIntrinsics *pinhole = &camera->intrinsics;
    bool whole = pinhole->fx > 0 && pinhole->fy > 0 && pinhole->width > 0 && pinhole->height > 0;
    return whole ? NULL : "intrinsics need an fx, fy, width and height above 0";
}

static const char *log_depth_fault(const AgCamera *camera) {
    bool flat = camera->projection == AG_CUSTOM_PROJECTION ? camera->matrix[11] == 0
                                                           : camera->projection == AG_ORTHOGRAPHIC;
    if (camera->log_depth < 0)
        return "log_depth must not be negative";
    if (camera->log_depth > 0 && (flat || isinf(camera->far_plane) || camera->far_plane <= 0))
        return "log_depth needs perspective and a finite far_plane";
    return NULL;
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
        fault = log_depth_fault(camera);
    if (!fault)
        fault = pose_fault(*camera);
    return fault ? AG_FAIL(error, AG_ERROR_INVALID, "the camera's %s", fault) : AG_OK;
}
