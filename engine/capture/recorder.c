#include <afterglow/sequence.h>

#include "base/fail.h"
#include "capture/exporter.h"
#include "renderer/readback.h"
#include "renderer/services.h"
#include "video/footage.h"

#include <stdlib.h>

struct AgRecorder {
    AgExporter exporter;
    AgRenderTarget spare; /* a copy of a host's framebuffer */
    AgError failure;      /* the first */
};

static AgStatus create(AgRenderer *renderer, const AgExport *job, double fps,
                       AgRecorder **recorder) {
    *recorder = NULL;
    AG_TRY(ag_check_fps(fps, ag_error_of(renderer)));
    AgRecorder *made = calloc(1, sizeof *made);
    if (!made)
        return AG_OUT_OF_MEMORY(ag_error_of(renderer));
    made->spare = ag_color_target(0, 0, AG_FORMAT_RGBA8);
    made->spare.label = "recording";

    AgExport plain = ag_export_to(job->path, job->view.width, job->view.height);
    plain.bits = job->bits;
    plain.quality = job->quality;
    plain.dpi = job->dpi;
    AgStatus status = ag_exporter_prepare(&made->exporter, renderer, &plain, true);
    if (status == AG_OK)
        status = ag_exporter_start(&made->exporter, false, fps, (AgSoundtrack){0});
    if (status != AG_OK) {
        ag_exporter_end(&made->exporter, status);
        free(made);
        return status;
    }
    made->exporter.job.saved = job->saved;
    made->exporter.job.user = job->user;
    *recorder = made;
    return AG_OK;
}

AgStatus ag_recorder_create(AgRenderer *renderer, const AgExport *job, double fps,
                            AgRecorder **recorder) {
    int depth = ag_exporter_enter(renderer);
    return ag_exporter_leave(renderer, depth, create(renderer, job, fps, recorder));
}

static AgStatus add_frame(AgRecorder *recorder, const AgRenderTarget *target) {
    AgExporter *exporter = &recorder->exporter;
    AgTexture color;
    AG_TRY(ag_readable_color(exporter->renderer, target, &recorder->spare, &color));
    AgPicture picture = ag_image_picture(color);
    picture.fit = AG_FIT_CONTAIN;
    AG_TRY(ag_exporter_frame(exporter, &picture, true));
    exporter->job.view.frame++;
    return AG_OK;
}

static AgStatus recall_failure(const AgRecorder *recorder) {
    if (recorder->failure.status != AG_OK)
        *ag_error_of(recorder->exporter.renderer) = recorder->failure;
    return recorder->failure.status;
}

AgStatus ag_record(AgRecorder *recorder, const AgRenderTarget *target) {
    AG_TRY(recall_failure(recorder));
    AgRenderer *renderer = recorder->exporter.renderer;
    target = ag_destination(renderer, target);
    int depth = ag_exporter_enter(renderer);
    AgStatus status =
        ag_exporter_leave(renderer, depth, target ? add_frame(recorder, target) : AG_OK);
    if (status != AG_OK)
        recorder->failure = *ag_error_of(renderer);
    return status;
}

static AgStatus end(AgRecorder *recorder, AgStatus status) {
    ag_release(recorder->exporter.renderer, recorder->spare.id);
    status = ag_exporter_end(&recorder->exporter, status);
    free(recorder);
    return status;
}

AgStatus ag_recorder_finish(AgRecorder *recorder) {
    AgStatus status = recall_failure(recorder);
    if (status != AG_OK)
        return end(recorder, status);
    AgRenderer *renderer = recorder->exporter.renderer;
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
