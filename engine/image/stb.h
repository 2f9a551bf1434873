/* TGA and Radiance pixels, through stb_image. */
#ifndef AG_IMAGE_STB_H
#define AG_IMAGE_STB_H

#include "image/decoder.h"

/* Decodes `header` followed by the rest of the file, whose size has been checked. */
AgStatus ag_decode_with_stb(AgDecoding *decoding, const char *header, AgFormat format);

#endif
