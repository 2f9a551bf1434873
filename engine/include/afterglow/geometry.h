/* Geometry, as plain data over arrays that it borrows. */
#ifndef AFTERGLOW_GEOMETRY_H
#define AFTERGLOW_GEOMETRY_H

#include "basics.h"
#include "error.h"

AG_API_BEGIN

enum { AG_MAX_ATTRIBUTES = 12, AG_MAX_VERTICES = 100000000, AG_MAX_INDICES = 500000000 };

typedef enum AgPrimitive {
    AG_TRIANGLES,
    AG_TRIANGLE_STRIP,
    AG_LINES,
    AG_LINE_STRIP,
    AG_POINTS
} AgPrimitive;

/* Feeds the vertex shader's input of the same name. The standard shader reads `position`, `normal`,
 * `texcoord` and `color`. An input with no attribute is zero, or white if it is `color`. */
typedef struct AgAttribute {
    const char *name;
    int components; /* 1 to 4 floats a vertex, or 16 for a mat4, tightly packed */
    const float *data;
} AgAttribute;

typedef struct AgGeometry {
    AgId id;
    const char *label;
    uint64_t version; /* see ag_geometry_changed */
    AgPrimitive primitive;
    int vertex_count;
    AgAttribute attributes[AG_MAX_ATTRIBUTES];
    int attribute_count;     /* past AG_MAX_ATTRIBUTES, drawing the geometry is an error */
    const uint32_t *indices; /* or NULL */
    int index_count;
    void *storage; /* what a builder allocated */
} AgGeometry;

AgGeometry ag_geometry(AgPrimitive primitive, int vertex_count);
void ag_geometry_set_attribute(AgGeometry *geometry, const char *name, int components,
                               const float *data);
/* Call after changing the arrays' contents; every frame is fine. */
void ag_geometry_changed(AgGeometry *geometry);

/* Builders centre a shape on the origin, with normals and texture coordinates. The plane faces +z.
 */
AgStatus ag_plane_geometry(AgGeometry *geometry, float width, float height, AgError *error);
AgStatus ag_box_geometry(AgGeometry *geometry, float width, float height, float depth,
                         AgError *error);
AgStatus ag_sphere_geometry(AgGeometry *geometry, float radius, int segments, AgError *error);
/* Frees what a builder allocated. */
void ag_geometry_free(AgGeometry *geometry);

AG_API_END

#endif
