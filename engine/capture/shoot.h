/* One export under way, of one frame or many. Messages are left in the renderer. */
#ifndef AG_CAPTURE_SHOOT_H
#define AG_CAPTURE_SHOOT_H

#include "capture/painter.h"
#include "capture/write_queue.h"

typedef struct AgShoot {
    AgRenderer *renderer;
    AgExport job; /* its view's state is the shoot's own, once it has started */
    AgSink sink;
    AgPainter painter;
    AgWriteQueue queue;
    bool started;
    /* The next frame takes progress from `done` to `done + share`. A negative `done` is unknown. */
    double done, share;
    double drawn;            /* the part of this frame so far */
    AgRenderTarget stand_in; /* has a size once history has proved too large for the real one */
} AgShoot;

/* These bracket a public call, so that its failure is logged once, wherever it came from. In
 * between, the context is the host's. Pass on what the first returns. */
int ag_shoot_enter(AgRenderer *renderer);
AgStatus ag_shoot_leave(AgRenderer *renderer, int depth, AgStatus status);

/* Checks the job, and touches nothing. Whatever happens after this, end the shoot. */
AgStatus ag_shoot_prepare(AgShoot *shoot, AgRenderer *renderer, const AgExport *job,
                          bool recording);
/* History starts as a clone of the job's view's, or else empty. */
AgStatus ag_shoot_start(AgShoot *shoot, bool with_history, double fps, AgSoundtrack sound);

/* Draws the frame that `job.view` stands at. One that is not to be kept only feeds history. */
AgStatus ag_shoot_frame(AgShoot *shoot, const AgPicture *picture, bool keep);
/* Tells the caller that this much of the frame is drawn, and hears whether to go on. */
AgStatus ag_shoot_report(AgShoot *shoot, const AgView *view, double drawn);

/* Finishes the file if `status` is AG_OK, and abandons it otherwise. Returns the outcome. */
AgStatus ag_shoot_end(AgShoot *shoot, AgStatus status);

#endif
