/* Where an export's rows go: an image, numbered images, a video or standard output. No GL. */
#ifndef AG_CAPTURE_SINK_H
#define AG_CAPTURE_SINK_H

#include "capture/file.h"
#include "image/metadata.h"
#include "image/writer.h"
#include "video/video_write.h"

#include <afterglow/export.h>

typedef enum AgSinkKind {
    AG_SINK_IMAGE,
    AG_SINK_FRAMES, /* an image for each: numbered files, or one after another on standard output */
    AG_SINK_VIDEO,
    AG_SINK_RAW,
} AgSinkKind;

typedef enum AgSinkUse { AG_ONE_FRAME, AG_MANY_FRAMES, AG_RECORDING } AgSinkUse;

/* More than can be between drawing and writing at once. */
enum { AG_SINK_FRAMES_HELD = 8 };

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
    AgMetadata metadata[AG_SINK_FRAMES_HELD]; /* of the latest frames */
    bool told_of_metadata;

    int rows;         /* so far, of the frame in hand */
    AgImage gathered; /* for a frame that comes in strips, and is written whole */
    AgImageWriter *image;
    AgVideoWriter video;
    AgOutput raw;
} AgSink;

/* Finds all that can be found wrong with a job without touching its file. A job with no path gets
 * a new name: a video's, if it is a recording. */
AgStatus ag_sink_prepare(AgSink *sink, const AgExport *job, AgSinkUse use, AgError *error);
/* The tiles that fill it, without their callbacks. */
AgTiles ag_sink_tiles(const AgSink *sink, const AgExport *job);
/* Makes it take the rows that an image file stores. */
void ag_sink_store_as(AgSink *sink, AgImageTraits traits);
/* Abandon it after any failure from here on. */
AgStatus ag_sink_open(AgSink *sink, double fps, AgSoundtrack sound, AgError *error);
/* The next rows of a frame, tightly packed. An image is put in place with its last row. */
AgStatus ag_sink_write(AgSink *sink, const AgImage *strip, int64_t frame, AgError *error);
AgStatus ag_sink_finish(AgSink *sink, AgError *error);
/* Removes what is not whole. Does nothing to one that is finished. */
void ag_sink_abandon(AgSink *sink);

static inline AgMetadata *ag_sink_metadata(AgSink *sink, int64_t frame) {
    return &sink->metadata[(uint64_t)frame % AG_SINK_FRAMES_HELD];
}

/* sink_source.c */

/* For frames that are made from footage, before opening. A job that asks for no depth gets that of
 * `format`, where its file can hold it. */
void ag_sink_follow_footage(AgSink *sink, const AgExport *job, AgFormat format,
                            const AgVideoSource *source);
/* Copies a frame's metadata, which may be NULL, before its rows are queued. */
AgStatus ag_sink_set_metadata(AgSink *sink, int64_t frame, const AgMetadata *metadata,
                              AgError *error);
void ag_sink_tell_lost(const AgSink *sink, const char *what);

#endif
