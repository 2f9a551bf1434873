#include <afterglow/sequence.h>

#include "base/fail.h"
#include "capture/exporter.h"
#include "renderer/services.h"
#include "video/footage.h"

#include <inttypes.h>
#include <math.h>

/* A time that falls on a frame, but for rounding, belongs to that frame. */
static const double rounding = 1e-6;

AgFrames ag_frames(int64_t first, int64_t end, double fps) {
    return (AgFrames){.first = first, .end = end, .fps = fps};
}

AgFrames ag_frame_at(double seconds, double fps) {
    double steps = seconds * fps;
    int64_t frame = steps >= 0 && steps < AG_MAX_FRAMES ? (int64_t)ceil(steps - rounding) : -1;
    return (AgFrames){.first = frame, .end = frame + 1, .fps = fps, .stop = seconds};
}

typedef struct Sequence {
    AgExporter exporter;
    const AgPicture *picture;
    AgFrames frames;
    AgFootageInfo footage; /* a still, if there is none */
    AgTexture image;       /* the footage's latest frame */
    int64_t expected_end;  /* 0 if it is unknown */
    bool own_times;        /* the frames are the footage's, at its own times */
    bool replaying;        /* history needs every frame drawn */
    bool jumped;           /* some frames were skipped, as no history needed them */
} Sequence;

static AgStatus check_frames(Sequence *sequence, AgError *error) {
    AgFrames *frames = &sequence->frames;
    sequence->footage = frames->footage ? ag_footage_info(frames->footage)
                                        : (AgFootageInfo){.still = true, .fps = AG_DEFAULT_FPS};
    if (frames->fps == 0)
        frames->fps = sequence->footage.fps;
    AG_TRY(ag_check_fps(frames->fps, error));
    if (!(frames->stop >= 0 && frames->stop * frames->fps < AG_MAX_FRAMES))
        return AG_FAIL(error, AG_ERROR_INVALID, "there is no frame at %g seconds", frames->stop);
    bool open = frames->end == AG_UNTIL_THE_END;
    if (open && sequence->footage.still)
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "only moving footage has an end: give a last frame");
    if (frames->first < 0 || frames->end <= frames->first ||
        (open ? frames->first : frames->end) > AG_MAX_FRAMES)
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "frames %" PRId64 ":%" PRId64 " are not a rising range from 0 to %d",
                       frames->first, frames->end, AG_MAX_FRAMES);

    sequence->own_times = frames->footage && ag_footage_has_own_times(frames->footage) &&
                          frames->fps == sequence->footage.fps && frames->stop == 0;
    sequence->expected_end = open ? 0 : frames->end;
    int64_t length = sequence->own_times ? sequence->footage.frames
                                         : llround(sequence->footage.seconds * frames->fps);
    if (!sequence->footage.still && length > frames->first && length < frames->end)
        sequence->expected_end = length;
    return AG_OK;
}

/* Tells the sink what it can take over from the footage, and cuts the soundtrack to the frames. */
static AgStatus follow_footage(Sequence *sequence, AgSoundtrack *sound) {
    const AgFrames *frames = &sequence->frames;
    AgSink *sink = &sequence->exporter.sink;
    *sound = (AgSoundtrack){frames->soundtrack, (double)frames->first / frames->fps};
    if (sequence->expected_end)
        sound->length = (double)(sequence->expected_end - frames->first) / frames->fps;
    if (!frames->footage)
        return AG_OK;
    AgVideoSource source;
    AG_TRY(ag_footage_describe(frames->footage, frames->first, frames->end,
                               sequence->own_times ? 0 : frames->fps, &source,
                               ag_error_of(sequence->exporter.renderer)));
    if (sequence->own_times) {
        sound->start = source.start;
        sound->length =
            fmax((source.end > 0 ? source.end : sequence->footage.seconds) - source.start, 0);
    }
    sink->first_number = sequence->footage.first_number;
    ag_sink_follow_footage(sink, &sequence->exporter.job, ag_footage_format(frames->footage),
                           &source);
    return AG_OK;
}

/* From the frame's number alone, so that no rounding accumulates. */
static AgStatus time_of(const Sequence *sequence, int64_t frame, double *seconds) {
    *seconds = (double)frame / sequence->frames.fps;
    return sequence->own_times ? ag_footage_time(sequence->frames.footage, frame, seconds,
                                                 ag_error_of(sequence->exporter.renderer))
                               : AG_OK;
}

static AgStatus set_clock(const Sequence *sequence, AgView *view, int64_t frame) {
    const AgFrames *frames = &sequence->frames;
    double before;
    AG_TRY(time_of(sequence, frame - (frame > 0), &before));
    AG_TRY(time_of(sequence, frame, &view->time));
    view->frame = frame;
    view->delta = 1 / frames->fps;
    if (sequence->own_times && frame > 0 && fabs(view->time - before - view->delta) > 1e-9)
        view->delta = view->time - before;
    if (frames->stop > 0 && view->time > frames->stop) {
        view->delta = fmax(view->delta - (view->time - frames->stop), 0);
        view->time = frames->stop;
    }
    return AG_OK;
}

static AgStatus schedule_frame(Sequence *sequence, int64_t frame) {
    AgSink *sink = &sequence->exporter.sink;
    if (sink->kind != AG_SINK_VIDEO)
        return AG_OK;
    double first, start, end;
    AG_TRY(time_of(sequence, sequence->frames.first, &first));
    AG_TRY(time_of(sequence, frame, &start));
    AG_TRY(time_of(sequence, frame + 1, &end));
    ag_video_writer_schedule(&sink->video, (AgFrameTime){start - first, end - first});
    return AG_OK;
}

/* A fresh copy each time, as `update` may change the caller's. */
static AgPicture picture_now(const Sequence *sequence) {
    AgPicture picture = *sequence->picture;
    if (sequence->image.id)
        picture.image = sequence->image;
    return picture;
}

static AgStatus read_footage(Sequence *sequence, const AgView *view, bool *ended) {
    const AgFrames *frames = &sequence->frames;
    AgError *error = ag_error_of(sequence->exporter.renderer);
    if (!frames->footage)
        return AG_OK;
    int64_t frame = view->frame;
    if (!sequence->own_times)
        AG_TRY(ag_footage_frame_at(frames->footage, view->time,
                                   frames->stop > 0 ? 0 : 0.5 / frames->fps, &frame, error));
    return ag_footage_read(frames->footage, frame, &sequence->image, ended, error);
}

static void measure_progress(Sequence *sequence) {
    AgExporter *exporter = &sequence->exporter;
    int64_t from = sequence->replaying ? 0 : sequence->frames.first,
            frame = exporter->job.view.frame;
    bool known = sequence->expected_end > from;
    exporter->share = known && frame >= from ? 1 / (double)(sequence->expected_end - from) : 0;
    exporter->done = known ? (double)(frame - from) * exporter->share : -1;
}

/* For a frame that is not to be kept. An `update` may turn an effect on at any time, and the chains
 * that a `draw` runs for itself show only once it has been called. */
static AgStatus must_draw(Sequence *sequence, bool *must) {
    const AgView *view = &sequence->exporter.job.view;
    AgPicture picture = picture_now(sequence);
    if (!sequence->replaying && (view->frame <= 1 || picture.update))
        AG_TRY(ag_picture_keeps_history(sequence->exporter.renderer, &picture, view,
                                        &sequence->replaying));
    *must = sequence->replaying || (picture.draw && view->frame == 0);
    return AG_OK;
}

/* Brings the clock and the picture to a frame. Footage is read only if it is `needed`. */
static AgStatus advance(Sequence *sequence, int64_t frame, bool needed, bool *ended) {
    AgExporter *exporter = &sequence->exporter;
    AgView view = exporter->job.view;
    AG_TRY(set_clock(sequence, &view, frame));
    if (needed || sequence->footage.still)
        AG_TRY(read_footage(sequence, &view, ended));
    if (*ended)
        return AG_OK;
    exporter->job.view = view;
    return ag_update_picture(exporter->renderer, sequence->picture, &view);
}

static AgStatus draw(Sequence *sequence, bool keep, bool *ended) {
    AgExporter *exporter = &sequence->exporter;
    AG_TRY(read_footage(sequence, &exporter->job.view, ended));
    if (*ended)
        return AG_OK;
    if (keep)
        AG_TRY(schedule_frame(sequence, exporter->job.view.frame));
    AgPicture picture = picture_now(sequence);
    return ag_exporter_frame(exporter, &picture, keep);
}

/* An effect with history may come on after a jump. It may have been on in the skipped frames too,
 * so they are drawn after all. */
static AgStatus make_up_for_jump(Sequence *sequence, bool *ended) {
    AgExporter *exporter = &sequence->exporter;
    AgPicture picture = picture_now(sequence);
    AG_TRY(ag_picture_keeps_history(exporter->renderer, &picture, &exporter->job.view,
                                    &sequence->replaying));
    if (!sequence->replaying)
        return AG_OK;
    sequence->jumped = false;
    ag_chain_state_reset(exporter->renderer, exporter->job.view.state);
    int64_t present = exporter->job.view.frame;
    for (int64_t frame = 0; frame < present; frame++) {
        AG_TRY(advance(sequence, frame, true, ended));
        measure_progress(sequence);
        AG_TRY(draw(sequence, false, ended));
    }
    return advance(sequence, present, true, ended);
}

static AgStatus step(Sequence *sequence, int64_t frame, bool *ended) {
    AgExporter *exporter = &sequence->exporter;
    bool in_range = frame >= sequence->frames.first;
    AG_TRY(advance(sequence, frame, in_range, ended));
    if (sequence->jumped && !*ended)
        AG_TRY(make_up_for_jump(sequence, ended));
    if (*ended)
        return AG_OK;

    bool keep =
        in_range && (exporter->sink.kind != AG_SINK_IMAGE || frame == sequence->frames.end - 1);
    bool must = true;
    if (!keep)
        AG_TRY(must_draw(sequence, &must));
    measure_progress(sequence);
    return must ? draw(sequence, keep, ended)
                : ag_exporter_report(exporter, &exporter->job.view, 1);
}

/* Frames 0 and 1 tell whether there is history. Without it, the next frame that matters is the
 * first that is kept, or that the footage may end at. */
static int64_t next_frame(Sequence *sequence, int64_t frame) {
    const AgFrames *frames = &sequence->frames;
    bool last_only = sequence->exporter.sink.kind == AG_SINK_IMAGE && sequence->footage.still;
    int64_t wanted = last_only ? frames->end - 1 : frames->first;
    if (frame != 1 || wanted <= 2 || sequence->replaying ||
        (sequence->picture->update && !frames->seekable))
        return frame + 1;
    sequence->jumped = true;
    return wanted;
}

static AgStatus refuse_late_start(const Sequence *sequence) {
    const AgFrames *frames = &sequence->frames;
    AgError *error = ag_error_of(sequence->exporter.renderer);
    ag_set_error(error, AG_ERROR_INVALID, "'%s' ends before frame %" PRId64 ", which is at %g s",
                 ag_footage_path(frames->footage), frames->first,
                 (double)frames->first / frames->fps);
    double length = ag_footage_info(frames->footage).seconds;
    if (length > 0)
        ag_append_error(error, ": it is %g s long", length);
    return AG_ERROR_INVALID;
}

static AgStatus run(Sequence *sequence) {
    AgExporter *exporter = &sequence->exporter;
    const AgFrames *frames = &sequence->frames;
    AG_TRY(check_frames(sequence, ag_error_of(exporter->renderer)));
    AgSoundtrack sound;
    AG_TRY(follow_footage(sequence, &sound));
    AG_TRY(ag_exporter_start(exporter, false, frames->fps, sound));
    bool ended = false;
    int64_t frame = 0;
    for (; frame < frames->end && !ended; frame = ended ? frame : next_frame(sequence, frame))
        AG_TRY(step(sequence, frame, &ended));
    if (frame <= frames->first)
        return refuse_late_start(sequence);
    /* Only now is it known which frame was the last. */
    AgPicture last = picture_now(sequence);
    return ended && exporter->sink.kind == AG_SINK_IMAGE ? ag_exporter_frame(exporter, &last, true)
                                                         : AG_OK;
}

AgStatus ag_export_frames(AgRenderer *renderer, const AgPicture *picture, const AgExport *job,
                          const AgFrames *frames) {
    Sequence sequence = {.picture = picture, .frames = *frames};
    int depth = ag_exporter_enter(renderer);
    AgStatus status = ag_exporter_prepare(&sequence.exporter, renderer, job, false);
    if (status == AG_OK)
        status = run(&sequence);
    ag_release(renderer, sequence.image.id);
    return ag_exporter_leave(renderer, depth, ag_exporter_end(&sequence.exporter, status));
}
