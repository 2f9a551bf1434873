/* Living in a host program's GL context: see docs/embedding.md. A renderer made with a loader works
 * whatever GL state the host has left, and puts that state back before it returns or calls back. */
#ifndef AFTERGLOW_HOST_H
#define AFTERGLOW_HOST_H

#include "renderer.h"

AG_API_BEGIN

/* These describe the host's objects, which are used in place. They hold nothing in the renderer, so
 * they may be made anew each frame, and are never released. `format` is the nearest one: RGBA16F
 * for GL_RGB16F, say. RGBA8 and RGB10A2 are taken to hold a picture ready for display, whose alpha
 * means nothing; set `encoding` if it does not. */

/* A GL_TEXTURE_2D, unless you then set its `shape` or `samples`. With `mipmaps`, its own levels are
 * sampled. */
AgTexture ag_host_texture(uint32_t name, int width, int height, AgFormat format);
/* A GL_TEXTURE_2D in any depth or depth-stencil format. */
AgTexture ag_host_depth(uint32_t name, int width, int height);
/* A framebuffer with one draw buffer, where 0 is the default one. RGBA8 suits an 8-bit window,
 * whether that is sRGB or not. It can be drawn into, but not sampled or read. Set `stencil`
 * if it has one that materials may use, and clears may empty. */
AgRenderTarget ag_host_target(uint32_t framebuffer, int width, int height, AgFormat format);

/* The other way round: GL names for the host's own draws, valid until the object is next rebuilt or
 * released. Ask again whenever it has been used in between, as asking is what prepares it. */

/* Builds the target, and gives the framebuffer to draw into. That is the whole of its `layer` and
 * `level`. */
AgStatus ag_target_gl_framebuffer(AgRenderer *renderer, const AgRenderTarget *target,
                                  uint32_t *framebuffer);
/* Uploads or resolves the texture, and gives a GL texture of its shape, with its filter and wrap.
 */
AgStatus ag_texture_gl_name(AgRenderer *renderer, AgTexture texture, uint32_t *name);

/* Says that the context is lost or destroyed. The renderer never calls GL again, so that it can be
 * destroyed while a new context is current. Until then, its calls fail with AG_ERROR_CONTEXT, as
 * they do once it notices a loss by itself. */
void ag_renderer_abandon(AgRenderer *renderer);

AG_API_END

#endif
