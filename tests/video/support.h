#ifndef TESTS_VIDEO_SUPPORT_H
#define TESTS_VIDEO_SUPPORT_H

#include "image/support.h"

#include <afterglow/footage.h>

/* Closed when the test ends. */
AgFootage *open_footage(const char *path, double fps);
/* Its pixels last until the next read. */
AgImage frame_of(AgFootage *footage, int64_t frame);
int count_frames(AgFootage *footage);

/* ffprobe's values for entries such as "stream=width,height", with commas between. */
const char *probed(const char *path, const char *stream, const char *entries);
/* The option that stops this version of ffmpeg from dropping or repeating frames. */
const char *keep_frames(void);
/* A small video whose frame N is at the time that `seconds`, a formula of N, gives. Its frames
 * can be told by frame_number. `options` go before the path. */
void make_timed_video(const char *path, int count, const char *seconds, const char *options);
int frame_number(const AgImage *image);
/* Each frame's time from the first, as ffprobe decodes them. Returns the count. */
int probe_times(const char *path, double *times, int most);
/* The peak of the few milliseconds before a time. */
float loudest_before(AgSound *sound, double time);
/* Keeps the part of a file before `from`, counted from 0 to 1. With a `length`, keeps the rest too
 * and zeroes that part of it. */
void damage_file(const char *path, double from, double length);

/* Makes a shell script the first ffmpeg in PATH. It finds the real one. */
void mock_ffmpeg(const char *script);

#endif
