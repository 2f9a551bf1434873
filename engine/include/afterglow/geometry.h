/* Geometry: the vertices and indices of a mesh. Point one at your own arrays, which it borrows, or
 * have a plane, a box or a sphere built for you. A renderer uploads it when it is first drawn. */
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

/* An array of vertex data, for the vertex shader's input of the same name. The standard shader
 * reads `position`, `normal`, `texcoord` and `color`. An input with no attribute is zero, except
 * for `color`, which is white. */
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
    void *storage; /* memory that ag_geometry_free frees; leave it alone */
} AgGeometry;

/* Makes geometry with no attributes yet. */
AgGeometry ag_geometry(AgPrimitive primitive, int vertex_count);
/* Adds an attribute, or replaces the one of that name. It borrows `name` and `data`. */
void ag_geometry_set_attribute(AgGeometry *geometry, const char *name, int components,
                               const float *data);
/* Call this after changing the arrays' contents, so that they are uploaded again. It is fine to do
 * so on every frame. */
void ag_geometry_changed(AgGeometry *geometry);

/* These build a shape centred on the origin, with normals and texture coordinates. The plane faces
 * +z. Free each with ag_geometry_free. */
AgStatus ag_plane_geometry(AgGeometry *geometry, float width, float height, AgError *error);
AgStatus ag_box_geometry(AgGeometry *geometry, float width, float height, float depth,
                         AgError *error);
AgStatus ag_sphere_geometry(AgGeometry *geometry, float radius, int segments, AgError *error);
/* Frees the arrays of a shape or a curve. ag_release frees its GL objects. */
void ag_geometry_free(AgGeometry *geometry);

AG_API_END

#endif
