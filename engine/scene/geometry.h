#ifndef AG_SCENE_GEOMETRY_H
#define AG_SCENE_GEOMETRY_H

#include <afterglow/geometry.h>

/* NULL if there is no geometry, or it has no attribute of that name. */
const AgAttribute *ag_find_attribute(const AgGeometry *geometry, const char *name);

#endif
