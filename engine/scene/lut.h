/* How a LUT lies in its texture: a header, the curves and the cube, one texel an entry, in the
 * order of memory. The width is a power of two, so that a shader finds an entry by shifting. */
#ifndef AG_SCENE_LUT_H
#define AG_SCENE_LUT_H

#include <afterglow/lut.h>

typedef struct AgPackedTable {
    int size;  /* 0 if there is no such table */
    int first; /* the texel of its first entry */
    /* An input's position among the entries is (input - min) * scale. */
    float min[3], scale[3];
} AgPackedTable;

typedef struct AgLutLayout {
    AgPackedTable curves, cube;
    int width_bits;
} AgLutLayout;

/* False if the texture is not a LUT. */
bool ag_lut_layout(const AgTexture *lut, AgLutLayout *layout);
/* A square image of level^3 pixels a side holds a cube of level^2 entries a side. In a Hald image
 * they are in the order of memory. Other programs, OBS among them, lay out the same size as a grid
 * of squares, one for each blue. */
typedef struct AgImageLut {
    int level; /* 0 if no cube has that size */
    bool is_grid;
} AgImageLut;

AgImageLut ag_image_lut(const AgImage *image);
/* Whether inputs from `min` to `max` can be told apart. */
bool ag_is_lut_domain(const float min[3], const float max[3]);

#endif
