/* A view says which picture to draw: its size, the part of it, and the moment. A window, a video
 * and a poster differ only in their views. */
#ifndef AFTERGLOW_VIEW_H
#define AFTERGLOW_VIEW_H

#include "basics.h"

AG_API_BEGIN

enum { AG_MAX_VIEW_SIDE = 1 << 19 };

typedef struct AgChainState AgChainState;

typedef struct AgView {
    int width, height; /* of the whole picture */
    AgRect tile;       /* the part that the target holds; empty means all of it */
    float pixel_ratio; /* what a length of one pixel measures: 2 when supersampling twice */
    int64_t frame;     /* history advances only when this changes */
    double time;       /* in seconds */
    double delta;      /* seconds since the frame before */
    uint32_t seed;
    AgChainState *state; /* where chains keep this view's history; NULL means the renderer's own */
    float jitter[2];     /* shifts what cameras see by this many pixels, right and up */
} AgView;

/* Frame 0 at time 0, a sixtieth of a second long. */
AgView ag_view(int width, int height);
/* Moves on to the next frame, `seconds` later. */
void ag_view_advance(AgView *view, double seconds);
/* Sets `jitter` from the frame number, to a sequence that covers a pixel evenly. A host that draws
 * its own picture for a temporal effect calls this first, and draws with the view's projection. */
void ag_view_jitter(AgView *view);
/* The tile, or the whole picture if there is none. */
AgRect ag_view_rect(const AgView *view);

AG_API_END

#endif
