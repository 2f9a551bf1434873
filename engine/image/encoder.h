/* What the writer asks of each kind of file. formats.c lists the encoders. */
#ifndef AG_IMAGE_ENCODER_H
#define AG_IMAGE_ENCODER_H

#include "image/metadata.h"
#include "image/writer.h"
#include "system/output.h"

typedef struct AgImageFile {
    AgOutput output;
    int width, height;
    AgFormat format; /* as stored */
    AgImageOptions options;
    AgMetadata metadata; /* what this file is to hold, its dpi included */
    int rows_written;    /* before the strip in hand */
    void *state;         /* the encoder's own, zeroed at first */
} AgImageFile;

/* A strip on its way to a file, for encoders that share it among threads. */
typedef struct AgStrip {
    AgImageFile *file;
    const AgImage *image;
    AgError *error;
} AgStrip;

/* What a format has a place for. */
enum {
    AG_HOLDS_ALPHA = 1,
    AG_HOLDS_DPI = 2, /* in a field of its own, rather than in EXIF */
    AG_HOLDS_EXIF = 4,
    AG_HOLDS_XMP = 8,
    AG_HOLDS_IPTC = 16,
    AG_HOLDS_COMMENT = 32,
    AG_HOLDS_TEXT = 64,     /* under any key */
    AG_HOLDS_NUMBERS = 128, /* likewise */
};

typedef struct AgEncoder {
    const char *extensions;
    AgFormat stored[AG_FORMAT_RGB10A2 + 1]; /* for each format offered; NONE if it has no place */
    unsigned holds;
    int max_side;             /* 0 is the engine's own limit */
    int max_block;            /* the most bytes in one part of the metadata; 0 is any number */
    uint64_t max_with_exif;   /* the most bytes of pixels in a file that holds EXIF; likewise */
    bool seeks;               /* so it cannot go to standard output */
    bool takes_whole_picture; /* rather than strips */
    size_t state_size;
    /* `begin` and `end` may be NULL. */
    AgStatus (*begin)(AgImageFile *file, AgError *error);
    AgStatus (*write)(AgImageFile *file, const AgImage *strip, AgError *error);
    AgStatus (*end)(AgImageFile *file, AgError *error);
    /* Frees what the state holds, however far the others got. */
    void (*release)(AgImageFile *file);
} AgEncoder;

#define AG_STORED_AS_OFFERED                                                            \
    {                                                                                   \
        [AG_FORMAT_SRGBA8] = AG_FORMAT_SRGBA8, [AG_FORMAT_SRGBA16] = AG_FORMAT_SRGBA16, \
        [AG_FORMAT_RGBA8] = AG_FORMAT_RGBA8, [AG_FORMAT_RGBA32F] = AG_FORMAT_RGBA32F,   \
        [AG_FORMAT_R32F] = AG_FORMAT_R32F, [AG_FORMAT_ID] = AG_FORMAT_ID                \
    }

/* By the extension; NULL if there is none for it. */
const AgEncoder *ag_find_encoder(const char *path);
/* Lists them all, each after a space. */
void ag_append_image_extensions(AgError *error);

/* Fills the file's metadata from its options, with what the encoder can hold. The names of the
 * other parts are added to `lost`, each after a comma and a space. */
AgStatus ag_fit_metadata(AgImageFile *file, const AgEncoder *encoder, AgText *lost, AgError *error);

#endif
