#ifndef AG_IMAGE_NORMALS_H
#define AG_IMAGE_NORMALS_H

#include <afterglow/image.h>

/* Renderers save normals in the world's space or the camera's, and seldom say where the camera was.
 * This turns RGBA32F normals to agree best with the slopes of R32F distances of the same size, seen
 * at a vertical angle of `fov` degrees. Returns false if no turn makes them agree. */
bool ag_turn_normals_to_camera(const AgImage *normals, const AgImage *distances, float fov);

#endif
