/* Nearly all video is 8-bit, limited-range YCbCr 4:2:0. Converting that here takes less than half
 * the time of ffmpeg's accurate conversion, and three eighths of the bytes through the pipe. Chroma
 * lies on the even columns and between the rows, as H.264 has it. */
#ifndef AG_VIDEO_YCBCR_H
#define AG_VIDEO_YCBCR_H

#include <afterglow/image.h>

#include <stdint.h>

/* image/planes.h has the general conversion, under the plain names. */
#define ag_bt601 ag_ycbcr_bt601
#define ag_bt709 ag_ycbcr_bt709
#define ag_planes_create ag_ycbcr_create
#define ag_planes_free ag_ycbcr_free
#define ag_planes_to_image ag_ycbcr_to_image

typedef struct AgLumaWeights {
    float red, green, blue;
} AgLumaWeights;

extern const AgLumaWeights ag_bt601, ag_bt709;

/* One frame, as ffmpeg's yuv420p. All zeros is none. */
typedef struct AgPlanes {
    int width, height; /* even */
    AgLumaWeights weights;
    uint8_t *bytes; /* luma, then Cb, then Cr */
    size_t size;
    uint8_t *scratch;
} AgPlanes;

/* An odd side is made one longer. */
AgStatus ag_planes_create(AgPlanes *planes, int width, int height, AgLumaWeights weights,
                          AgError *error);
void ag_planes_free(AgPlanes *planes);

/* Fills an SRGBA8 image of the same size. */
void ag_planes_to_image(const AgPlanes *planes, const AgImage *image);
/* Takes row `y` of SRGBA8 pixels. Rows come in order; a short one repeats its last pixel. */
void ag_planes_put_row(const AgPlanes *planes, int y, const uint8_t *pixels, int width);

#endif
