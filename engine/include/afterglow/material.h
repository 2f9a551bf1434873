/* Materials: shaders, their uniforms, and draw state. docs/shaders.md lists what shaders are given.
 */
#ifndef AFTERGLOW_MATERIAL_H
#define AFTERGLOW_MATERIAL_H

#include "value.h"

AG_API_BEGIN

enum { AG_MAX_UNIFORMS = 32 };

/* Shaders write premultiplied colour. */
typedef enum AgBlend {
    AG_BLEND_NONE,
    AG_BLEND_OVER,
    AG_BLEND_ADD,
    AG_BLEND_MULTIPLY,
    AG_BLEND_MAX
} AgBlend;
/* Front faces wind anticlockwise. */
typedef enum AgCull { AG_CULL_NONE, AG_CULL_BACK, AG_CULL_FRONT } AgCull;

typedef enum AgStencilOp {
    AG_STENCIL_KEEP,
    AG_STENCIL_ZERO,
    AG_STENCIL_REPLACE, /* with the reference */
    AG_STENCIL_INCREMENT,
    AG_STENCIL_DECREMENT,
    AG_STENCIL_INVERT,
    AG_STENCIL_INCREMENT_WRAP,
    AG_STENCIL_DECREMENT_WRAP,
} AgStencilOp;

/* All zeros neither tests nor writes. Anything else needs a target with `stencil`.
 *     mark.stencil = (AgStencil){.reference = 1, .pass = AG_STENCIL_REPLACE};
 *     inside.stencil = (AgStencil){AG_COMPARE_EQUAL, 1}; */
typedef struct AgStencil {
    AgCompare test; /* of the reference against the stored value; none always passes */
    int reference;  /* 0 to 255 */
    /* What happens to the stored value where both tests pass, where this one fails, and where only
     * the depth test fails. */
    AgStencilOp pass, fail, depth_fail;
    int read_mask, write_mask; /* the bits that are compared and changed; 0 means all */
} AgStencil;

typedef struct AgMaterial {
    const char *label; /* borrowed, like the shaders' text */
    AgShader vertex;   /* without a source, the standard one */
    AgShader fragment;
    AgUniform uniforms[AG_MAX_UNIFORMS];
    int uniform_count; /* past AG_MAX_UNIFORMS, drawing with the material is an error */
    AgBlend blend;
    AgCull cull;
    bool depth_test, depth_write;
    bool skip_color; /* it writes only depth and stencil */
    AgStencil stencil;
    /* Moves triangles' depth away from the camera, by [0] times their slope across a pixel plus [1]
     * of the depth buffer's smallest steps. {-1, -1} lifts a decal off its wall. */
    float polygon_offset[2];
} AgMaterial;

/* Opaque, depth tested and two-sided. */
AgMaterial ag_material(AgShader fragment);

/* These blend if `color`, their uniform of that name, is translucent. */
AgMaterial ag_unlit_material(AgColor color);
/* Lit and shadowed by the scene's light. A texture set as `image` multiplies the colour. */
AgMaterial ag_lit_material(AgColor color);
/* Unlit, blended, and multiplied by the uniform `color`, which starts white. */
AgMaterial ag_image_material(AgTexture image);
/* World-space normals, as 0.5 + 0.5 n. */
AgMaterial ag_normal_material(void);

/* Types are checked when the material is drawn. A uniform that is never set is zero. A
 * name that the shaders never mention is an error if it looks like a mistake for one that they do.
 */
void ag_material_set(AgMaterial *material, const char *name, AgValue value);
void ag_material_set_texture(AgMaterial *material, const char *name, AgTexture texture);

AG_API_END

#endif
