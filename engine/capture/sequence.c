#include <afterglow/sequence.h>

#include "base/fail.h"
#include "base/numbers.h"
#include "base/path.h"
#include "capture/exporter.h"
#include "capture/passes.h"
#include "renderer/services.h"
#include "video/footage.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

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
    AgRenderer *renderer;
    AgExporter *exporters;
    int count;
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
static AgStatus follow_footage(const Sequence *sequence, AgExporter *exporter,
                               AgSoundtrack *sound) {
    const AgFrames *frames = &sequence->frames;
    AgSink *sink = &exporter->sink;
    *sound = (AgSoundtrack){frames->soundtrack, (double)frames->first / frames->fps};
    if (sequence->expected_end)
        sound->length = (double)(sequence->expected_end - frames->first) / frames->fps;
    if (!frames->footage)
        return AG_OK;
    AgVideoSource source;
    AG_TRY(ag_footage_describe(frames->footage, frames->first, frames->end,
                               sequence->own_times ? 0 : frames->fps, &source,
                               ag_error_of(sequence->renderer)));
    if (sequence->own_times) {
        sound->start = source.start;
        sound->length =
            fmax((source.end > 0 ? source.end : sequence->footage.seconds) - source.start, 0);
    }
    AgFileTraits traits = ag_footage_still(frames->footage)->traits;
    if (traits.unread)
        ag_sink_tell_lost(sink, traits.unread);
    /* Only of an EXR would anyone expect them. */
    if (traits.layered && exporter->job.content == AG_CONTENT_COLOR &&
        ag_path_has_extension(sink->file.path, ".exr"))
        ag_sink_tell_lost(sink, "other layers and passes: it has the picture alone");
    sink->first_number = sequence->footage.first_number;
    ag_sink_follow_footage(sink, &exporter->job, ag_footage_format(frames->footage), &source);
    return AG_OK;
}

/* From the frame's number alone, so that no rounding accumulates. */
static AgStatus time_of(const Sequence *sequence, int64_t frame, double *seconds) {
    *seconds = (double)frame / sequence->frames.fps;
    return sequence->own_times ? ag_footage_time(sequence->frames.footage, frame, seconds,
                                                 ag_error_of(sequence->renderer))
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

static AgStatus schedule_frame(const Sequence *sequence, AgSink *sink, int64_t frame) {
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
static AgStatus picture_now(const Sequence *sequence, const AgExporter *exporter,
                            AgPicture *picture) {
    *picture = *sequence->picture;
    if (sequence->image.id)
        picture->image = sequence->image;
    if (!sequence->frames.footage)
        return AG_OK;
    return ag_set_needed_passes(sequence->renderer, picture, &exporter->job.view,
                                sequence->frames.footage, exporter->job.content);
}

static AgStatus read_footage(Sequence *sequence, const AgView *view, bool *ended) {
    const AgFrames *frames = &sequence->frames;
    AgError *error = ag_error_of(sequence->renderer);
    if (!frames->footage)
        return AG_OK;
    int64_t frame = view->frame;
    if (!sequence->own_times)
        AG_TRY(ag_footage_frame_at(frames->footage, view->time,
                                   frames->stop > 0 ? 0 : 0.5 / frames->fps, &frame, error));
    return ag_footage_read(frames->footage, frame, &sequence->image, ended, error);
}

static void measure_progress(const Sequence *sequence, AgExporter *exporter) {
    int64_t from = sequence->replaying ? 0 : sequence->frames.first,
            frame = exporter->job.view.frame;
    bool known = sequence->expected_end > from;
    double steps = (double)(sequence->expected_end - from) * sequence->count;
    int64_t step = (frame - from) * sequence->count + (exporter - sequence->exporters);
    exporter->share = known && frame >= from ? 1 / steps : 0;
    exporter->done = known ? (double)step * exporter->share : -1;
}

static AgStatus look_for_history(Sequence *sequence, const AgExporter *exporter) {
    AgPicture picture;
    AG_TRY(picture_now(sequence, exporter, &picture));
    return ag_picture_keeps_history(sequence->renderer, &picture, &exporter->job.view,
                                    &sequence->replaying);
}

/* For a frame that is not to be kept. An `update` may turn an effect on at any time, and the chains
 * that a `draw` runs for itself show only once it has been called. Velocity needs the frame before.
 */
static AgStatus must_draw(Sequence *sequence, const AgExporter *exporter, bool *must) {
    const AgView *view = &exporter->job.view;
    const AgPicture *original = sequence->picture;
    if (!sequence->replaying && (view->frame <= 1 || original->update))
        AG_TRY(look_for_history(sequence, exporter));
    *must =
        sequence->replaying || (original->draw && view->frame == 0) ||
        (exporter->job.content == AG_CONTENT_VELOCITY && view->frame + 1 >= sequence->frames.first);
    return AG_OK;
}

/* Brings the clock and the picture to a frame. Footage is read only if it is `needed`. */
static AgStatus advance(Sequence *sequence, int64_t frame, bool needed, bool *ended) {
    AgView view = sequence->exporters->job.view;
    AG_TRY(set_clock(sequence, &view, frame));
    if (needed || sequence->footage.still)
        AG_TRY(read_footage(sequence, &view, ended));
    if (*ended)
        return AG_OK;
    for (int i = 0; i < sequence->count; i++) {
        AgView *own = &sequence->exporters[i].job.view;
        own->frame = frame;
        own->time = view.time;
        own->delta = view.delta;
    }
    return ag_update_picture(sequence->renderer, sequence->picture, &view);
}

static AgStatus draw(const Sequence *sequence, AgExporter *exporter, bool keep) {
    AgPicture picture;
    AG_TRY(picture_now(sequence, exporter, &picture));
    if (sequence->frames.footage)
        exporter->source_metadata = ag_footage_metadata(sequence->frames.footage);
    return ag_exporter_frame(exporter, &picture, keep);
}

/* An effect with history may come on after a jump. It may have been on in the skipped frames too,
 * so they are drawn after all. */
static AgStatus make_up_for_jump(Sequence *sequence, bool *ended) {
    AG_TRY(look_for_history(sequence, sequence->exporters));
    if (!sequence->replaying)
        return AG_OK;
    sequence->jumped = false;
    for (int i = 0; i < sequence->count; i++)
        ag_chain_state_reset(sequence->renderer, sequence->exporters[i].job.view.state);
    int64_t present = sequence->exporters->job.view.frame;
    for (int64_t frame = 0; frame < present; frame++) {
        AG_TRY(advance(sequence, frame, true, ended));
        for (int i = 0; i < sequence->count && !*ended; i++) {
            measure_progress(sequence, &sequence->exporters[i]);
            AG_TRY(draw(sequence, &sequence->exporters[i], false));
        }
    }
    return advance(sequence, present, true, ended);
}

static AgStatus export_frame(Sequence *sequence, AgExporter *exporter, bool *ended) {
    const AgView *view = &exporter->job.view;
    bool keep = view->frame >= sequence->frames.first &&
                (exporter->sink.kind != AG_SINK_IMAGE || view->frame == sequence->frames.end - 1);
    bool must = true;
    if (!keep)
        AG_TRY(must_draw(sequence, exporter, &must));
    measure_progress(sequence, exporter);
    if (!must)
        return ag_exporter_report(exporter, view, 1);
    AG_TRY(read_footage(sequence, view, ended));
    if (*ended)
        return AG_OK;
    if (keep)
        AG_TRY(schedule_frame(sequence, &exporter->sink, view->frame));
    return draw(sequence, exporter, keep);
}

static AgStatus step(Sequence *sequence, int64_t frame, bool *ended) {
    AG_TRY(advance(sequence, frame, frame >= sequence->frames.first, ended));
    if (sequence->jumped && !*ended)
        AG_TRY(make_up_for_jump(sequence, ended));
    for (int i = 0; i < sequence->count && !*ended; i++)
        AG_TRY(export_frame(sequence, &sequence->exporters[i], ended));
    return AG_OK;
}

/* Frames 0 and 1 tell whether there is history. Without it, the next frame that matters is the
 * first that is kept, or that the footage may end at. Velocity needs the one before. */
static int64_t next_frame(Sequence *sequence, int64_t frame) {
    const AgFrames *frames = &sequence->frames;
    int64_t wanted = frames->end;
    for (int i = 0; i < sequence->count; i++) {
        const AgExporter *exporter = &sequence->exporters[i];
        bool last_only = exporter->sink.kind == AG_SINK_IMAGE && sequence->footage.still;
        int64_t first = (last_only ? frames->end - 1 : frames->first) -
                        (exporter->job.content == AG_CONTENT_VELOCITY);
        wanted = first < wanted ? first : wanted;
    }
    if (frame != 1 || wanted <= 2 || sequence->replaying ||
        (sequence->picture->update && !frames->seekable))
        return frame + 1;
    sequence->jumped = true;
    return wanted;
}

static AgStatus refuse_late_start(const Sequence *sequence) {
    const AgFrames *frames = &sequence->frames;
    AgError *error = ag_error_of(sequence->renderer);
    ag_set_error(error, AG_ERROR_INVALID, "'%s' ends before frame %" PRId64 ", which is at %g s",
                 ag_footage_path(frames->footage), frames->first,
                 (double)frames->first / frames->fps);
    double length = ag_footage_info(frames->footage).seconds;
    if (length > 0)
        ag_append_error(error, ": it is %g s long", length);
    return AG_ERROR_INVALID;
}

static AgStatus run(Sequence *sequence) {
    const AgFrames *frames = &sequence->frames;
    AG_TRY(check_frames(sequence, ag_error_of(sequence->renderer)));
    for (int i = 0; i < sequence->count; i++) {
        AgSoundtrack sound;
        AG_TRY(follow_footage(sequence, &sequence->exporters[i], &sound));
        AG_TRY(ag_exporter_start(&sequence->exporters[i], false, frames->fps, sound));
    }
    bool ended = false;
    int64_t frame = 0;
    for (; frame < frames->end && !ended; frame = ended ? frame : next_frame(sequence, frame))
        AG_TRY(step(sequence, frame, &ended));
    if (frame <= frames->first)
        return refuse_late_start(sequence);
    /* Only now is it known which frame was the last. */
    for (int i = 0; ended && i < sequence->count; i++)
        if (sequence->exporters[i].sink.kind == AG_SINK_IMAGE)
            AG_TRY(draw(sequence, &sequence->exporters[i], true));
    return AG_OK;
}

static void release_footage(const Sequence *sequence) {
    ag_release(sequence->renderer, sequence->image.id);
    const AgStill *still = ag_footage_still(sequence->frames.footage);
    for (int i = 0; i < AG_COUNT(still->passes); i++)
        ag_release(sequence->renderer, still->passes[i].id);
}

static AgStatus export_all(Sequence *sequence, const AgExport *jobs, int count) {
    const AgFrames *frames = &sequence->frames;
    if (count < 1)
        return AG_OK;
    sequence->exporters = calloc((size_t)count, sizeof *sequence->exporters);
    if (!sequence->exporters)
        return AG_OUT_OF_MEMORY(ag_error_of(sequence->renderer));
    AgSinkUse use = frames->first < frames->end && frames->first == frames->end - 1
                        ? AG_ONE_FRAME
                        : AG_MANY_FRAMES;
    AgStatus status = AG_OK;
    for (; sequence->count < count && status == AG_OK; sequence->count++)
        status = ag_exporter_prepare(&sequence->exporters[sequence->count], sequence->renderer,
                                     &jobs[sequence->count], use);
    if (status == AG_OK)
        status = run(sequence);
    if (frames->footage)
        release_footage(sequence);
    for (int i = 0; i < sequence->count; i++)
        status = ag_exporter_end(&sequence->exporters[i], status);
    free(sequence->exporters);
    return status;
}

AgStatus ag_export_frames_all(AgRenderer *renderer, const AgPicture *picture, const AgExport *jobs,
                              int count, const AgFrames *frames) {
    Sequence sequence = {renderer, .picture = picture, .frames = *frames};
    int depth = ag_exporter_enter(renderer);
    return ag_exporter_leave(renderer, depth, export_all(&sequence, jobs, count));
}

AgStatus ag_export_frames(AgRenderer *renderer, const AgPicture *picture, const AgExport *job,
                          const AgFrames *frames) {
    return ag_export_frames_all(renderer, picture, job, 1, frames);
}
