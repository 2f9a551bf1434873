#include <afterglow/export.h>

#include "capture/exporter.h"
#include "video/footage.h"

AgExport ag_export_to(const char *path, int width, int height) {
    return (AgExport){.path = path, .view = ag_view(width, height)};
}

AgStatus ag_export_check(const AgExport *job, AgError *error) {
    AgSink sink;
    return ag_sink_prepare(&sink, job, AG_ONE_FRAME, error);
}

static AgStatus export_one(AgRenderer *renderer, const AgPicture *picture, const AgExport *job) {
    AgExporter exporter;
    AgStatus status = ag_exporter_prepare(&exporter, renderer, job, AG_ONE_FRAME);
    if (status == AG_OK)
        status = ag_exporter_start(&exporter, true, AG_DEFAULT_FPS, (AgSoundtrack){0});
    if (status == AG_OK)
        status = ag_exporter_frame(&exporter, picture, true);
    return ag_exporter_end(&exporter, status);
}

static AgStatus export_all(AgRenderer *renderer, const AgPicture *picture, const AgExport *jobs,
                           int count) {
    for (int i = 0; i < count; i++) {
        AgExporter exporter;
        AgStatus status = ag_exporter_prepare(&exporter, renderer, &jobs[i], AG_ONE_FRAME);
        if (status != AG_OK)
            return ag_exporter_end(&exporter, status);
    }
    for (int i = 0; i < count; i++)
        AG_TRY(export_one(renderer, picture, &jobs[i]));
    return AG_OK;
}

AgStatus ag_export_all(AgRenderer *renderer, const AgPicture *picture, const AgExport *jobs,
                       int count) {
    int depth = ag_exporter_enter(renderer);
    return ag_exporter_leave(renderer, depth, export_all(renderer, picture, jobs, count));
}

AgStatus ag_export(AgRenderer *renderer, const AgPicture *picture, const AgExport *job) {
    return ag_export_all(renderer, picture, job, 1);
}
