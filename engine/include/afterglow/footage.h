/* Reading video, image sequences and sound from files, a frame at a time. Video and sound need the
 * ffmpeg and ffprobe programs. docs/video.md has the rules.
 *
 * Nothing here uses GL. Use each object from one thread at a time. */
#ifndef AFTERGLOW_FOOTAGE_H
#define AFTERGLOW_FOOTAGE_H

#include "texture.h"

AG_API_BEGIN

enum { AG_MAX_FPS = 1000, AG_STEADY_RATE = -1 };

/* A still image, numbered images such as in_%04d.png, or a video. */
typedef struct AgFootage AgFootage;

typedef struct AgFootageInfo {
    int width, height; /* upright, in square pixels */
    bool still;        /* one picture, the same at every frame */
    int64_t frames;    /* for a video, an estimate until its end is reached; 0 if unknown */
    double fps;        /* for a video read at its own times, its typical rate */
    double seconds;    /* the length; an estimate as long as `frames` is one */
    bool uneven;       /* a frame that has been read was not at about frame / fps seconds */
    bool has_sound;
    bool numbered;        /* it is numbered images */
    int64_t first_number; /* if so, the number in the first file's name */
    bool has_depth;       /* it is an EXR with a depth pass: see ag_picture_set_passes */
} AgFootageInfo;

/* Opens footage. With an `fps` of 0, a video gives each of its frames once, at its own time, and
 * images run at 30 a second. With any other rate, frame k is what the video shows at k / fps
 * seconds, so frames may be repeated or dropped. AG_STEADY_RATE does that at the video's typical
 * rate. For numbered images, frame 0 is the file with the lowest number. */
AgStatus ag_footage_open(AgFootage **footage, const char *path, double fps, AgError *error);
/* Like ag_footage_open, for data other than colour, or for one layer of an EXR. `layer` may be
 * NULL. */
AgStatus ag_footage_open_with(AgFootage **footage, const char *path, double fps, AgImageUse use,
                              const char *layer, AgError *error);
void ag_footage_close(AgFootage *footage);
AgFootageInfo ag_footage_info(const AgFootage *footage);
/* Reads a frame as a texture. The texture has the same id for every frame, and its pixels are valid
 * until the next read. Past the end, it sets `*ended` and leaves `texture` unchanged. Frames may be
 * read in any order, but reading them in order is fastest. */
AgStatus ag_footage_read(AgFootage *footage, int64_t frame, AgTexture *texture, bool *ended,
                         AgError *error);
/* Returns the metadata of the image that was read last, which is valid until the next read. For a
 * video, it returns NULL. */
const AgMetadata *ag_footage_metadata(const AgFootage *footage);
/* Gives the time at which a frame starts, in seconds from frame 0. For a frame past the end, it
 * gives the time at which the last frame ends. */
AgStatus ag_footage_time(AgFootage *footage, int64_t frame, double *seconds, AgError *error);
/* Gives the frame that is showing at a time, or a frame past the end if the time is. If a video's
 * next frame starts nearer to that time, and within `margin` seconds, that one is given instead.
 * This helps to line up two videos, whose frames seldom start at exactly the same moment. */
AgStatus ag_footage_frame_at(AgFootage *footage, double seconds, double margin, int64_t *frame,
                             AgError *error);

/* Returns whether the extension is that of a video format that can be written. Animated images,
 * such as GIF, do not count. */
bool ag_is_video_file(const char *path);
/* Returns whether an output of this name holds every frame, and not just one: a video, an animated
 * image, numbered images or raw frames. */
bool ag_holds_many_frames(const char *path);
/* Returns whether the extension is that of an image format that can be read. */
bool ag_is_image_file(const char *path);
/* Sets `*overlap` to whether writing `output` could replace a file of `input`, even through a link
 * or another path. Each may be one file or numbered images. */
AgStatus ag_paths_overlap(const char *input, const char *output, bool *overlap, AgError *error);

/* The first sound track of any file that ffmpeg reads. In a video, time 0 is the first frame's. */
typedef struct AgSound AgSound;

enum { AG_SOUND_RATE = 44100, AG_MAX_SOUND_SAMPLES = 32768 };

/* Opens a file's sound, mixed to 1 or 2 channels at AG_SOUND_RATE. */
AgStatus ag_sound_open(AgSound **sound, const char *path, int channels, AgError *error);
void ag_sound_close(AgSound *sound);
/* Returns the length that the file states, or 0 if it states none. */
double ag_sound_seconds(const AgSound *sound);
/* Reads the `count` samples of each channel that come just before `time`. They are interleaved, and
 * run from -1 to 1. There is silence before the start, in gaps and after the end. */
AgStatus ag_sound_read(AgSound *sound, double time, float *samples, int count, AgError *error);

AG_API_END

#endif
