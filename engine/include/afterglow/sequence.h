/* Writing many frames, as numbered images or a video, or to standard output.
 *
 * ag_export_frames steps a picture through time by itself. An AgRecorder takes frames that you
 * draw. Neither drops a frame: drawing, reading and encoding overlap, and drawing waits if the
 * encoder falls behind. docs/export.md has examples. */
#ifndef AFTERGLOW_SEQUENCE_H
#define AFTERGLOW_SEQUENCE_H

#include "export.h"
#include "footage.h"

AG_API_BEGIN

enum { AG_MAX_FRAMES = 100000000 };
#define AG_UNTIL_THE_END INT64_MAX

/* The frames to export. Frame k is at k / fps seconds. The exception is a video that is read and
 * exported at its own rate: frame k is then the video's frame k, at that frame's own time. */
typedef struct AgFrames {
    int64_t first, end; /* `end` is excluded; with footage it may be AG_UNTIL_THE_END */
    double fps;         /* 0 is the footage's rate, or 30 */
    double stop;        /* if above 0, time stops at this many seconds */
    /* To filter a video or images, set this. Each of its frames becomes the picture's `image`,
     * along with any EXR passes that the effects need. The output keeps its metadata, bit depth,
     * sound, subtitles and frame numbers. */
    AgFootage *footage;
    const char *soundtrack; /* if set, a video takes its sound from this file */
    /* Set this if the picture's `update` depends only on the view, and not on its earlier calls.
     * The frames before `first` are then skipped, unless an effect needs them for its history. */
    bool seekable;
} AgFrames;

/* Selects frames `first` to `end` - 1. */
AgFrames ag_frames(int64_t first, int64_t end, double fps);
/* Selects the one frame at exactly this time. `fps` must not be 0: it is the rate at which the
 * earlier frames are drawn, if history needs them. */
AgFrames ag_frame_at(double seconds, double fps);

/* Exports a range of frames. It starts from frame 0 with no history, and calls the picture's
 * `update` for every frame, unless `seekable` is set. Frames before `first` are drawn only if
 * history needs them. So a range has the same bytes alone as it has within a longer run.
 *
 * Only the size, pixel ratio and seed of the job's view are used. If the path is an image with no
 * frame number in it, it gets the last frame. */
AgStatus ag_export_frames(AgRenderer *renderer, const AgPicture *picture, const AgExport *job,
                          const AgFrames *frames);

/* Like ag_export_frames, but writes several sizes, formats or contents in one pass. Each frame is
 * read and updated once, with the first job's view. All jobs are checked first, and a failure stops
 * them all. */
AgStatus ag_export_frames_all(AgRenderer *renderer, const AgPicture *picture, const AgExport *jobs,
                              int count, const AgFrames *frames);

/* Sets a picture's depth, normals and velocity from the EXR that was last read from the footage.
 * Layers that you have set are kept. Set the picture's camera, and call this after each read.
 * ag_export_frames does it for you. */
AgStatus ag_picture_set_passes(AgPicture *picture, AgFootage *footage, AgError *error);
/* Sets a picture's depth, with its range and precision, from an image loaded with AG_USE_DEPTH.
 * Floats are distances already. For integers, `black` and `white` are the distances that the lowest
 * and highest values stand for. */
void ag_picture_set_distances(AgPicture *picture, AgTexture depth, float black, float white);

/* Records frames that you draw. A video is written under its final name and is playable as it
 * grows, so it survives a crash. Error messages go to the renderer, which must outlive the
 * recorder. */
typedef struct AgRecorder AgRecorder;

/* Starts a recording. It uses the job's path, size, file options and `saved` callback. With a NULL
 * path, it writes an MP4 in the current folder, named after the date and time. */
AgStatus ag_recorder_create(AgRenderer *renderer, const AgExport *job, double fps,
                            AgRecorder **recorder);
/* Like ag_recorder_create, and adds the sound of a file. `soundtrack` may be NULL. */
AgStatus ag_recorder_create_with_sound(AgRenderer *renderer, const AgExport *job, double fps,
                                       const char *soundtrack, AgRecorder **recorder);
/* Returns the file that is being written. If the job's path already existed, this is another name,
 * and the old file is replaced only when the recording is finished. */
const char *ag_recorder_path(const AgRecorder *recorder);
/* Adds the target's current contents as the next frame; NULL is the window. A target of another
 * size is scaled to fit. After a failure, you can only finish or abandon the recording. */
AgStatus ag_record(AgRecorder *recorder, const AgRenderTarget *target);
/* Like ag_record, and says which time in the soundtrack the frame goes with. A frame with the same
 * time as the one before is silent, as in a pause. */
AgStatus ag_record_at(AgRecorder *recorder, const AgRenderTarget *target, double seconds);
/* Completes the file and frees the recorder, even if it fails. After a failure, a video keeps the
 * frames that were recorded, and the message names its file. */
AgStatus ag_recorder_finish(AgRecorder *recorder);
/* Completes a video with the frames that it has so far, without calling GL. Use it in an exit
 * handler when the display is lost. Returns the file's name, or NULL if nothing was saved. Only
 * ag_recorder_abandon may be called afterwards. */
const char *ag_recorder_rescue(AgRecorder *recorder);
/* Frees the recorder, which may be NULL, and deletes its unfinished file. */
void ag_recorder_abandon(AgRecorder *recorder);

AG_API_END

#endif
