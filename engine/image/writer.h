/* Writing an image file a strip at a time. Except for WebP and AVIF, which are encoded whole, the
 * memory does not grow with the height. */
#ifndef AG_IMAGE_WRITER_H
#define AG_IMAGE_WRITER_H

#include "base/text.h"

#include <afterglow/image.h>

typedef struct AgImageWriter AgImageWriter;

/* All zeros is the default. */
typedef struct AgImageOptions {
    float dpi;   /* 0 leaves it to the metadata */
    int quality; /* of a lossy format, from 1 to 100; 0 is the format's default */
    bool opaque; /* a promise that alpha is 1 everywhere, so that the file can leave it out */
    /* If set, no file is ever replaced: a name that is taken gains a number. Finishing stores the
     * name that was used here, in AG_PATH_SIZE bytes. */
    char *new_name;
    const AgMetadata *metadata; /* copied on opening; may be NULL */
} AgImageOptions;

AgStatus ag_check_image_options(const AgImageOptions *options, AgError *error);

/* Whether the extension is that of an image file, rather than a video. */
bool ag_is_image_path(const char *path);
/* Whether it is a dash and an image's extension, such as -.png, which stands for standard output.
 */
bool ag_is_piped_image_path(const char *path);

typedef struct AgImageTraits {
    /* What the file stores, and so takes with no conversion: when offered SRGBA16, a PNG answers
     * SRGBA16, a JPEG SRGBA8 and an EXR RGBA32F. */
    AgFormat stored;
    bool alpha;
} AgImageTraits;

/* Refuses a picture that this kind of file cannot hold. Only `offered`'s size and format are
 * used. */
AgStatus ag_image_traits(AgImageTraits *traits, const char *path, AgImage offered, AgError *error);
/* Adds the names of the metadata that the file would leave out, each after a comma and a space. */
AgStatus ag_name_lost_metadata(AgText *lost, const char *path, AgImage offered,
                               const AgImageOptions *options, AgError *error);

/* The extension picks the kind of file. `options` may be NULL. */
AgStatus ag_image_writer_open(AgImageWriter **writer, const char *path, int width, int height,
                              AgFormat format, const AgImageOptions *options, AgError *error);
/* The next rows, of any number, in the writer's width and format. After a failure, abandon. */
AgStatus ag_image_writer_write(AgImageWriter *writer, const AgImage *strip, AgError *error);
/* Puts the file in place. Frees the writer, even on failure. */
AgStatus ag_image_writer_finish(AgImageWriter *writer, AgError *error);
/* Frees the writer, which may be NULL, and leaves the destination as it was. */
void ag_image_writer_abandon(AgImageWriter *writer);

/* All of the above for a whole image. It finds out for itself whether the image is opaque. */
AgStatus ag_image_write(const AgImage *image, const char *path, const AgImageOptions *options,
                        AgError *error);

#endif
