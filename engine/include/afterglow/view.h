/* A view describes the frame to draw: its size, its time, and which part of it is wanted. The same
 * picture becomes a window, a video or a poster just by being drawn with different views. */
#ifndef AFTERGLOW_VIEW_H
#define AFTERGLOW_VIEW_H

#include "basics.h"

AG_API_BEGIN

enum { AG_MAX_VIEW_SIDE = 1 << 19 };

typedef struct AgChainState AgChainState;

typedef struct AgView {
    int width, height;   /* of the whole picture */
    AgRect tile;         /* the part that the target holds; empty means all of it */
    float pixel_ratio;   /* scales lengths given in pixels: 2 when supersampling twice */
    int64_t frame;       /* history advances only when this changes */
    double time;         /* in seconds */
    double delta;        /* seconds since the frame before */
    uint32_t seed;       /* for effects that are random, such as grain */
    AgChainState *state; /* where chains keep this view's history; NULL means the renderer's own */
    float jitter[2];     /* shifts what cameras see by this many pixels, right and up */
} AgView;

/* Makes a view of frame 0 at time 0, with a `delta` of a sixtieth of a second. */
AgView ag_view(int width, int height);
/* Moves on to the next frame, `seconds` later. */
void ag_view_advance(AgView *view, double seconds);
/* Sets `jitter` from the frame number, in a sequence that covers a pixel evenly. If you draw your
 * own image for `taa`, call this on each frame, and draw with ag_camera_projection_matrix. */
void ag_view_jitter(AgView *view);
/* Returns the view's tile, or the whole picture if it has no tile. */
AgRect ag_view_rect(const AgView *view);

AG_API_END

#endif
