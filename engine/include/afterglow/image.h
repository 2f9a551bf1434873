/* Images in memory, and loading and saving image files. docs/files.md describes the formats.
 * Nothing here uses GL, and any thread may call it. */
#ifndef AFTERGLOW_IMAGE_H
#define AFTERGLOW_IMAGE_H

#include "basics.h"
#include "error.h"

AG_API_BEGIN

enum { AG_MAX_IMAGE_SIDE = 65500, AG_MAX_SOURCE_PIXELS = 250000000 };

/* Pixels in memory, with rows from top to bottom. The sRGB formats have straight alpha, as files
 * do. RGBA32F is linear and premultiplied. You may point one at your own memory. */
typedef struct AgImage {
    int width, height;
    AgFormat format;
    void *pixels;     /* the top left pixel */
    ptrdiff_t stride; /* bytes from one row to the next; 0 means tightly packed */
} AgImage;

/* Allocates an image filled with zeros. */
AgStatus ag_image_create(AgImage *image, int width, int height, AgFormat format, AgError *error);
/* Frees the pixels of an image that was created or loaded here. */
void ag_image_free(AgImage *image);

/* Returns the first pixel of row `y`. */
void *ag_image_row(const AgImage *image, int y);
/* Returns a part of an image, which shares its pixels. `rect` must lie inside the image. */
AgImage ag_image_crop(const AgImage *image, AgRect rect);

/* A file's EXIF, XMP, IPTC, text and dpi. Get it through AgLoadOptions, and give it to an AgExport
 * to write it into another file. */
typedef struct AgMetadata AgMetadata;
/* Frees metadata, which may be NULL. */
void ag_metadata_free(AgMetadata *metadata);

/* What an image will be used for, which decides how it is converted when it is loaded. Colour
 * profiles and gamma apply only to AG_USE_COLOR. */
typedef enum AgImageUse {
    AG_USE_COLOR, /* sRGB: SRGBA8, SRGBA16 from more than 8 bits, or RGBA32F from floats */
    AG_USE_DATA,  /* as stored: RGBA8, or RGBA32F with integers running from 0 to 1 */
    AG_USE_MASK,  /* like AG_USE_DATA, but multiplied by alpha */
    /* A file of floats gives R32F distances, with infinity for the background. A file of integers
     * has no unit, so its values are kept, in SRGBA8 or SRGBA16. */
    AG_USE_DEPTH,
    AG_USE_NORMALS, /* an EXR's normals, as RGBA32F unit vectors; alpha is 0 if there is none */
    AG_USE_MOTION,  /* an EXR's motion vectors, as RGBA32F; see AG_CONTENT_VELOCITY */
} AgImageUse;

/* With all zeros, a file is loaded as ag_image_load does. */
typedef struct AgLoadOptions {
    AgImageUse use;
    const char *layer;     /* of an EXR, such as "ViewLayer" or "ViewLayer.DiffCol" */
    AgMetadata **metadata; /* if set, receives the metadata; free it with ag_metadata_free */
    /* If set, the image is decoded from these `size` bytes. The path is used only in messages. */
    const void *bytes;
    size_t size;
} AgLoadOptions;

/* Loads a PNG, JPEG, TIFF, WebP, AVIF, HEIC, GIF, BMP, TGA, EXR, Radiance, PFM or NumPy file. The
 * contents decide the format, not the name. The image is turned upright, its pixels are made
 * square, and its colours are converted to sRGB. An animation gives its first frame. */
AgStatus ag_image_load(AgImage *image, const char *path, AgError *error);
/* Like ag_image_load, with options. */
AgStatus ag_image_load_with(AgImage *image, const char *path, const AgLoadOptions *options,
                            AgError *error);
/* Saves an image. The extension picks the format: .png, .jpg, .tif, .webp, .avif, .exr or .npy. A
 * JPEG has no alpha, so it shows the image over black. An existing file is replaced only once the
 * new one is complete. */
AgStatus ag_image_save(const AgImage *image, const char *path, AgError *error);

AG_API_END

#endif
