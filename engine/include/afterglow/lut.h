/* Colour look-up tables, for the `file` parameter of the `lut` effect. A LUT is an ordinary float
 * texture that owns its pixels: free them with ag_image_free(&lut.image). Nothing here uses GL. */
#ifndef AFTERGLOW_LUT_H
#define AFTERGLOW_LUT_H

#include "texture.h"

AG_API_BEGIN

enum { AG_MAX_LUT_CURVE_SIZE = 65536, AG_MAX_LUT_CUBE_SIZE = 256 };

/* A 1D or 3D table that maps sRGB values to sRGB values. Its results may lie outside 0 to 1. */
typedef struct AgLutTable {
    int size;             /* entries along each axis, from 2 */
    const float *rgb;     /* three floats an entry; in a cube, red varies fastest */
    float min[3], max[3]; /* the inputs at the first and last entries; others are clamped */
} AgLutTable;

/* Makes a table for inputs from 0 to 1. It borrows `rgb`. */
AgLutTable ag_lut_table(int size, const float *rgb);

/* Creates a LUT that applies a 1D table (`curves`) and then a 3D table (`cube`). Either may be
 * NULL. Both are copied. */
AgStatus ag_lut_create(AgTexture *lut, const AgLutTable *curves, const AgLutTable *cube,
                       AgError *error);
/* Loads a .3dl file, or a .cube file in Adobe's or Resolve's format. Its label is `path`, which
 * must outlive it. For a Hald image, use ag_texture_load, and give the effect that texture. */
AgStatus ag_lut_load(AgTexture *lut, const char *path, AgError *error);

AG_API_END

#endif
