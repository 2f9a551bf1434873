/* A pair of targets for feedback and simulation. A pass cannot sample the target that it draws
 * into, so each pass reads one of the pair and writes the other, and then the two swap. */
#ifndef AFTERGLOW_PING_PONG_H
#define AFTERGLOW_PING_PONG_H

#include "renderer.h"

AG_API_BEGIN

typedef struct AgPingPong {
    AgRenderTarget read;  /* the latest picture */
    AgRenderTarget write; /* where the next one goes */
} AgPingPong;

/* Makes two colour targets with no depth. */
AgPingPong ag_ping_pong(int width, int height, AgFormat format);
/* Swaps `read` and `write`. Call it after drawing into `write` yourself. */
void ag_ping_pong_swap(AgPingPong *pair);
/* Sets the material's uniform named `sampler` to `read`, draws a pass into `write`, and swaps. To
 * choose the filter, wrap, mipmaps or attachment, first set that uniform to a texture with those
 * fields. `view` may be NULL. */
AgStatus ag_ping_pong_pass(AgRenderer *renderer, AgPingPong *pair, AgMaterial *material,
                           const char *sampler, const AgView *view);
/* Resizes the pair, and rescales the latest picture in every attachment. Setting the targets' sizes
 * yourself would clear it. A size of zero, as a minimised window has, changes nothing. */
AgStatus ag_ping_pong_resize(AgRenderer *renderer, AgPingPong *pair, int width, int height);
/* Frees the GL objects of both targets. */
void ag_ping_pong_release(AgRenderer *renderer, const AgPingPong *pair);

AG_API_END

#endif
