/* Many frames, to numbered images, a video or standard output. None is dropped: drawing, reading
 * and encoding overlap, and drawing waits when it gets too far ahead. */
#ifndef AFTERGLOW_SEQUENCE_H
#define AFTERGLOW_SEQUENCE_H

#include "export.h"
#include "footage.h"

AG_API_BEGIN

enum { AG_MAX_FRAMES = 100000000 };
#define AG_UNTIL_THE_END INT64_MAX

/* Frame k is at k / fps seconds. At the rate of footage that keeps its own times, it is that
 * footage's frame k, at that frame's time. */
typedef struct AgFrames {
    int64_t first, end; /* `end` is left out; with moving footage it may be AG_UNTIL_THE_END */
    double fps;         /* 0 is the footage's rate, or 30 */
    double stop;        /* if above 0, the clock goes no further than this many seconds */
    /* If set, its frames are the picture's `image`, with any passes that the effects need.
     * Metadata, bit depth, sound and subtitles are kept, and numbered images pass their numbers on.
     */
    AgFootage *footage;
    const char *soundtrack; /* a file whose sound goes into a video instead; may be NULL */
    /* A promise that the picture's `update` goes by the view alone, and not by its earlier calls.
     * The frames before `first` are then skipped, unless history needs them. */
    bool seekable;
} AgFrames;

AgFrames ag_frames(int64_t first, int64_t end, double fps);
/* The one frame at exactly that time. `fps`, which paces its history, must not be 0. */
AgFrames ag_frame_at(double seconds, double fps);

/* Steps from frame 0 with no history, calling the picture's `update` for every frame unless the
 * frames are `seekable`. Those before `first` are drawn only if history needs them, so a range has
 * the same bytes alone as within the whole. Of the job's view, only the size, the pixel ratio and
 * the seed count. An image file with no number in its name gets the last frame. */
AgStatus ag_export_frames(AgRenderer *renderer, const AgPicture *picture, const AgExport *job,
                          const AgFrames *frames);

/* The same for several sizes, formats or contents, in one pass through the frames: each is read and
 * updated once, with the first job's view. All are checked first, and a failure ends them all. */
AgStatus ag_export_frames_all(AgRenderer *renderer, const AgPicture *picture, const AgExport *jobs,
                              int count, const AgFrames *frames);

/* Gives a picture the depth, normals and motion in the EXR that was last read from the footage,
 * except where it has its own. Call it after each read, with the picture's camera set. Exports of
 * footage do this themselves. */
AgStatus ag_picture_set_passes(AgPicture *picture, AgFootage *footage, AgError *error);
/* Sets `depth`, its range and its precision from an image that was loaded with AG_USE_DEPTH. Floats
 * are distances. Integers run from the distance `black` to the distance `white`. */
void ag_picture_set_distances(AgPicture *picture, AgTexture depth, float black, float white);

/* For frames that the caller draws, such as a window's. A video has its name from the start and can
 * be played as it grows, so it survives whatever ends the program. Messages are left in the
 * renderer, which must outlive it. */
typedef struct AgRecorder AgRecorder;

/* Takes the job's path, size, file options and `saved`. A NULL path is an MP4 in the current
 * folder, under a new name made from the time. */
AgStatus ag_recorder_create(AgRenderer *renderer, const AgExport *job, double fps,
                            AgRecorder **recorder);
/* The same, with the sound of a file. `soundtrack` may be NULL. */
AgStatus ag_recorder_create_with_sound(AgRenderer *renderer, const AgExport *job, double fps,
                                       const char *soundtrack, AgRecorder **recorder);
/* Where the frames are going. A file that is to be replaced stays until the recording is finished,
 * so until then this is another name. */
const char *ag_recorder_path(const AgRecorder *recorder);
/* Adds what the target holds now; NULL is the window. One of another size is fitted into the
 * recording's. After a failure, only finishing or abandoning is left. */
AgStatus ag_record(AgRecorder *recorder, const AgRenderTarget *target);
/* The same, for a frame that goes with the soundtrack at this time. The same time again is silent.
 */
AgStatus ag_record_at(AgRecorder *recorder, const AgRenderTarget *target, double seconds);
/* Waits for the file, and frees the recorder even on failure. After a failure a video keeps what
 * was recorded, and the message names it. */
AgStatus ag_recorder_finish(AgRecorder *recorder);
/* For an exit handler, when the display is lost: ends a video with the frames that it has, without
 * any call to GL. Returns its name, or NULL if nothing is left. Only abandoning may follow. */
const char *ag_recorder_rescue(AgRecorder *recorder);
/* Frees the recorder, which may be NULL, and leaves no partial file. */
void ag_recorder_abandon(AgRecorder *recorder);

AG_API_END

#endif
