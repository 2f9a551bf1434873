/* Materials say how a mesh or a fullscreen pass is drawn: its shaders, their uniforms, and its
 * blend, depth and stencil state. They are plain data, and may be made anew each frame.
 * docs/shaders.md lists what the shaders are given. */
#ifndef AFTERGLOW_MATERIAL_H
#define AFTERGLOW_MATERIAL_H

#include "value.h"

AG_API_BEGIN

enum { AG_MAX_UNIFORMS = 32 };

/* How a shader's output, which is premultiplied, is combined with what the target holds. */
typedef enum AgBlend {
    AG_BLEND_NONE,
    AG_BLEND_OVER,
    AG_BLEND_ADD,
    AG_BLEND_MULTIPLY,
    AG_BLEND_MAX
} AgBlend;
/* Which faces are skipped. Front faces wind anticlockwise. */
typedef enum AgCull { AG_CULL_NONE, AG_CULL_BACK, AG_CULL_FRONT } AgCull;

/* What a draw does to the value in the stencil buffer. */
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

/* A material's stencil test. With all zeros it neither tests nor writes. Anything else needs a
 * target with `stencil`. To mark a shape's pixels, and then draw only inside them:
 *     mark.stencil = (AgStencil){.reference = 1, .pass = AG_STENCIL_REPLACE};
 *     inside.stencil = (AgStencil){AG_COMPARE_EQUAL, 1}; */
typedef struct AgStencil {
    AgCompare test; /* compares `reference` with the stored value; AG_COMPARE_NONE passes */
    int reference;  /* 0 to 255 */
    /* What happens to the stored value where both tests pass, where this one fails, and where only
     * the depth test fails. */
    AgStencilOp pass, fail, depth_fail;
    int read_mask, write_mask; /* the bits that are compared and changed; 0 means all */
} AgStencil;

typedef struct AgMaterial {
    const char *label; /* borrowed, like the shaders' text */
    AgShader vertex;   /* with a NULL source, the standard vertex shader is used */
    AgShader fragment;
    AgUniform uniforms[AG_MAX_UNIFORMS];
    int uniform_count; /* past AG_MAX_UNIFORMS, drawing with the material is an error */
    AgBlend blend;
    AgCull cull;
    bool depth_test, depth_write;
    bool skip_color; /* writes only depth and stencil */
    AgStencil stencil;
    /* The factor and units of glPolygonOffset. Positive values move triangles' depth away from the
     * camera. {-1, -1} lifts a decal off its wall. */
    float polygon_offset[2];
} AgMaterial;

/* Makes a material from your fragment shader. It is opaque, depth tested and two-sided. */
AgMaterial ag_material(AgShader fragment);

/* Makes a material of one flat colour, which is its uniform `color`. It is blended if the colour
 * given here is translucent. */
AgMaterial ag_unlit_material(AgColor color);
/* Like ag_unlit_material, but lit and shadowed by the scene's light. If you set a texture as its
 * uniform `image`, that multiplies the colour. */
AgMaterial ag_lit_material(AgColor color);
/* Makes an unlit, blended material that shows a texture, multiplied by its uniform `color`, which
 * starts white. */
AgMaterial ag_image_material(AgTexture image);
/* Makes a material that shows world-space normals, as 0.5 + 0.5 n. */
AgMaterial ag_normal_material(void);

/* Sets a uniform, and borrows `name`. One that is never set is zero. Mistakes are reported when the
 * material is drawn: a value of the wrong type, or a name that looks like a misspelling of one in
 * the shaders. */
void ag_material_set(AgMaterial *material, const char *name, AgValue value);
/* Short for ag_material_set with ag_sampler(texture). */
void ag_material_set_texture(AgMaterial *material, const char *name, AgTexture texture);

AG_API_END

#endif
