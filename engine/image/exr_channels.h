/* Which of an EXR's channels make the picture, or the pass, that was asked for. */
#ifndef AG_IMAGE_EXR_CHANNELS_H
#define AG_IMAGE_EXR_CHANNELS_H

#include "image/decoder.h"

enum { AG_EXR_NAME_SIZE = 256 };

/* The channel "ViewLayer.Depth.Z" is in the layer "ViewLayer.Depth", under the name "Z". */
typedef struct AgExrChannel {
    char layer[AG_EXR_NAME_SIZE]; /* for a plain channel, the name of its part, if that has one */
    const char *name, *full_name;
    bool plain; /* its full name has no dot */
    int part;
} AgExrChannel;

typedef struct AgExrChoice {
    const AgExrChannel *sources[4]; /* of red, green, blue and alpha; each may be NULL */
    bool grey;                      /* red stands for all three */
    bool chroma;                    /* red is luminance, with RY and BY beside it */
} AgExrChoice;

/* Goes by the decoding's use and layer, and records in its traits which passes there are. */
AgStatus ag_choose_exr_channels(AgExrChoice *choice, AgDecoding *decoding,
                                const AgExrChannel *channels, int count);

/* An attribute that is no text. */
typedef struct AgExrNumbers {
    char name[AG_EXR_NAME_SIZE];
    enum { AG_EXR_INT, AG_EXR_FLOAT, AG_EXR_RATIO, AG_EXR_TIMECODE, AG_EXR_MATRIX } type;
    uint32_t words[2];
    float floats[16];
} AgExrNumbers;

/* The key of the text that an attribute holds, and the other way round. The first gives NULL for an
 * attribute that describes the file's layout or its colours, and so is not true of a new file. */
const char *ag_text_key_of_exr_attribute(const char *name);
const char *ag_exr_attribute_of_text_key(const char *key);

#endif
