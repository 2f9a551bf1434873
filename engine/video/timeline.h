/* When each frame of a video is shown, as far as that is known yet. Frame 0 is at time 0. */
#ifndef AG_VIDEO_TIMELINE_H
#define AG_VIDEO_TIMELINE_H

#include "base/list.h"
#include "video/media.h"

typedef struct AgTimelineFrame {
    int64_t stamp; /* the file's own time for it, in ticks */
    double time;
    double shift; /* added to it since the file's clock last jumped back */
} AgTimelineFrame;

typedef struct AgTimeline {
    double tick; /* in seconds */
    double fps;  /* the usual rate */
    AG_LIST(AgTimelineFrame) frames;
    bool uneven;           /* some frame k is not at about k / fps */
    bool listed_all;       /* the container lists no more frames than these */
    int64_t last_duration; /* in ticks, as the container lists it; 0 if it is unknown */
} AgTimeline;

/* The usual rate of a stream, or 0 if it has none. */
double ag_usual_rate(const AgJson *stream);

/* Adds a frame. Its time is made later than the last one's, and is snapped to the usual rate if
 * only the container's rounding puts it off. */
AgStatus ag_timeline_add(AgTimeline *timeline, int64_t stamp, AgError *error);
/* Adds frames after the first from the container's packets, without decoding them, up to `frame` if
 * there are that many. `*agrees` is false, with nothing added, if they do not fit what is known. */
AgStatus ag_timeline_list(AgTimeline *timeline, const AgMedia *media, int64_t frame, bool *agrees,
                          AgError *error);
/* When the last frame ends, if no other follows. `media` may be closed. */
double ag_timeline_end(const AgTimeline *timeline, const AgMedia *media);

#endif
