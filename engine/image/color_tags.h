/* Bringing a file's colours into sRGB. */
#ifndef AG_IMAGE_COLOR_TAGS_H
#define AG_IMAGE_COLOR_TAGS_H

#include "image/light.h"

#include <afterglow/image.h>

typedef enum AgColorModel {
    AG_MODEL_RGB,
    AG_MODEL_GREY, /* repeated in the three colour channels */
    AG_MODEL_CMYK, /* in the four channels, with the highest code meaning no ink */
    AG_MODEL_LAB,  /* with a and b centred on half; the chromaticities give only its white */
} AgColorModel;

/* How a file says that its numbers are to be read. All zeros is sRGB. */
typedef struct AgColorTags {
    AgColorModel model;
    uint8_t *profile; /* ICC, which outranks what follows */
    size_t profile_size;
    double gamma;             /* light = value ^ gamma; 0 means the image format's own curve */
    double chromaticities[8]; /* x and y of white, red, green and blue; zeros mean sRGB's */
    AgTransfer transfer;      /* a curve that is no gamma, such as PQ */
    uint16_t *alpha;          /* of each CMYK pixel, which has no room for it; NULL is opaque */
} AgColorTags;

enum { AG_MAX_PROFILE_SIZE = 32 << 20 };

/* Whether anything besides the model is set. */
bool ag_has_color_tags(const AgColorTags *tags);

/* Converts in place. A picture that is in sRGB already is not touched. `path` is for messages. */
AgStatus ag_apply_color_tags(const AgImage *image, const AgColorTags *tags, const char *path,
                             AgError *error);

#endif
