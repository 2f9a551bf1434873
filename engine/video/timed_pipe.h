/* Raw frames carry no timestamps. To send ffmpeg each frame's time, and sound on the same pipe,
 * they are wrapped in a minimal Matroska stream (RFC 9559). Each call returns false if ffmpeg has
 * stopped reading. */
#ifndef AG_VIDEO_TIMED_PIPE_H
#define AG_VIDEO_TIMED_PIPE_H

#include "system/process.h"

typedef enum AgPipeTrack { AG_PICTURE_TRACK = 1, AG_SOUND_TRACK } AgPipeTrack;

/* `fourcc` is ffmpeg's four bytes for the pixel format. Sound is stereo floats at AG_SOUND_RATE. */
bool ag_timed_pipe_begin(const AgProcess *ffmpeg, int width, int height, const char *fourcc,
                         double fps, bool with_sound);
bool ag_timed_pipe_send(const AgProcess *ffmpeg, AgPipeTrack track, double start, double end,
                        const void *bytes, size_t size);

#endif
