/* What a new video takes over from the video that it is made from. */
#ifndef AG_VIDEO_SOURCE_H
#define AG_VIDEO_SOURCE_H

#include "video/media.h"

typedef enum AgFieldOrder {
    AG_PROGRESSIVE,
    AG_TOP_FIELD_FIRST,
    AG_BOTTOM_FIELD_FIRST
} AgFieldOrder;

/* All zeros is none. Times are in seconds from the source's first frame. */
typedef struct AgVideoSource {
    const AgMedia *media; /* borrowed; closed if ffmpeg does not read it */
    double lead;          /* where that first frame is on ffmpeg's clock */
    double fps, tick;
    int height;
    bool deep, transparent;
    AgFieldOrder fields;
    int plays; /* of an animation; 0 is for ever */

    /* The part that is used. */
    double start;
    bool to_the_end;
    double last, end; /* when its last frame starts and ends; both 0 if they are not known yet */
    bool even,
        uneven; /* whether its frames keep to their rate; neither, if that is not known yet */
} AgVideoSource;

#endif
