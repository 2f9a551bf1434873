/* One run of ffmpeg that takes whole frames and writes a video. */
#ifndef AG_VIDEO_ENCODER_H
#define AG_VIDEO_ENCODER_H

#include "image/planes.h"
#include "system/output.h"
#include "video/tracks.h"

#include <afterglow/footage.h>

typedef struct AgVideoOptions {
    int width, height;
    AgFormat format; /* SRGBA8 or SRGBA16 */
    double fps;
    int quality; /* from 1 to 100; 0 means 80 */
    AgSoundtrack sound;
    AgOutputMode mode;
    bool strip;
    /* The file can be played while it grows, and is kept after a failure. Each frame says which
     * part of `sound` goes with it. */
    bool live;
    AgVideoSource source;
} AgVideoOptions;

/* In seconds. */
typedef struct AgFrameTime {
    double start, end; /* in the video that is written */
    double heard;      /* where a live video's sound is at the start; the same again is a pause */
} AgFrameTime;

/* All zeros is not running. */
typedef struct AgEncoder {
    const AgContainer *container;
    const AgVideoOptions *options;
    const char *path; /* for messages */
    AgProcess ffmpeg;
    int ffmpeg_version;
    bool timed;         /* frames carry their times */
    bool strict;        /* ffmpeg's exit status tells of every failure */
    bool cuts_last;     /* ffmpeg gives the last frame the usual length, whatever its own */
    double delay;       /* of the first frame */
    AgPlanes planes;    /* none where ffmpeg takes RGBA */
    AgSound *sound;     /* of a live video */
    int64_t next_heard; /* in samples */
    AgFrameTime latest;
    int64_t frames, skipped; /* that were sent, and that came too fast for a GIF */
} AgEncoder;

/* `alpha` says whether to keep that, where the codec must choose between it and depth. The
 * arguments are borrowed. Stop it even if this fails. */
AgStatus ag_encoder_start(AgEncoder *encoder, const AgContainer *container,
                          const AgVideoOptions *options, AgTracks *tracks, const AgOutput *output,
                          bool alpha, AgError *error);
/* Takes a packed image. */
AgStatus ag_encoder_send(AgEncoder *encoder, const AgImage *frame, AgFrameTime time,
                         AgError *error);
/* Waits until ffmpeg has written all that it was sent. */
AgStatus ag_encoder_finish(AgEncoder *encoder, const AgOutput *output, AgError *error);
/* Ends it at once if it is still running, and frees it. */
void ag_encoder_stop(AgEncoder *encoder);

/* encoder_command.c */
AgCommand ag_encoder_command(AgEncoder *encoder, const AgTracks *tracks, const char *pixel_format,
                             const char *path);

#endif
