/* The depth file that goes with an image or a video. */
#ifndef CLI_DEPTH_H
#define CLI_DEPTH_H

#include <afterglow/chain.h>

/* The keys of a source that is an image, a sequence or a video. */
extern const AgEffectType picture_file_keys;

/* Gives the picture the depth that the keys name, if any, and sets `camera` to their lens. */
void depth_update(AgCamera *camera, const AgEffect *keys, AgPicture *picture);

#endif
