/* Using Afterglow inside your own GL program, which is called the host. docs/embedding.md is the
 * guide. Create the renderer with a `loader`. Its calls then work whatever GL state you have left,
 * and restore that state before they return or call your code. */
#ifndef AFTERGLOW_HOST_H
#define AFTERGLOW_HOST_H

#include "renderer.h"

AG_API_BEGIN

/* Wrap several calls in these two, and your GL state is saved and restored once, not at each call.
 * In between, call GL only from a picture's `draw` callback. The pairs may nest. */
void ag_renderer_begin(AgRenderer *renderer);
void ag_renderer_end(AgRenderer *renderer);

/* The next three calls describe your GL objects, so that Afterglow can use them without a copy. The
 * objects stay yours. A description holds nothing in the renderer, so you may make it anew each
 * frame, and need not release it.
 *
 * Give the nearest `format`: RGBA16F for GL_RGB16F, for example. RGBA8 and RGB10A2 are assumed to
 * hold sRGB values ready for display, with meaningless alpha. If yours do not, set `encoding`. */

/* Describes a GL_TEXTURE_2D. For another kind, set the result's `shape` or `samples`. With
 * `mipmaps`, the texture's existing levels are sampled. */
AgTexture ag_host_texture(uint32_t name, int width, int height, AgFormat format);
/* Describes a GL_TEXTURE_2D of any depth or depth-stencil format. */
AgTexture ag_host_depth(uint32_t name, int width, int height);
/* Describes a framebuffer with one draw buffer; 0 is the default framebuffer. Use RGBA8 for an
 * 8-bit window, whether it is sRGB or not. It can be drawn into, but not sampled or read: see
 * ag_preserve. Set the result's `stencil` to let materials use, and clears erase, its stencil. */
AgRenderTarget ag_host_target(uint32_t framebuffer, int width, int height, AgFormat format);

/* The next two calls give you the GL names of Afterglow's objects, for your own draws. A name is
 * valid until the object is rebuilt or released. Each call also prepares the object, so call it
 * again whenever Afterglow has used the object in between. */

/* Creates the target's storage if need be, and gives the framebuffer of its `layer` and `level`.
 * Its `viewport` is ignored. */
AgStatus ag_target_gl_framebuffer(AgRenderer *renderer, const AgRenderTarget *target,
                                  uint32_t *framebuffer);
/* Uploads or resolves the texture if need be, and gives a GL texture with its shape, filter and
 * wrap. */
AgStatus ag_texture_gl_name(AgRenderer *renderer, AgTexture texture, uint32_t *name);

/* Tells the renderer that its context is lost or destroyed. It never calls GL again, so it is safe
 * to destroy it while a new context is current. Until then its calls fail with AG_ERROR_CONTEXT, as
 * they also do if it notices the loss itself. */
void ag_renderer_abandon(AgRenderer *renderer);

AG_API_END

#endif
