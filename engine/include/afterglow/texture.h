/* Textures, as plain data. A renderer uploads one on first use and keeps it until it is released.
 */
#ifndef AFTERGLOW_TEXTURE_H
#define AFTERGLOW_TEXTURE_H

#include "image.h"

AG_API_BEGIN

typedef enum AgFilter { AG_FILTER_LINEAR, AG_FILTER_NEAREST } AgFilter;
typedef enum AgWrap { AG_WRAP_CLAMP, AG_WRAP_REPEAT, AG_WRAP_MIRROR } AgWrap;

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
    AgFilter filter;  /* ids and depth are never filtered */
    AgWrap wrap;
    bool mipmaps;
    AgEncoding encoding; /* for RGBA8 and float storage that holds sRGB values */
    bool hosted;         /* see ag_host_texture */
    uint32_t host_texture;
    /* Above 1, a shader reads the attachment's own samples, unresolved, through a sampler2DMS or a
     * usampler2DMS. A host's texture is then a GL_TEXTURE_2D_MULTISAMPLE with this many samples.
     * Not on GLES. */
    int samples;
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
