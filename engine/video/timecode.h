#ifndef AG_VIDEO_TIMECODE_H
#define AG_VIDEO_TIMECODE_H

/* Such as 01:02:03:04, with a semicolon before the frames if it is drop-frame. */
typedef struct AgTimecode {
    char text[64];
} AgTimecode;

/* The timecode `seconds` later in a video of rate `fps`, for a video of rate `new_fps`. It is empty
 * if `start` is no timecode. */
AgTimecode ag_timecode_after(const char *start, double fps, double seconds, double new_fps);

#endif
