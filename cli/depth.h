/* A depth image, turned into what a camera's depth buffer would have held. */
#ifndef CLI_DEPTH_H
#define CLI_DEPTH_H

#include <afterglow/chain.h>

/* The keys of a source that is an image, a sequence or a video. */
extern const AgEffectType picture_file_keys;

/* All zeros to begin with. */
typedef struct Depth {
    AgTexture raw;
    AgCamera camera;
    AgTexture file; /* what `raw` was made from... */
    float range[2]; /* ...and how */
} Depth;

/* Gives the picture the depth and the camera that the keys describe, if they name a file. */
AgStatus depth_update(Depth *depth, const AgEffect *keys, AgPicture *picture, AgError *error);
void depth_free(Depth *depth);

#endif
