/* Thick antialiased lines, with round joins and ends. To draw one, make a node from a curve
 * geometry and a curve material. It faces the camera, and has the same width at any distance. */
#ifndef AFTERGLOW_CURVE_H
#define AFTERGLOW_CURVE_H

#include "geometry.h"
#include "material.h"

AG_API_BEGIN

enum { AG_MAX_CURVE_POINTS = 4000000 };

/* Allocates an empty curve with room for `capacity` points. Free it with ag_geometry_free. */
AgStatus ag_curve_geometry(AgGeometry *geometry, int capacity, AgError *error);
/* Replaces the curve's points with a copy of `count` x, y, z triples. `colors` has one colour for
 * each point, or is NULL. It never allocates. A curve that ends where it starts is closed. */
AgStatus ag_curve_set_points(AgGeometry *geometry, const float *points, const AgColor *colors,
                             int count, AgError *error);
/* Makes the material for a curve. It is blended and depth tested, and its uniforms are `color` and
 * `width`. */
AgMaterial ag_curve_material(AgColor color, AgLength width);

AG_API_END

#endif
