/* What the renderer asks of plain data before it uses it. */
#ifndef AG_SCENE_CHECK_H
#define AG_SCENE_CHECK_H

#include <afterglow/camera.h>
#include <afterglow/geometry.h>

AgStatus ag_camera_check(const AgCamera *camera, AgError *error);
/* Whether a projection matrix turns the picture over, as one with y running down does. */
bool ag_projection_flips(const float matrix[16]);
/* Reads every vertex and index, so it belongs with an upload, not with a draw. */
AgStatus ag_geometry_check(const AgGeometry *geometry, AgError *error);

#endif
