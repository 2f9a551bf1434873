/* Helps to find out why a window is blank. A probe samples 256 points of each frame without
 * stalling, and tells whether nothing was drawn, or a frame was drawn but never reached the
 * screen. */
#ifndef AFTERGLOW_PROBE_H
#define AFTERGLOW_PROBE_H

#include "renderer.h"

AG_API_BEGIN

typedef enum AgVisibility { AG_VISIBLE, AG_HIDDEN, AG_MINIMIZED, AG_ZERO_SIZED } AgVisibility;

typedef enum AgVerdict {
    AG_FRAME_UNKNOWN, /* no sample has arrived yet */
    AG_FRAME_SHOWN,
    AG_FRAME_BLANK,         /* every point has the same colour, whatever the window's state */
    AG_FRAME_NOT_PRESENTED, /* it was drawn, but cannot be seen; `visibility` says why */
} AgVerdict;

typedef struct AgProbeResult {
    int64_t frame;
    AgVerdict verdict;
    AgVisibility visibility;
    char message[96]; /* the verdict in words */
} AgProbeResult;

typedef struct AgProbe AgProbe;

/* Creates a probe. Destroy it before its renderer. */
AgStatus ag_probe_create(AgRenderer *renderer, AgProbe **probe);
void ag_probe_destroy(AgProbe *probe);
/* Samples a frame. Call it after drawing and before the swap, with the window's visibility. A NULL
 * target is the window's. If several earlier samples have not arrived yet, it skips this frame. */
AgStatus ag_probe_frame(AgProbe *probe, const AgRenderTarget *target, AgVisibility visibility,
                        int64_t frame);
/* Returns the result for the newest frame whose samples have arrived. After ag_finish, that is the
 * last frame that was sampled. */
AgProbeResult ag_probe_result(AgProbe *probe);

AG_API_END

#endif
