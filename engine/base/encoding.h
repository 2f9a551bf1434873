/* Encoding colour for output on the CPU, as ag_encode in common.glsl does on the GPU. */
#ifndef AG_BASE_ENCODING_H
#define AG_BASE_ENCODING_H

#include <afterglow/basics.h>

/* Whether the format holds values above 1. */
bool ag_format_is_float(AgFormat format);

/* The numbers that stand for `color` in an encoding. `unbounded` is for float storage, and keeps
 * light above white. The sRGB encodings store NaN as 0. */
void ag_encode_color(float stored[4], AgColor color, AgEncoding encoding, bool unbounded);

#endif
