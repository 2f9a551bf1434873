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
    bool replaying;        /* history needs every frame drawn */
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

    sequence->expected_end = open ? 0 : frames->end;
    int64_t length =
        llround((double)sequence->footage.frames * frames->fps / sequence->footage.fps);
    if (!sequence->footage.still && length > frames->first && length < frames->end)
        sequence->expected_end = length;
    return AG_OK;
}

static AgSoundtrack soundtrack_of(const Sequence *sequence) {
    const AgFrames *frames = &sequence->frames;
    AgSoundtrack sound = {frames->soundtrack, .start = (double)frames->first / frames->fps};
    if (!sound.path && frames->footage && ag_footage_may_have_sound(frames->footage)) {
        sound.path = ag_footage_path(frames->footage);
        sound.optional = true;
    }
    /* A video's own sound ends when it does. */
    if (sequence->expected_end && !(sound.optional && frames->end == AG_UNTIL_THE_END))
        sound.length = (double)(sequence->expected_end - frames->first) / frames->fps;
    return sound;
}

/* From the frame's number alone, so that no rounding accumulates. */
static void set_clock(AgView *view, const AgFrames *frames, int64_t frame) {
    view->frame = frame;
    view->time = (double)frame / frames->fps;
    view->delta = 1 / frames->fps;
    if (frames->stop > 0 && view->time > frames->stop) {
        view->delta = fmax(view->delta - (view->time - frames->stop), 0);
        view->time = frames->stop;
    }
}

/* A fresh copy each time, as `update` may change the caller's. */
static AgPicture picture_now(const Sequence *sequence) {
    AgPicture picture = *sequence->picture;
    if (sequence->image.id)
        picture.image = sequence->image;
    return picture;
}

static AgStatus read_footage(Sequence *sequence, double time, bool *ended) {
    if (!sequence->frames.footage)
        return AG_OK;
    return ag_footage_read(sequence->frames.footage,
                           (int64_t)(time * sequence->footage.fps + rounding), &sequence->image,
                           ended, ag_error_of(sequence->exporter.renderer));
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

static AgStatus step(Sequence *sequence, int64_t frame, bool *ended) {
    AgExporter *exporter = &sequence->exporter;
    const AgPicture *original = sequence->picture;
    AgView view = exporter->job.view;
    set_clock(&view, &sequence->frames, frame);
    bool in_range = frame >= sequence->frames.first;
    if (in_range || sequence->footage.still)
        AG_TRY(read_footage(sequence, view.time, ended));
    if (*ended)
        return AG_OK;
    exporter->job.view = view;
    AG_TRY(ag_update_picture(exporter->renderer, original, &view));

    bool keep =
        in_range && (exporter->sink.kind != AG_SINK_IMAGE || frame == sequence->frames.end - 1);
    bool draw = true;
    if (!keep)
        AG_TRY(must_draw(sequence, &draw));
    measure_progress(sequence);
    if (!draw)
        return ag_exporter_report(exporter, &view, 1);
    AG_TRY(read_footage(sequence, view.time, ended));
    AgPicture picture = picture_now(sequence);
    return *ended ? AG_OK : ag_exporter_frame(exporter, &picture, keep);
}

static AgStatus refuse_late_start(const Sequence *sequence) {
    const AgFrames *frames = &sequence->frames;
    AgError *error = ag_error_of(sequence->exporter.renderer);
    ag_set_error(error, AG_ERROR_INVALID, "'%s' ends before frame %" PRId64 ", which is at %g s",
                 ag_footage_path(frames->footage), frames->first,
                 (double)frames->first / frames->fps);
    if (sequence->footage.frames)
        ag_append_error(error, ": it is %g s long",
                        (double)sequence->footage.frames / sequence->footage.fps);
    return AG_ERROR_INVALID;
}

static AgStatus run(Sequence *sequence) {
    AgExporter *exporter = &sequence->exporter;
    const AgFrames *frames = &sequence->frames;
    AG_TRY(check_frames(sequence, ag_error_of(exporter->renderer)));
    AG_TRY(ag_exporter_start(exporter, false, frames->fps, soundtrack_of(sequence)));
    bool ended = false;
    int64_t frame = 0;
    for (; frame < frames->end && !ended; frame += !ended)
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
