/* Cameras, for drawing scenes and for telling effects how a depth buffer was made. Space is
 * right-handed with y up. docs/cameras.md has more. */
#ifndef AFTERGLOW_CAMERA_H
#define AFTERGLOW_CAMERA_H

#include "view.h"

AG_API_BEGIN

typedef enum AgProjection {
    AG_PERSPECTIVE,
    AG_ORTHOGRAPHIC,
    AG_PINHOLE,           /* by `intrinsics` */
    AG_CUSTOM_PROJECTION, /* by `matrix` */
} AgProjection;

/* A calibrated camera, as OpenCV describes one: in pixels of an image of this size, with y running
 * down and the centre of the top left pixel at (0, 0). A view of another size scales them. */
typedef struct AgIntrinsics {
    float fx, fy, cx, cy;
    int width, height;
} AgIntrinsics;

typedef struct AgCamera {
    AgProjection projection;
    float position[3], look_at[3], up[3];
    float fov;                   /* perspective: the vertical angle, in degrees */
    float height;                /* orthographic: the vertical extent */
    float near_plane, far_plane; /* a perspective far plane may be INFINITY */
    bool reversed_depth;         /* 1 at the near plane and 0 at the far one */
    /* To keep a shot's framing at any output shape, set `aspect` to the width over height that it
     * was framed for. `fit` then says how it is scaled into a view of another shape. With 0, every
     * view shows the same vertical extent. */
    float aspect;
    AgFit fit;
    /* Moves the frame off centre without turning the camera: right and up, by these fractions of
     * the shot's width and height. */
    float shift[2];
    AgIntrinsics intrinsics;
    /* For AG_CUSTOM_PROJECTION: the projection of the whole picture, column-major, with depth from
     * -1 to 1 as in GL. It may be oblique. Without an `aspect`, it is stretched over views of any
     * shape. */
    float matrix[16];
    /* A plane a, b, c, d in world space. Points where ax + by + cz + d < 0 are not drawn. All zeros
     * clips nothing. */
    float clip_plane[4];
    bool mirrored;       /* swaps left and right, as a reflection does */
    uint32_t layer_mask; /* draws only nodes whose `layers` share a bit with it; 0 draws all */
    /* Above 0, depth is logarithmic: log(1 + c * distance) / log(1 + c * far_plane), with this as
     * c. Most engines that use logarithmic depth have a c of 1. */
    float log_depth;
} AgCamera;

/* These make a camera at (0, 0, 5) that looks at the origin. */
AgCamera ag_perspective_camera(float fov, float near_plane, float far_plane);
AgCamera ag_orthographic_camera(float height, float near_plane, float far_plane);
AgCamera ag_pinhole_camera(AgIntrinsics intrinsics, float near_plane, float far_plane);

/* Makes the camera for drawing one face of a cube target, from 0 to 5, as seen from `position`. */
AgCamera ag_cube_camera(const float position[3], int face, float near_plane, float far_plane);
/* Makes the camera that sees `camera`'s reflection in the plane ax + by + cz + d = 0. Its picture
 * lines up with `camera`'s pixel for pixel, and what is behind the mirror is clipped. */
AgCamera ag_mirror_camera(const AgCamera *camera, const float plane[4]);

/* These give the camera's matrices, column-major as in GL and cglm, for your own drawing. The
 * projection is that of the view's tile, shifted by the view's jitter. */
void ag_camera_view_matrix(const AgCamera *camera, float matrix[16]);
void ag_camera_projection_matrix(const AgCamera *camera, const AgView *view, float matrix[16]);

AG_API_END

#endif
