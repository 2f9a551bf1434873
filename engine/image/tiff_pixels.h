/* The pixels of a TIFF's current directory, in any layout. */
#ifndef AG_IMAGE_TIFF_PIXELS_H
#define AG_IMAGE_TIFF_PIXELS_H

#include "image/decoder.h"
#include "image/tiff_library.h"

typedef struct AgTiffReader {
    AgTiffStream stream;
    AgDecoding *decoding;
    TIFF *tiff;
    bool ran_out; /* a read went past the end of the file */
} AgTiffReader;

/* Fills in the decoding's image, its colour model and whether it is premultiplied. */
AgStatus ag_read_tiff_pixels(AgTiffReader *reader);
/* The failure that libtiff last reported. */
AgStatus ag_tiff_failure(const AgTiffReader *reader);
/* A tag of one short, or its default; 0 if it has neither. */
int ag_tiff_short(const AgTiffReader *reader, uint32_t tag);

#endif
