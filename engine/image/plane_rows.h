/* What the two directions of planes.h share. Rows pass through scratch rows of floats that are a
 * whole number of blocks long. A loop over a block has a fixed length and no edges, so the compiler
 * vectorises it. */
#ifndef AG_IMAGE_PLANE_ROWS_H
#define AG_IMAGE_PLANE_ROWS_H

#include "image/planes.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "red is taken for a word's lowest byte");

enum { AG_BLOCK = 64, AG_SCRATCH_ROWS = 8, AG_ALPHA_PLANE = 3 };

typedef struct AgPlane {
    uint8_t *bytes;
    int width, height;
    size_t stride;
    int step;          /* samples from one pixel to the next */
    float zero, range; /* the code of 0, and how many codes above it 1 is */
} AgPlane;

/* Components 0 to 2 are in the format's own order, and 3 is alpha. */
AgPlane ag_plane(const AgPlanes *planes, int component);
/* It has a block to spare on each side. */
float *ag_scratch_row(const AgPlanes *planes, int worker, int row);

/* Calls `convert` for bands of rows, whose heights are a multiple of 4, on several threads. */
void ag_convert_bands(const AgPlanes *planes, void *context,
                      void (*convert)(void *context, int top, int bottom, int worker));

#endif
