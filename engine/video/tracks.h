/* All that goes into a video besides its frames: sound, subtitles, chapters and tags. */
#ifndef AG_VIDEO_TRACKS_H
#define AG_VIDEO_TRACKS_H

#include "video/container.h"
#include "video/source.h"

/* A part of a file's sound, in seconds. */
typedef struct AgSoundtrack {
    const char *path; /* NULL for none */
    double start;
    double length; /* 0 is all the rest */
} AgSoundtrack;

/* All zeros is none. */
typedef struct AgTracks {
    /* Arguments for ffmpeg, whose input 0 is the frames. `clocks` go after the output's name. */
    AgCommand inputs, outputs, clocks;
    bool carries_streams; /* ffmpeg takes more than tags from those inputs */
    int ffmpeg_version;   /* 0 if there are no inputs */
    double picture_delay; /* by which the sound starts before the first frame */
    bool free_tags;       /* an MP4 needs room for tags that its standard lacks */
    bool steady_rate;     /* ffmpeg must be told that the frames keep to their rate */
    AgText lost;          /* what the container cannot hold, with commas between */
} AgTracks;

/* Takes what it can from the source. The sound of `soundtrack` takes the place of the source's.
 * `strip` leaves out tags, chapters and cover art. Free the tracks even if this fails. */
AgStatus ag_plan_tracks(AgTracks *tracks, const AgContainer *container, const AgVideoSource *source,
                        const AgSoundtrack *soundtrack, double fps, bool strip, AgError *error);
/* Encodes the output's sound stream `number` in the container's lossy codec. `media` may be
 * any, as it only tells how ffmpeg was built. */
void ag_add_lossy_sound(AgCommand *command, const AgContainer *container, const AgMedia *media,
                        int number, int channels);
AG_PRINTF(2, 3) void ag_note_lost(AgTracks *tracks, const char *format, ...);
void ag_tracks_free(AgTracks *tracks);

/* metadata.c: the tags and chapters of ffmpeg's input 1. */
void ag_plan_metadata(AgTracks *tracks, const AgContainer *container, const AgVideoSource *source,
                      double fps);

#endif
