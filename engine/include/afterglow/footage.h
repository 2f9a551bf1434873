/* Moving pictures and sound from files, read as they are needed. Videos and sound take the ffmpeg
 * and ffprobe programs. Nothing here touches GL; each object belongs to one thread at a time. */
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
    double fps;        /* for a video at its own times, the usual rate */
    double seconds;    /* the length, an estimate while `frames` is */
    bool uneven;       /* some frame k that has been read is not at about k / fps seconds */
    bool has_sound;
    bool numbered;        /* it is numbered images... */
    int64_t first_number; /* ...and this is frame 0's number */
    bool has_depth;       /* it is a render with depth of its own: see ag_picture_set_passes */
} AgFootageInfo;

/* With an `fps` of 0, a video gives each of its frames once, at its own time, and images get 30 a
 * second. At any other rate, frame k is what the video shows at k / fps seconds. AG_STEADY_RATE
 * does that at the video's usual rate. Frame 0 of numbered images is the one with the lowest
 * number. */
AgStatus ag_footage_open(AgFootage **footage, const char *path, double fps, AgError *error);
/* The same, for a use other than colour, or for one layer of an EXR. `layer` may be NULL. */
AgStatus ag_footage_open_with(AgFootage **footage, const char *path, double fps, AgImageUse use,
                              const char *layer, AgError *error);
void ag_footage_close(AgFootage *footage);
AgFootageInfo ag_footage_info(const AgFootage *footage);
/* Gives a texture that keeps one id, and whose pixels last until the next read. Past the end it
 * sets `ended` and leaves `texture` alone. Reading in order is fastest. */
AgStatus ag_footage_read(AgFootage *footage, int64_t frame, AgTexture *texture, bool *ended,
                         AgError *error);
/* That of the image last read, until the next read; NULL for a video. */
const AgMetadata *ag_footage_metadata(const AgFootage *footage);
/* When a frame starts, in seconds from frame 0. Past the end, when the last one ends. */
AgStatus ag_footage_time(AgFootage *footage, int64_t frame, double *seconds, AgError *error);
/* The frame on show at a time; past the end, one that is past it too. A video's next frame is taken
 * instead if it starts nearer to that time, and within `margin` seconds: two videos' frames seldom
 * start at quite the same moment. */
AgStatus ag_footage_frame_at(AgFootage *footage, double seconds, double margin, int64_t *frame,
                             AgError *error);

/* Whether the extension is that of a video that can be written, other than an animated image. */
bool ag_is_video_file(const char *path);
/* Whether an output of this name keeps every frame: a video, an animated image, numbered images or
 * raw frames. */
bool ag_holds_many_frames(const char *path);
/* Whether the extension is that of an image that can be read. */
bool ag_is_image_file(const char *path);
/* Whether writing to `output` could replace a file of `input`'s, under any name. Each may be a file
 * or numbered images. */
AgStatus ag_paths_overlap(const char *input, const char *output, bool *overlap, AgError *error);

/* The first sound track of any file that ffmpeg reads, mixed to 1 or 2 channels. In a video, time 0
 * is the first frame's. */
typedef struct AgSound AgSound;

enum { AG_SOUND_RATE = 44100, AG_MAX_SOUND_SAMPLES = 32768 };

AgStatus ag_sound_open(AgSound **sound, const char *path, int channels, AgError *error);
void ag_sound_close(AgSound *sound);
/* Its length, as the file states it; 0 if it does not. */
double ag_sound_seconds(const AgSound *sound);
/* The `count` samples of each channel that lead up to `time`, interleaved, from -1 to 1. There is
 * silence before the start, in gaps and after the end. */
AgStatus ag_sound_read(AgSound *sound, double time, float *samples, int count, AgError *error);

AG_API_END

#endif
