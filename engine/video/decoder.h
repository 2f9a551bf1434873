/* One run of ffmpeg over a video: each frame's time on one pipe, then its planes on another. */
#ifndef AG_VIDEO_DECODER_H
#define AG_VIDEO_DECODER_H

#include "video/picture_format.h"

/* All zeros is the start of the file. */
typedef struct AgDecoderStart {
    /* For seeking: a time on ffmpeg's clock, and the stamp of the first frame that is wanted. If no
     * key frame comes before that frame, decoding starts at a later one. */
    double seconds;
    int64_t stamp;
    int64_t skipped_bytes; /* for a stream that was joined between key frames */
} AgDecoderStart;

/* Whether the container has an index to seek by. If so, stamps are as the file stores them;
 * otherwise they are on ffmpeg's clock. */
bool ag_is_seekable(const AgMedia *media);

/* It stops with a failure at the first frame that is damaged. */
AgStatus ag_decoder_start(AgProcess *ffmpeg, const AgMedia *media, const AgPictureFormat *format,
                          AgDecoderStart from, AgError *error);

/* A filter, "metadata" or "ametadata", that reports frames for ag_read_stamp; with `first_only`,
 * just the first. */
void ag_add_stamp_filters(AgText *filters, const char *filter, bool first_only);
/* False at the end. It leaves `stamp` alone for a frame that has none, and sets `captioned` on
 * passing a frame with closed captions. */
bool ag_read_stamp(const AgProcess *ffmpeg, int64_t *stamp, bool *captioned);

/* Stops ffmpeg from dropping or repeating the frames of its next output. */
void ag_command_keep_frames(AgCommand *command, int ffmpeg_version);

#endif
