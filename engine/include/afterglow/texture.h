/* Textures, as plain data. A texture is an image in memory, an attachment of a target (see
 * target.h), or a GL texture of your own (see host.h). A renderer uploads an image when it is first
 * used, and keeps it on the GPU until ag_release. */
#ifndef AFTERGLOW_TEXTURE_H
#define AFTERGLOW_TEXTURE_H

#include "image.h"

AG_API_BEGIN

typedef enum AgFilter { AG_FILTER_LINEAR, AG_FILTER_NEAREST } AgFilter;
typedef enum AgWrap { AG_WRAP_CLAMP, AG_WRAP_REPEAT, AG_WRAP_MIRROR } AgWrap;

/* A cube has six square faces, numbered in the order +x, -x, +y, -y, +z, -z. */
typedef enum AgShape { AG_SHAPE_2D, AG_SHAPE_CUBE, AG_SHAPE_ARRAY, AG_SHAPE_3D } AgShape;

/* A shadow or stencil test: AG_COMPARE_LESS passes where the new value is below the stored one. */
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
    const char *label; /* borrowed; the name that error messages use */
    AgTextureKind kind;
    int slot;
    AgImage image;    /* borrowed while the texture is in use; NULL pixels read as zeros */
    uint64_t version; /* see ag_texture_changed */
    AgFilter filter;  /* ids and depth are never filtered, though comparisons of depth are */
    AgWrap wrap;
    bool mipmaps;
    AgEncoding encoding; /* set it if RGBA8 or float storage holds sRGB values */
    bool hosted;         /* it describes your own GL texture: see ag_host_texture */
    uint32_t host_texture;
    /* Above 1, a shader reads the attachment's individual samples, through a sampler2DMS or a
     * usampler2DMS. A host's texture must then be a GL_TEXTURE_2D_MULTISAMPLE with this many
     * samples. Not available on OpenGL ES. */
    int samples;
    /* For a cube, array or 3D texture, `image` holds the faces or layers stacked from top to
     * bottom, and the shader declares a samplerCube, sampler2DArray or sampler3D. Cube faces are
     * oriented as in skybox files. For a host's texture, `image` gives the size of one layer. An
     * attachment has its target's shape. */
    AgShape shape;
    int layers; /* of an array or a 3D texture */
    /* The part of an attachment that a sampler2D, ag_read, ag_copy and chains see: a face or layer,
     * and a mip level. With `mipmaps`, `level` is ignored. */
    int layer, level;
    /* The most samples of anisotropic filtering, which keeps slanted surfaces sharp. Set `mipmaps`
     * too. */
    int anisotropy;
    /* The test that a shadow sampler makes of its reference against this depth texture.
     * AG_COMPARE_NONE means AG_COMPARE_LESS_EQUAL. */
    AgCompare compare;
    const struct AgEffect *effect; /* see ag_effect_texture */
} AgTexture;

/* Makes a texture whose texels are all zero. */
AgTexture ag_texture(int width, int height, AgFormat format);
/* Makes a texture that borrows the image's pixels. */
AgTexture ag_texture_from_image(AgImage image);
/* Loads an image file as a texture. Its label is `path`, which must outlive it. Free the pixels
 * with ag_image_free(&texture.image). */
AgStatus ag_texture_load(AgTexture *texture, const char *path, AgError *error);

/* Call this after changing `image` or its pixels, so that they are uploaded again. Materials and
 * effects hold a copy of the struct, so then set the texture on them again. */
void ag_texture_changed(AgTexture *texture);

AG_API_END

#endif
