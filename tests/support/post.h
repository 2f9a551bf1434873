/* For tests of effects. Images run top to bottom, and are freed when the test ends. */
#ifndef TESTS_SUPPORT_POST_H
#define TESTS_SUPPORT_POST_H

#include "support/gl.h"

#include <afterglow/tiles.h>

/* From text such as "blur sigma=3". */
AgEffect effect_of(const char *text);
AgPicture picture_of(AgImage image, const AgEffect *effects, int count);

/* Linear, premultiplied floats, through 32-bit scratch targets. */
AgImage render_floats(const AgPicture *picture, const AgView *view);
/* As a PNG would hold it, through the default scratch targets. */
AgImage render_bytes(const AgPicture *picture, const AgView *view);
/* The same, put together from tiles of at most `side` pixels that are drawn one call each. */
AgImage render_tiles(const AgPicture *picture, const AgView *view, int side);
/* An AgTileFn that reads the stored values into their place in an AgImage. */
AgStatus read_tile(AgRenderer *given, const AgTile *tile, void *image);
/* Through ag_render_tiles. RGBA8 tiles hold what a PNG would, and come back as SRGBA8. */
AgImage render_frame(const AgPicture *picture, const AgView *view, AgTiles tiles);
/* One effect over an image, at frame 0, as floats. */
AgImage apply(AgEffect effect, AgImage image);

AgImage flat_image(int width, int height, float r, float g, float b, float a);
/* The passes of the last run in the renderer's own state. */
int pass_count(void);

#endif
