/* Pixels in memory, and image files. Nothing here touches GL, and any thread may call it. */
#ifndef AFTERGLOW_IMAGE_H
#define AFTERGLOW_IMAGE_H

#include "basics.h"
#include "error.h"

AG_API_BEGIN

enum { AG_MAX_IMAGE_SIDE = 65500, AG_MAX_SOURCE_PIXELS = 250000000 };

/* Rows run from top to bottom. The sRGB formats have straight alpha, as files do; RGBA32F is linear
 * and premultiplied. */
typedef struct AgImage {
    int width, height;
    AgFormat format;
    void *pixels;     /* the top left pixel */
    ptrdiff_t stride; /* bytes from one row to the next; 0 means tightly packed */
} AgImage;

/* Allocates a zeroed image. What this and the loaders allocate goes to ag_image_free. */
AgStatus ag_image_create(AgImage *image, int width, int height, AgFormat format, AgError *error);
void ag_image_free(AgImage *image);

void *ag_image_row(const AgImage *image, int y);
/* A part of an image that shares its pixels. `rect` must lie inside it. */
AgImage ag_image_crop(const AgImage *image, AgRect rect);

/* What a file says besides its pixels: EXIF, XMP, IPTC, text and dpi. An export can pass it on. */
typedef struct AgMetadata AgMetadata;
/* `metadata` may be NULL. */
void ag_metadata_free(AgMetadata *metadata);

/* What a file's numbers are wanted as. For all but colour, its profile and gamma are ignored. */
typedef enum AgImageUse {
    AG_USE_COLOR, /* in sRGB: SRGBA8, SRGBA16 from more than 8 bits, or RGBA32F from floats */
    AG_USE_DATA,  /* as stored: RGBA8, or RGBA32F with integers running from 0 to 1 */
    AG_USE_MASK,  /* the same, multiplied by alpha */
    /* From floats, R32F distances, with infinity for the background. Integers have no unit, and
     * keep their codes in SRGBA8 or SRGBA16. */
    AG_USE_DEPTH,
    AG_USE_NORMALS, /* an EXR's pass of normals, in RGBA32F: unit length, and alpha 0 if none */
    AG_USE_MOTION,  /* an EXR's pass of motion vectors, in RGBA32F, as AG_CONTENT_VELOCITY */
} AgImageUse;

/* All zeros is the default. */
typedef struct AgLoadOptions {
    AgImageUse use;
    const char *layer;     /* of an EXR, such as "ViewLayer" or "ViewLayer.DiffCol" */
    AgMetadata **metadata; /* if set, receives the file's, for ag_metadata_free */
    /* If set, the file is these bytes, and the path only names it in messages. */
    const void *bytes;
    size_t size;
} AgLoadOptions;

/* PNG, JPEG, TIFF, WebP, AVIF, HEIC, GIF, BMP, TGA, EXR, Radiance, PFM or NumPy, whatever the name
 * says. The picture is made upright, with square pixels, and brought into sRGB from any colour
 * profile. An animation gives its first frame. */
AgStatus ag_image_load(AgImage *image, const char *path, AgError *error);
AgStatus ag_image_load_with(AgImage *image, const char *path, const AgLoadOptions *options,
                            AgError *error);
/* The extension picks the kind: .png, .jpg, .tif, .webp, .avif, .exr or .npy. A JPEG shows the
 * picture over black. A file that is there is replaced only by a whole new one. */
AgStatus ag_image_save(const AgImage *image, const char *path, AgError *error);

AG_API_END

#endif
