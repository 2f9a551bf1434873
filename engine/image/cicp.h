/* The code points of H.273, by which AVIF, HEIC and newer PNGs name their colours. */
#ifndef AG_IMAGE_CICP_H
#define AG_IMAGE_CICP_H

#include "image/decoder.h"
#include "image/planes.h"

/* Sets the decoding's colour tags, or refuses a code that is not known. */
AgStatus ag_set_cicp(AgDecoding *decoding, int primaries, int transfer);
AgStatus ag_cicp_matrix(AgColorMatrix *matrix, const AgDecoding *decoding, int code, int primaries);

#endif
