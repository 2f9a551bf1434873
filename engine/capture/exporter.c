#include "capture/exporter.h"

#include "base/fail.h"
#include "renderer/services.h"

#include <math.h>

int ag_exporter_enter(AgRenderer *renderer) {
    ag_enter(renderer);
    return ag_suspend(renderer);
}

AgStatus ag_exporter_leave(AgRenderer *renderer, int depth, AgStatus status) {
    ag_resume(renderer, depth);
    return ag_leave(renderer, status);
}

AgStatus ag_exporter_prepare(AgExporter *exporter, AgRenderer *renderer, const AgExport *job,
                             AgSinkUse use) {
    *exporter = (AgExporter){.renderer = renderer, .job = *job, .share = 1};
    return ag_sink_prepare(&exporter->sink, job, use, ag_error_of(renderer));
}

AgStatus ag_exporter_start(AgExporter *exporter, bool with_history, double fps,
                           AgSoundtrack sound) {
    AgRenderer *renderer = exporter->renderer;
    AgChainState *state;
    AG_TRY(with_history ? ag_chain_state_clone(renderer, exporter->job.view.state, &state)
                        : ag_chain_state_create(renderer, &state));
    exporter->job.view.state = state;
    exporter->job.view.tile = (AgRect){0};
    exporter->started = true;
    AG_TRY(ag_sink_open(&exporter->sink, fps, sound, ag_error_of(renderer)));
    return ag_write_queue_start(&exporter->queue, renderer, &exporter->sink);
}

static bool goes_on(const AgView *view, double drawn, void *user) {
    const AgExporter *exporter = user;
    const AgExport *job = &exporter->job;
    double done = exporter->done < 0 ? -1 : fmin(exporter->done + exporter->share * drawn, 1);
    return !job->progress || job->progress(view, done, job->user);
}

AgStatus ag_exporter_report(AgExporter *exporter, const AgView *view, double drawn) {
    if (goes_on(view, drawn, exporter))
        return AG_OK;
    return AG_FAIL(ag_error_of(exporter->renderer), AG_ERROR_CANCELLED, "the export was cancelled");
}

static AgStatus write_tile(AgRenderer *renderer, const AgTile *tile, void *user) {
    (void)renderer;
    AgExporter *exporter = user;
    return ag_write_queue_add(&exporter->queue, tile->target, tile->part, tile->place,
                              exporter->job.view.frame);
}

AgStatus ag_exporter_frame(AgExporter *exporter, const AgPicture *picture, bool keep) {
    AgPicture drawn = *picture;
    AgScene scene;
    if (picture->scene && exporter->job.transparent) {
        scene = *picture->scene;
        scene.background = (AgColor){0};
        drawn.scene = &scene;
    }
    const AgExport *job = &exporter->job;
    if (keep && !job->strip && job->content == AG_CONTENT_COLOR)
        AG_TRY(ag_sink_set_metadata(&exporter->sink, job->view.frame,
                                    job->metadata ? job->metadata : exporter->source_metadata,
                                    ag_error_of(exporter->renderer)));
    AgTiles tiles = ag_sink_tiles(&exporter->sink, &exporter->job);
    tiles.take = keep ? write_tile : NULL;
    tiles.progress = goes_on;
    tiles.user = exporter;
    tiles.in_sequence = exporter->sink.kind != AG_SINK_IMAGE;
    return ag_render_tiles(exporter->renderer, &drawn, &exporter->job.view, &tiles);
}

AgStatus ag_exporter_end(AgExporter *exporter, AgStatus status) {
    AgError *error = ag_error_of(exporter->renderer);
    if (status == AG_OK)
        status = ag_write_queue_drain(&exporter->queue);
    ag_write_queue_stop(&exporter->queue);
    if (status == AG_OK)
        status = ag_sink_finish(&exporter->sink, error);
    ag_sink_abandon(&exporter->sink);
    if (exporter->started)
        ag_chain_state_destroy(exporter->renderer, exporter->job.view.state);
    if (exporter->job.saved)
        exporter->job.saved(exporter->sink.file.path, status == AG_OK ? NULL : error,
                            exporter->job.user);
    return status;
}
