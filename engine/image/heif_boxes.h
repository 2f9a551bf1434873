/* What libheif does not tell of a file's boxes, or gets wrong. */
#ifndef AG_IMAGE_HEIF_BOXES_H
#define AG_IMAGE_HEIF_BOXES_H

#include "image/decoder.h"

enum { AG_MAX_HEIF_TRANSFORMS = 8 };

/* In the order in which they apply. Each is a box in the decoding's bytes: clap, irot or imir. */
typedef struct AgHeifTransforms {
    const uint8_t *boxes[AG_MAX_HEIF_TRANSFORMS];
    int count;
} AgHeifTransforms;

bool ag_heif_is_cut_short(const AgDecoding *decoding);

/* Finds the picture's crop, turn and mirror, and unlinks them in the decoding's bytes, so that
 * libheif gives the picture as it is stored. It would leave the alpha of older libavif's files
 * unturned, and some versions cannot mirror more than 8 bits. */
AgHeifTransforms ag_take_heif_transforms(const AgDecoding *decoding);
AgStatus ag_apply_heif_transforms(AgDecoding *decoding, const AgHeifTransforms *transforms);

#endif
