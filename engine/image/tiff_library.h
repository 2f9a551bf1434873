/* Opening libtiff on a stream of ours, with its messages kept from the host's handlers. */
#ifndef AG_IMAGE_TIFF_LIBRARY_H
#define AG_IMAGE_TIFF_LIBRARY_H

#include <stdbool.h>
#include <tiffio.h>

/* It comes first in the struct that the callbacks work on. */
typedef struct AgTiffStream {
    TIFFReadWriteProc read, write; /* one of them may be NULL */
    TIFFSeekProc seek;
    TIFFSizeProc size;
    char complaint[256]; /* libtiff's first error; empty if there has been none */
} AgTiffStream;

/* NULL on failure. TIFFClose leaves the stream open. */
TIFF *ag_open_tiff(AgTiffStream *stream, const char *mode);

#endif
