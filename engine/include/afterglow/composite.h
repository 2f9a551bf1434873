/* Stacks several textures into one picture, such as a frame and its HUD, to save or record it. */
#ifndef AFTERGLOW_COMPOSITE_H
#define AFTERGLOW_COMPOSITE_H

#include "renderer.h"

AG_API_BEGIN

enum { AG_MAX_LAYERS = 8 };

/* Draws the layers into the target, bottom first, replacing what it holds. Each is blended over the
 * ones before in linear light. Their encodings may differ, and a layer of another size is scaled to
 * fit. */
AgStatus ag_composite(AgRenderer *renderer, const AgTexture *layers, int count,
                      const AgRenderTarget *target);

AG_API_END

#endif
