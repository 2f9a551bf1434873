/* Writing a video into a file that appears only once it is whole, unless it is live. */
#ifndef AG_VIDEO_VIDEO_WRITE_H
#define AG_VIDEO_VIDEO_WRITE_H

#include "system/thread.h"
#include "video/encoder.h"
#include "video/webp.h"

enum { AG_MAX_SCHEDULED = 64 };

/* All zeros is closed. It must not move while it is open. */
typedef struct AgVideoWriter {
    const AgContainer *container;
    AgVideoOptions options;
    AgOutput output;
    AgTracks tracks;
    AgEncoder encoder;
    AgWebpWriter *webp;

    AgFrameTime schedule[AG_MAX_SCHEDULED];
    int64_t scheduled, written;
    AgImage flattened; /* for transparency that comes after the codec was set up without it */
    AgMonitor monitor;
    bool kept; /* it is a live video that has ended early */
} AgVideoWriter;

/* Abandon it at the end, whatever happens: that frees it, and leaves a finished file alone. */
AgStatus ag_video_writer_open(AgVideoWriter *writer, const char *path,
                              const AgVideoOptions *options, AgError *error);
/* A video that has a source, or is live, needs each frame's time before its pixels. Another thread
 * may be writing meanwhile, fewer than AG_MAX_SCHEDULED frames behind. */
void ag_video_writer_schedule(AgVideoWriter *writer, AgFrameTime time);
/* Takes a whole frame, tightly packed. */
AgStatus ag_video_writer_write(AgVideoWriter *writer, const AgImage *frame, AgError *error);
/* Leaves the file's name in `output.path`, and what it could not hold in `tracks.lost`. */
AgStatus ag_video_writer_finish(AgVideoWriter *writer, AgError *error);
/* Ends a live video with the frames that it has, even while another thread writes. Returns whether
 * any were kept, in the file `output.path`. If this is what keeps them, it adds that name to
 * `failure`. */
bool ag_video_writer_rescue(AgVideoWriter *writer, AgError *failure);
void ag_video_writer_abandon(AgVideoWriter *writer);

#endif
