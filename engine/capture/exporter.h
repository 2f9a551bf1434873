/* One export under way, of one frame or many. Messages are left in the renderer. */
#ifndef AG_CAPTURE_EXPORTER_H
#define AG_CAPTURE_EXPORTER_H

#include "capture/write_queue.h"

typedef struct AgExporter {
    AgRenderer *renderer;
    AgExport job; /* its view's state is the exporter's own, once it has started */
    AgSink sink;
    AgWriteQueue queue;
    bool started;
    const AgMetadata *source_metadata; /* of the next frame; may be NULL */
    /* The next frame takes progress from `done` to `done + share`. A negative `done` is unknown. */
    double done, share;
} AgExporter;

/* These bracket a public call, so that its failure is logged once, wherever it came from. In
 * between, the context is the host's. Pass on what the first returns. */
int ag_exporter_enter(AgRenderer *renderer);
AgStatus ag_exporter_leave(AgRenderer *renderer, int depth, AgStatus status);

/* Checks the job, and touches nothing. Whatever happens after this, end the exporter. */
AgStatus ag_exporter_prepare(AgExporter *exporter, AgRenderer *renderer, const AgExport *job,
                             AgSinkUse use);
/* History starts as a clone of the job's view's, or else empty. */
AgStatus ag_exporter_start(AgExporter *exporter, bool with_history, double fps, AgSoundtrack sound);

/* Draws the frame that `job.view` stands at. One that is not to be kept only feeds history. */
AgStatus ag_exporter_frame(AgExporter *exporter, const AgPicture *picture, bool keep);
/* Tells the caller that this much of the frame is drawn. It fails if the caller cancels. */
AgStatus ag_exporter_report(AgExporter *exporter, const AgView *view, double drawn);

/* Finishes the file if `status` is AG_OK, and abandons it otherwise. Returns the outcome. */
AgStatus ag_exporter_end(AgExporter *exporter, AgStatus status);

#endif
