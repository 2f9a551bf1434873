/* What the loader asks of each kind of file. formats.c lists the decoders. */
#ifndef AG_IMAGE_DECODER_H
#define AG_IMAGE_DECODER_H

#include "base/fail.h"
#include "image/color_tags.h"
#include "image/load.h"
#include "image/metadata.h"

#include <stdio.h>

enum { AG_HEAD_SIZE = 64 };

typedef struct AgDecoding {
    const char *path; /* for messages */
    FILE *file;       /* at its start */
    int64_t size;
    uint8_t head[AG_HEAD_SIZE]; /* its first bytes, padded with zeros */
    AgImageUse use;
    const char *layer;
    AgError *error;

    /* The decoder fills these in, and the loader frees what they hold. */
    AgImage image;       /* SRGBA8, SRGBA16 or RGBA32F, with the file's own numbers */
    bool premultiplied;  /* colour has been multiplied by alpha */
    int orientation;     /* as EXIF numbers them; 0 leaves it to the file's EXIF */
    double pixel_aspect; /* a pixel's width over its height; 0 is square too */
    int motion_sign;     /* of motion in pixels: 1 if it points forward in time, -1 if back */
    AgColorTags color;
    AgMetadata metadata;
    AgFileTraits traits;
    uint8_t *bytes; /* see ag_read_whole_file */
} AgDecoding;

typedef struct AgDecoder {
    const char *name;
    bool (*recognizes)(const uint8_t head[AG_HEAD_SIZE]);
    AgStatus (*decode)(AgDecoding *decoding);
    bool has_layers;
} AgDecoder;

/* NULL if none recognizes the file. */
const AgDecoder *ag_find_decoder(const uint8_t head[AG_HEAD_SIZE]);

/* Checks the size against the limits, and allocates the image. */
AgStatus ag_begin_image(AgDecoding *decoding, int64_t width, int64_t height, AgFormat format);
/* Fills `bytes`, for libraries that take a file in one piece. */
AgStatus ag_read_whole_file(AgDecoding *decoding);
/* Copies an ICC profile into the colour tags. */
AgStatus ag_keep_profile(AgDecoding *decoding, const void *bytes, size_t size);

#define AG_DAMAGED(decoding, cause) \
    AG_FAIL((decoding)->error, AG_ERROR_MALFORMED, "'%s' is damaged: %s", (decoding)->path, (cause))
#define AG_CUT_SHORT(decoding) \
    AG_FAIL((decoding)->error, AG_ERROR_MALFORMED, "'%s' is cut short", (decoding)->path)
/* For a valid file of a kind that is not supported, such as "a deep EXR". */
#define AG_NOT_READ(decoding, variety)                                                            \
    AG_FAIL((decoding)->error, AG_ERROR_UNSUPPORTED, "'%s' is %s, which Afterglow does not read", \
            (decoding)->path, (variety))

#endif
