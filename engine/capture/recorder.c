#include <afterglow/sequence.h>

#include "base/fail.h"
#include "capture/exporter.h"
#include "renderer/readback.h"
#include "renderer/services.h"
#include "video/footage.h"

#include <stdlib.h>
#include <string.h>

struct AgRecorder {
    AgExporter exporter;
    AgRenderTarget spare; /* a copy of a host's framebuffer */
    double fps;
    char path[AG_PATH_SIZE]; /* a copy, as the writing thread may change the sink's */
    AgError failure;         /* the first */
};

static AgStatus create(AgRenderer *renderer, const AgExport *job, double fps,
                       const char *soundtrack, AgRecorder **recorder) {
    *recorder = NULL;
    AG_TRY(ag_check_fps(fps, ag_error_of(renderer)));
    AgRecorder *made = calloc(1, sizeof *made);
    if (!made)
        return AG_OUT_OF_MEMORY(ag_error_of(renderer));
    made->fps = fps;
    made->spare = ag_color_target(0, 0, AG_FORMAT_RGBA8);
    made->spare.label = "recording";

    AgExport plain = ag_export_to(job->path, job->view.width, job->view.height);
    plain.bits = job->bits;
    plain.quality = job->quality;
    plain.dpi = job->dpi;
    AgStatus status = ag_exporter_prepare(&made->exporter, renderer, &plain, AG_RECORDING);
    if (status == AG_OK)
        status = ag_exporter_start(&made->exporter, false, fps, (AgSoundtrack){soundtrack});
    if (status != AG_OK) {
        ag_exporter_end(&made->exporter, status);
        free(made);
        return status;
    }
    const AgSink *sink = &made->exporter.sink;
    const char *growing = sink->video.output.draft;
    memcpy(made->path, growing[0] ? growing : sink->file.path, AG_PATH_SIZE);
    made->exporter.job.saved = job->saved;
    made->exporter.job.user = job->user;
    *recorder = made;
    return AG_OK;
}

AgStatus ag_recorder_create_with_sound(AgRenderer *renderer, const AgExport *job, double fps,
                                       const char *soundtrack, AgRecorder **recorder) {
    int depth = ag_exporter_enter(renderer);
    return ag_exporter_leave(renderer, depth, create(renderer, job, fps, soundtrack, recorder));
}

AgStatus ag_recorder_create(AgRenderer *renderer, const AgExport *job, double fps,
                            AgRecorder **recorder) {
    return ag_recorder_create_with_sound(renderer, job, fps, NULL, recorder);
}

const char *ag_recorder_path(const AgRecorder *recorder) {
    return recorder->path;
}

static AgStatus add_frame(AgRecorder *recorder, const AgRenderTarget *target, double seconds) {
    AgExporter *exporter = &recorder->exporter;
    AgTexture color;
    AG_TRY(ag_readable_color(exporter->renderer, target, &recorder->spare, &color));
    AgPicture picture = ag_image_picture(color);
    picture.fit = AG_FIT_CONTAIN;
    double frame = (double)exporter->job.view.frame;
    ag_video_writer_schedule(
        &exporter->sink.video,
        (AgFrameTime){frame / recorder->fps, (frame + 1) / recorder->fps, seconds});
    AG_TRY(ag_exporter_frame(exporter, &picture, true));
    exporter->job.view.frame++;
    return AG_OK;
}

static AgStatus recall_failure(const AgRecorder *recorder) {
    if (recorder->failure.status != AG_OK)
        *ag_error_of(recorder->exporter.renderer) = recorder->failure;
    return recorder->failure.status;
}

AgStatus ag_record_at(AgRecorder *recorder, const AgRenderTarget *target, double seconds) {
    AG_TRY(recall_failure(recorder));
    AgRenderer *renderer = recorder->exporter.renderer;
    target = ag_destination(renderer, target);
    int depth = ag_exporter_enter(renderer);
    AgStatus status =
        ag_exporter_leave(renderer, depth, target ? add_frame(recorder, target, seconds) : AG_OK);
    if (status != AG_OK)
        recorder->failure = *ag_error_of(renderer);
    return status;
}

AgStatus ag_record(AgRecorder *recorder, const AgRenderTarget *target) {
    return ag_record_at(recorder, target,
                        (double)recorder->exporter.job.view.frame / recorder->fps);
}

const char *ag_recorder_rescue(AgRecorder *recorder) {
    AgVideoWriter *video = &recorder->exporter.sink.video;
    return ag_video_writer_rescue(video, NULL) ? video->output.path : NULL;
}

static AgStatus end(AgRecorder *recorder, AgStatus status) {
    ag_release(recorder->exporter.renderer, recorder->spare.id);
    status = ag_exporter_end(&recorder->exporter, status);
    free(recorder);
    return status;
}

AgStatus ag_recorder_finish(AgRecorder *recorder) {
    AgStatus status = recall_failure(recorder);
    AgRenderer *renderer = recorder->exporter.renderer;
    if (status != AG_OK) {
        ag_video_writer_rescue(&recorder->exporter.sink.video, ag_error_of(renderer));
        return end(recorder, status);
    }
    int depth = ag_exporter_enter(renderer);
    if (recorder->exporter.job.view.frame == 0)
        status = AG_FAIL(ag_error_of(renderer), AG_ERROR_INVALID, "no frame was recorded for '%s'",
                         recorder->exporter.sink.file.path);
    return ag_exporter_leave(renderer, depth, end(recorder, status));
}

void ag_recorder_abandon(AgRecorder *recorder) {
    if (!recorder)
        return;
    recorder->exporter.job.saved = NULL;
    end(recorder, AG_ERROR_CANCELLED);
}
