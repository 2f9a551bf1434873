/* Cameras. Space is right-handed with y up. */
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
    /* The shape, width over height, that the shot was framed for, and how it meets views of other
     * shapes. With 0, every view has the same vertical extent. */
    float aspect;
    AgFit fit;
    /* Moves the frame off centre without turning the camera: right and up, by these fractions of
     * the shot's width and height. */
    float shift[2];
    AgIntrinsics intrinsics;
    /* The whole picture's projection, by column, with depth from -1 to 1 as in GL. It may be
     * oblique. Without an `aspect`, it is stretched over views of any shape. */
    float matrix[16];
    /* Cuts away the points of the world where ax + by + cz + d < 0. All zeros cuts nothing. */
    float clip_plane[4];
    bool mirrored;       /* swaps left and right, as a reflection does */
    uint32_t layer_mask; /* it sees the nodes that are in one of these layers; 0 means all */
    /* Above 0, depth is log(1 + c * distance) / log(1 + c * far_plane), with this as c. Hosts that
     * draw vast scenes store that, most with a c of 1. */
    float log_depth;
} AgCamera;

/* At (0, 0, 5), looking at the origin. */
AgCamera ag_perspective_camera(float fov, float near_plane, float far_plane);
AgCamera ag_orthographic_camera(float height, float near_plane, float far_plane);
AgCamera ag_pinhole_camera(AgIntrinsics intrinsics, float near_plane, float far_plane);

/* At a position, seeing what belongs in one face of a cube target, from 0 to 5. */
AgCamera ag_cube_camera(const float position[3], int face, float near_plane, float far_plane);
/* Sees what `camera` sees reflected in the plane ax + by + cz + d = 0, pixel for pixel. What lies
 * behind that mirror is cut away. */
AgCamera ag_mirror_camera(const AgCamera *camera, const float plane[4]);

/* Matrices run by column, as in GL and cglm. The projection is that of the view's tile, shifted
 * by its jitter. */
void ag_camera_view_matrix(const AgCamera *camera, float matrix[16]);
void ag_camera_projection_matrix(const AgCamera *camera, const AgView *view, float matrix[16]);

AG_API_END

#endif
