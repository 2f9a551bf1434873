/* Every frame of a video, at its own time: upright, in square pixels and sRGB. */
#ifndef AG_VIDEO_VIDEO_READ_H
#define AG_VIDEO_VIDEO_READ_H

#include "video/picture_format.h"
#include "video/source.h"
#include "video/structure.h"
#include "video/timeline.h"
#include "video/webp.h"

#include <afterglow/footage.h>

/* All zeros is closed. */
typedef struct AgVideoReader {
    AgFootageInfo info;
    AgFormat format; /* SRGBA16 for a video of more than 8 bits */
    AgTimeline timeline;
    bool complete;      /* the timeline has every frame, and `info` the true length */
    AgWebpReader *webp; /* if set, nothing that follows is used */

    AgMedia media;
    AgPictureFormat picture;
    AgLight *light;
    bool trusts_list; /* the container's packets are taken for the frames */
    bool checked_structure;
    AgStructure structure;
    int64_t skipped_bytes;
    double skipped_seconds; /* on ffmpeg's clock */

    AgProcess ffmpeg;
    int64_t next; /* the frame whose time ffmpeg has sent, and whose planes come next */
    AgPlanes planes;
    AgImage unturned;  /* for a video that is not stored upright */
    int64_t held;      /* the frame that is in the planes, or -1 */
    int64_t first_bad; /* the first frame that cannot be read, or INT64_MAX */
    AgError damage;    /* why not */
} AgVideoReader;

/* `path` is borrowed. Close it even if this fails. */
AgStatus ag_video_reader_open(AgVideoReader *reader, const char *path, AgError *error);
void ag_video_reader_close(AgVideoReader *reader);

/* Past the last frame, this sets `ended` and gives the time at which that one ends. */
AgStatus ag_video_time(AgVideoReader *reader, int64_t frame, double *seconds, bool *ended,
                       AgError *error);
/* The frame on show at a time, or the next if that starts nearer to it and within `margin`. Past
 * the end it is the count of frames. */
AgStatus ag_video_frame_at(AgVideoReader *reader, double seconds, double margin, int64_t *frame,
                           AgError *error);
/* Fills an image that is the caller's to free, and allocates it if it is empty. */
AgStatus ag_video_read(AgVideoReader *reader, int64_t frame, AgImage *image, bool *ended,
                       AgError *error);

/* What a writer needs to know of the frames from `first` up to `end`, which may be INT64_MAX. */
AgStatus ag_video_describe(AgVideoReader *reader, int64_t first, int64_t end, AgVideoSource *source,
                           AgError *error);

#endif
