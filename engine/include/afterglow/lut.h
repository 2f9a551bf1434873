/* Colour look-up tables, for the `file` parameter of the `lut` effect. A LUT is an ordinary float
 * texture that owns its pixels: ag_image_free(&lut.image) frees it. Nothing here touches GL. */
#ifndef AFTERGLOW_LUT_H
#define AFTERGLOW_LUT_H

#include "texture.h"

AG_API_BEGIN

enum { AG_MAX_LUT_CURVE_SIZE = 65536, AG_MAX_LUT_CUBE_SIZE = 256 };

/* Maps sRGB values to sRGB values, which may leave 0..1. */
typedef struct AgLutTable {
    int size;             /* entries along each axis, from 2 */
    const float *rgb;     /* three floats an entry; in a cube, red varies fastest */
    float min[3], max[3]; /* the inputs at the first and last entries; others are clamped */
} AgLutTable;

/* A table for inputs from 0 to 1. */
AgLutTable ag_lut_table(int size, const float *rgb);

/* Copies a curve for each channel and then a cube, either of which may be NULL. */
AgStatus ag_lut_create(AgTexture *lut, const AgLutTable *curves, const AgLutTable *cube,
                       AgError *error);
/* Reads a .3dl file, or a .cube file in Adobe's form or Resolve's. Labels it with `path`, which
 * must outlive it. A Hald image needs no conversion: give the effect the image's own texture. */
AgStatus ag_lut_load(AgTexture *lut, const char *path, AgError *error);

AG_API_END

#endif
