#include "scene/geometry.h"

#include "base/fail.h"
#include "base/id.h"
#include "base/numbers.h"
#include "scene/check.h"

#include <stdlib.h>
#include <string.h>

AgGeometry ag_geometry(AgPrimitive primitive, int vertex_count) {
    return (AgGeometry){.id = ag_new_id(), .primitive = primitive, .vertex_count = vertex_count};
}

void ag_geometry_set_attribute(AgGeometry *geometry, const char *name, int components,
                               const float *data) {
    int count = ag_min(geometry->attribute_count, AG_MAX_ATTRIBUTES);
    int slot = 0;
    while (slot < count && strcmp(geometry->attributes[slot].name, name) != 0)
        slot++;
    if (slot < AG_MAX_ATTRIBUTES)
        geometry->attributes[slot] = (AgAttribute){name, components, data};
    geometry->attribute_count = ag_max(geometry->attribute_count, slot + 1);
    ag_geometry_changed(geometry);
}

const AgAttribute *ag_find_attribute(const AgGeometry *geometry, const char *name) {
    for (int i = 0; geometry && i < ag_min(geometry->attribute_count, AG_MAX_ATTRIBUTES); i++)
        if (geometry->attributes[i].name && strcmp(geometry->attributes[i].name, name) == 0)
            return &geometry->attributes[i];
    return NULL;
}

void ag_geometry_changed(AgGeometry *geometry) {
    geometry->version = ag_new_id();
}

void ag_geometry_free(AgGeometry *geometry) {
    free(geometry->storage);
    /* The id stays, so that the renderer's copy can still be released. */
    *geometry = (AgGeometry){.id = geometry->id, .label = geometry->label};
    ag_geometry_changed(geometry);
}

static AgStatus check_attribute(const AgGeometry *geometry, const AgAttribute *attribute,
                                AgError *error) {
    const char *label = ag_label(geometry->label);
    if (!attribute->name || attribute->components < 1 ||
        (attribute->components > 4 && attribute->components != 16) ||
        (!attribute->data && geometry->vertex_count > 0))
        return AG_FAIL(
            error, AG_ERROR_INVALID,
            "geometry \"%s\": attribute \"%s\" needs a name, data and 1 to 4 components, or 16",
            label, ag_label(attribute->name));
    size_t components = (size_t)attribute->components;
    for (size_t i = 0; i < components * (size_t)geometry->vertex_count; i++)
        if (!isfinite(attribute->data[i]))
            return AG_FAIL(error, AG_ERROR_NOT_FINITE,
                           "geometry \"%s\": attribute \"%s\" is not finite at vertex %zu", label,
                           attribute->name, i / components);
    return AG_OK;
}

static AgStatus check_indices(const AgGeometry *geometry, AgError *error) {
    const char *label = ag_label(geometry->label);
    if (geometry->index_count > 0 && !geometry->indices)
        return AG_FAIL(error, AG_ERROR_INVALID, "geometry \"%s\" has an index_count but no indices",
                       label);
    for (int i = 0; i < geometry->index_count; i++)
        if (geometry->indices[i] >= (uint32_t)geometry->vertex_count)
            return AG_FAIL(error, AG_ERROR_INVALID,
                           "geometry \"%s\": index %d is %u, past the end of its %d vertices",
                           label, i, (unsigned)geometry->indices[i], geometry->vertex_count);
    return AG_OK;
}

AgStatus ag_geometry_check(const AgGeometry *geometry, AgError *error) {
    const char *label = ag_label(geometry->label);
    if (!geometry->id)
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "geometry \"%s\" has id 0: make it with ag_geometry() or a builder", label);
    if ((unsigned)geometry->primitive > AG_POINTS)
        return AG_FAIL(error, AG_ERROR_INVALID, "geometry \"%s\" has an unknown primitive", label);
    if (geometry->vertex_count < 0 || geometry->index_count < 0 || geometry->attribute_count < 0)
        return AG_FAIL(error, AG_ERROR_INVALID, "geometry \"%s\" has a negative count", label);
    if (geometry->attribute_count > AG_MAX_ATTRIBUTES)
        return AG_FAIL(error, AG_ERROR_LIMIT, "geometry \"%s\" is past the limit of %d attributes",
                       label, AG_MAX_ATTRIBUTES);
    if (geometry->vertex_count > AG_MAX_VERTICES || geometry->index_count > AG_MAX_INDICES)
        return AG_FAIL(error, AG_ERROR_LIMIT,
                       "geometry \"%s\" is past the limit of %d vertices and %d indices", label,
                       AG_MAX_VERTICES, AG_MAX_INDICES);
    for (int i = 0; i < geometry->attribute_count; i++)
        AG_TRY(check_attribute(geometry, &geometry->attributes[i], error));
    return check_indices(geometry, error);
}
