/* Two targets that take turns: each pass reads what the one before it wrote. */
#ifndef AFTERGLOW_PING_PONG_H
#define AFTERGLOW_PING_PONG_H

#include "renderer.h"

AG_API_BEGIN

typedef struct AgPingPong {
    AgRenderTarget read;  /* the latest picture */
    AgRenderTarget write; /* where the next one goes */
} AgPingPong;

AgPingPong ag_ping_pong(int width, int height, AgFormat format);
void ag_ping_pong_swap(AgPingPong *pair);
/* Binds the latest picture to the material's uniform `sampler`, runs the pass and swaps. A texture
 * that is already set there gives its filter, wrap, mipmaps and attachment. `view` may be NULL. */
AgStatus ag_ping_pong_pass(AgRenderer *renderer, AgPingPong *pair, AgMaterial *material,
                           const char *sampler, const AgView *view);
/* Rescales the latest picture in every attachment, where setting the targets' fields would clear
 * it. A size of zero, as a minimised window has, changes nothing. */
AgStatus ag_ping_pong_resize(AgRenderer *renderer, AgPingPong *pair, int width, int height);
void ag_ping_pong_release(AgRenderer *renderer, const AgPingPong *pair);

AG_API_END

#endif
