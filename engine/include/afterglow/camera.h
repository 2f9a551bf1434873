/* Cameras. Space is right-handed with y up. */
#ifndef AFTERGLOW_CAMERA_H
#define AFTERGLOW_CAMERA_H

#include "view.h"

AG_API_BEGIN

typedef enum AgProjection { AG_PERSPECTIVE, AG_ORTHOGRAPHIC } AgProjection;

typedef struct AgCamera {
    AgProjection projection;
    float position[3], look_at[3], up[3];
    float fov;                   /* perspective: the vertical angle, in degrees */
    float height;                /* orthographic: the vertical extent */
    float near_plane, far_plane; /* a perspective far plane may be INFINITY */
    bool reversed_depth;         /* 1 at the near plane and 0 at the far one */
    /* The shape, width over height, that the shot was framed for, and how it meets views of other
     * shapes. With 0, every view has the same vertical extent. */
    float aspect;
    AgFit fit;
} AgCamera;

/* At (0, 0, 5), looking at the origin. */
AgCamera ag_perspective_camera(float fov, float near_plane, float far_plane);
AgCamera ag_orthographic_camera(float height, float near_plane, float far_plane);

/* Matrices run by column, as in GL and cglm. The projection is that of the view's tile, shifted
 * by its jitter. */
void ag_camera_view_matrix(const AgCamera *camera, float matrix[16]);
void ag_camera_projection_matrix(const AgCamera *camera, const AgView *view, float matrix[16]);

AG_API_END

#endif
