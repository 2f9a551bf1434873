/* Input files, written by libpng and libjpeg as other programs would write them. */
#ifndef TESTS_IMAGE_MAKERS_H
#define TESTS_IMAGE_MAKERS_H

#include "image/support.h"

typedef struct Blob {
    const uint8_t *bytes;
    size_t size;
} Blob;

typedef struct Recipe {
    int width, height;
    int channels;           /* 1 grey, 2 with alpha, 3 RGB, 4 RGBA in a PNG and CMYK in a JPEG */
    const uint8_t *samples; /* a byte each; two, high first, for 16 bits */
    bool progressive;       /* or interlaced */
    Blob profile, exif;
    /* PNG only. */
    int bits;     /* 0 means 8 */
    bool palette; /* entry i is (i, 255 - i, 7) with alpha 255 - i */
    bool srgb;
    double gamma; /* as the file states it */
    const double *chromaticities;
    const uint8_t *cicp; /* its four bytes */
} Recipe;

void make_png(const char *path, Recipe recipe);
void make_jpeg(const char *path, Recipe recipe);

#endif
