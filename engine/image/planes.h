/* A frame as a codec holds it, and the one conversion between that and RGBA pixels. ffmpeg only
 * moves the samples, so the picture does not depend on its version or on how it was built. */
#ifndef AG_IMAGE_PLANES_H
#define AG_IMAGE_PLANES_H

#include "image/light.h"

#include <afterglow/image.h>

typedef enum AgPlaneOrder {
    AG_PLANES_YUV,
    AG_PLANES_GBR,
    AG_PLANES_GREY,
    AG_PLANES_PACKED, /* one plane of RGB or XYZ pixels */
} AgPlaneOrder;

typedef struct AgColorMatrix {
    enum { AG_MATRIX_YCBCR, AG_MATRIX_YCGCO, AG_MATRIX_NONE } kind;
    float red, blue; /* their shares of luma, in YCbCr */
} AgColorMatrix;

extern const AgColorMatrix ag_bt601, ag_bt709;

typedef struct AgPlaneFormat {
    int width, height;
    AgPlaneOrder order;
    int bits; /* samples of more than 8 take two bytes, the lower first */
    bool alpha;
    int shift_x, shift_y; /* chroma has one sample for 2 to this power of pixels */
    /* Where a chroma sample lies among its pixels: 0 on the first, and 1 on the last. */
    float site_x, site_y;
    bool interlaced; /* each field has rows of chroma of its own */
    bool full_range;
    AgColorMatrix matrix;
} AgPlaneFormat;

/* All zeros is none. */
typedef struct AgPlanes {
    AgPlaneFormat format;
    uint8_t *bytes; /* the planes one after another, with no padding */
    size_t size;
    float *scratch;
    size_t scratch_stride;
} AgPlanes;

/* `image_width` is that of the images that they will be converted to or from. */
AgStatus ag_planes_create(AgPlanes *planes, const AgPlaneFormat *format, int image_width,
                          AgError *error);
void ag_planes_free(AgPlanes *planes);

/* Fills an SRGBA8 or SRGBA16 image of the same height. Rows are stretched to its width. `light` is
 * NULL if the codes are sRGB's already. */
void ag_planes_to_image(const AgPlanes *planes, const AgLight *light, const AgImage *image);
/* Fills limited-range YCbCr planes, 4:4:4 or left-sited 4:2:0, from an SRGBA8 or SRGBA16 image. One
 * that is a pixel short repeats its last row or column. */
void ag_planes_from_image(const AgPlanes *planes, const AgImage *image);

#endif
