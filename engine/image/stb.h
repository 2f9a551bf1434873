#ifndef AG_IMAGE_STB_H
#define AG_IMAGE_STB_H

#include "image/decoder.h"

/* Has stb_image decode the bytes at `start`, followed by the rest of the file from where it stands.
 * The format is SRGBA8, or RGBA32F for Radiance. */
AgStatus ag_decode_with_stb(AgDecoding *decoding, const void *start, size_t start_size,
                            AgFormat format);

#endif
