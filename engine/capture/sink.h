/* Where an export's rows go: an image, numbered images, a video or standard output. No GL. */
#ifndef AG_CAPTURE_SINK_H
#define AG_CAPTURE_SINK_H

#include "capture/file.h"
#include "image/writer.h"
#include "video/video_write.h"

#include <afterglow/export.h>

typedef enum AgSinkKind { AG_SINK_IMAGE, AG_SINK_NUMBERED, AG_SINK_VIDEO, AG_SINK_RAW } AgSinkKind;

typedef struct AgSink {
    AgSinkKind kind;
    AgCaptureFile file;
    int width, height;
    AgFormat format;     /* of the rows that it takes */
    AgEncoding encoding; /* of their colour */
    AgImageOptions options;

    AgVideoOptions video_options;
    int64_t first_number; /* that frame 0 gets in a numbered name */
    AgNoticeFn notice;
    void *user;

    int rows;         /* so far, of the frame in hand */
    AgImage gathered; /* for a frame that comes in strips, and is written whole */
    AgImageWriter *image;
    AgVideoWriter video;
    AgOutput raw;
} AgSink;

/* Finds all that can be found wrong with a job without touching its file. A job with no path gets
 * a new name: a video's, if it is a `recording`. */
AgStatus ag_sink_prepare(AgSink *sink, const AgExport *job, bool recording, AgError *error);
/* The tiles that fill it, without their callbacks. */
AgTiles ag_sink_tiles(const AgSink *sink, const AgExport *job);
/* For frames that are made from footage, before opening. A job that asks for no depth gives a video
 * that of `format`, where it can hold it. */
void ag_sink_follow_footage(AgSink *sink, const AgExport *job, AgFormat format,
                            const AgVideoSource *source);
/* Abandon it after any failure from here on. */
AgStatus ag_sink_open(AgSink *sink, double fps, AgSoundtrack sound, AgError *error);
/* The next rows of a frame, tightly packed. An image is put in place with its last row. */
AgStatus ag_sink_write(AgSink *sink, const AgImage *strip, int64_t frame, AgError *error);
AgStatus ag_sink_finish(AgSink *sink, AgError *error);
/* Removes what is not whole. Does nothing to one that is finished. */
void ag_sink_abandon(AgSink *sink);

#endif
