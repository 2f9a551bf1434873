/* Drawing a picture of any size tile by tile, for programs that take the pixels themselves. Export
 * is built on this. Work that the tiles share, such as a wide blur, is done once for all of them.
 */
#ifndef AFTERGLOW_TILES_H
#define AFTERGLOW_TILES_H

#include "chain.h"

AG_API_BEGIN

enum { AG_MAX_SUPERSAMPLE = 8, AG_MIN_TILE_SIDE = 8 };

typedef struct AgTile {
    const AgRenderTarget *target; /* it keeps its pixels until the tile after next is drawn */
    AgRect part;                  /* the pixels of the target that are new */
    AgRect place;                 /* where those go in the picture */
} AgTile;

typedef AgStatus (*AgTileFn)(AgRenderer *renderer, const AgTile *tile, void *user);
/* Called after each tile, and after each piece of the shared work before the first. `drawn` holds
 * the frame, and the state for ag_chain_passes. `done` runs from 0 to 1, and is negative if the
 * length is unknown. Return false to cancel. */
typedef bool (*AgProgressFn)(const AgView *drawn, double done, void *user);

/* Zero is the default for all but `format`. Callbacks run on the caller's thread. */
typedef struct AgTiles {
    /* Gets the tiles in reading order. With NULL, the frame only advances history, and is drawn
     * smaller if its history could not be kept at full size. */
    AgTileFn take;
    AgFormat format; /* of the tiles; AG_FORMAT_ID for ids */
    AgEncoding encoding;
    /* Any but colour comes from the source, without effects, and is never averaged. Depth is the
     * distance along the camera's axis, and infinity where nothing was drawn. */
    AgContent content;
    int supersample; /* draws this many pixels each way for one, and averages their light */
    int side;        /* the largest tile's, in pixels; by default, up to 4K is one tile */
    AgProgressFn progress;
    void *user;
    /* The frame is one of many, so `taa` builds on those before it. Otherwise it is a still, and
     * `taa` takes all its samples at once. */
    bool in_sequence;
} AgTiles;

/* Finds what is wrong with the options, without drawing. */
AgStatus ag_check_tiles(const AgTiles *tiles, AgError *error);
/* Draws all of the view, whatever its `tile` says. */
AgStatus ag_render_tiles(AgRenderer *renderer, const AgPicture *picture, const AgView *view,
                         const AgTiles *tiles);

AG_API_END

#endif
