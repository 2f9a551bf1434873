/* Textures, as plain data. A renderer uploads one on first use and keeps it until it is released.
 */
#ifndef AFTERGLOW_TEXTURE_H
#define AFTERGLOW_TEXTURE_H

#include "image.h"

AG_API_BEGIN

typedef enum AgFilter { AG_FILTER_LINEAR, AG_FILTER_NEAREST } AgFilter;
typedef enum AgWrap { AG_WRAP_CLAMP, AG_WRAP_REPEAT, AG_WRAP_MIRROR } AgWrap;

/* A cube has six square faces, numbered in the order +x, -x, +y, -y, +z, -z. */
typedef enum AgShape { AG_SHAPE_2D, AG_SHAPE_CUBE, AG_SHAPE_ARRAY, AG_SHAPE_3D } AgShape;

/* A test of a new value against the stored one: AG_COMPARE_LESS passes where new < stored. */
typedef enum AgCompare {
    AG_COMPARE_NONE,
    AG_COMPARE_LESS,
    AG_COMPARE_EQUAL,
    AG_COMPARE_LESS_EQUAL,
    AG_COMPARE_GREATER,
    AG_COMPARE_NOT_EQUAL,
    AG_COMPARE_GREATER_EQUAL,
} AgCompare;

typedef enum AgTextureKind {
    AG_TEXTURE_IMAGE, /* the pixels in `image` */
    AG_TEXTURE_COLOR, /* colour attachment `slot` of the target with this id */
    AG_TEXTURE_DEPTH, /* the depth of the target with this id */
} AgTextureKind;

/* Shaders see colour as linear and premultiplied, with (0, 0) at the picture's bottom left. */
typedef struct AgTexture {
    AgId id;
    const char *label; /* borrowed; names it in errors */
    AgTextureKind kind;
    int slot;
    AgImage image;    /* borrowed while the texture is in use; no pixels means zeros */
    uint64_t version; /* see ag_texture_changed */
    AgFilter filter;  /* ids and depth are never filtered, though comparisons of depth are */
    AgWrap wrap;
    bool mipmaps;
    AgEncoding encoding; /* for RGBA8 and float storage that holds sRGB values */
    bool hosted;         /* see ag_host_texture */
    uint32_t host_texture;
    /* Above 1, a shader reads the attachment's own samples, unresolved, through a sampler2DMS or a
     * usampler2DMS. A host's texture is then a GL_TEXTURE_2D_MULTISAMPLE with this many samples.
     * Not on GLES. */
    int samples;
    /* With another shape than 2D, `image` holds the faces or layers one below another, all of one
     * size, and a shader declares a samplerCube, sampler2DArray or sampler3D. Faces are as skybox
     * files have them. For a host's texture, `image` has the size of one layer. An attachment has
     * its target's shape. */
    AgShape shape;
    int layers; /* of an array or a 3D texture */
    /* The face or layer of an attachment, and without `mipmaps` its mip level, that a sampler2D,
     * ag_read, ag_copy and chains see. */
    int layer, level;
    int anisotropy; /* up to this many samples keep a slanted surface sharp; set `mipmaps` too */
    /* How a sampler2DShadow, samplerCubeShadow or sampler2DArrayShadow tests its reference against
     * this depth. With none, it is AG_COMPARE_LESS_EQUAL. */
    AgCompare compare;
    const struct AgEffect *effect; /* see ag_effect_texture */
} AgTexture;

/* All zeros. */
AgTexture ag_texture(int width, int height, AgFormat format);
AgTexture ag_texture_from_image(AgImage image);
/* Labels it with `path`, which must outlive it. ag_image_free(&texture.image) frees the pixels. */
AgStatus ag_texture_load(AgTexture *texture, const char *path, AgError *error);

/* Call after changing `image` or its pixels. Materials and effects hold textures by value, so set
 * the changed texture on them again. */
void ag_texture_changed(AgTexture *texture);

AG_API_END

#endif
