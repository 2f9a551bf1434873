/* What the renderer needs to know of materials, beyond their fields. */
#ifndef AG_SCENE_MATERIAL_H
#define AG_SCENE_MATERIAL_H

#include <afterglow/material.h>

/* The colour of a built-in material whose only value is its colour; otherwise NULL. Merged draws
 * pass that colour as each instance's `tint`. */
const AgColor *ag_plain_color(const AgMaterial *material);
bool ag_differ_only_in_color(const AgMaterial *a, const AgMaterial *b);
/* Whether it is the lit material, and has been given an image. */
bool ag_is_lit_image(const AgMaterial *material);
bool ag_is_built_in(const AgMaterial *material);
/* Whether its shaders' text contains a uniform's name. Any [index] or .field is ignored. */
bool ag_material_mentions(const AgMaterial *material, const char *name);
/* NULL if it has none of that name. */
const AgValue *ag_material_value(const AgMaterial *material, const char *name);

static inline bool ag_stencil_writes(const AgStencil *stencil) {
    return stencil->pass || stencil->fail || stencil->depth_fail;
}

static inline bool ag_uses_stencil(const AgStencil *stencil) {
    return stencil->test || ag_stencil_writes(stencil);
}

#endif
