#ifndef AG_VIDEO_FOOTAGE_H
#define AG_VIDEO_FOOTAGE_H

#include "video/source.h"
#include "video/still.h"

#include <afterglow/footage.h>

enum { AG_DEFAULT_FPS = 30 };

AgStatus ag_check_fps(double fps, AgError *error);
const char *ag_footage_path(const AgFootage *footage);
/* The file of its latest frame; empty for a video. */
AgStill *ag_footage_still(AgFootage *footage);
/* Of its latest frame, or its first. */
AgFormat ag_footage_format(const AgFootage *footage);
/* Whether it is a video whose frames keep their own times. */
bool ag_footage_has_own_times(const AgFootage *footage);
/* For a new video of the frames from `first` up to `end`, which may be INT64_MAX. They are the
 * footage's own frames if `fps` is 0. Anything but a video leaves the source empty. */
AgStatus ag_footage_describe(AgFootage *footage, int64_t first, int64_t end, double fps,
                             AgVideoSource *source, AgError *error);

#endif
