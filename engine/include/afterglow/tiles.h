/* Draws a picture of any size tile by tile, and hands you each tile. To write a file, use export.h,
 * which is built on this. Work that the tiles share, such as a wide blur, is done only once. */
#ifndef AFTERGLOW_TILES_H
#define AFTERGLOW_TILES_H

#include "chain.h"

AG_API_BEGIN

enum { AG_MAX_SUPERSAMPLE = 8, AG_MIN_TILE_SIDE = 8 };

/* One finished tile. Read `part` of `target`, and put it at `place` in your image. */
typedef struct AgTile {
    const AgRenderTarget *target; /* it keeps its pixels until the tile after next is drawn */
    AgRect part;                  /* the pixels of the target that are new */
    AgRect place;                 /* where those go in the picture */
} AgTile;

typedef AgStatus (*AgTileFn)(AgRenderer *renderer, const AgTile *tile, void *user);
/* Reports progress after each tile, and during the shared work before the first. `done` runs from 0
 * to 1, or is negative if the total is unknown. `drawn` gives the frame number, and the state for
 * ag_chain_passes. Return false to cancel. */
typedef bool (*AgProgressFn)(const AgView *drawn, double done, void *user);

/* Options for ag_render_tiles. Set `format`; any other field may be zero. Callbacks run on the
 * calling thread. */
typedef struct AgTiles {
    /* Receives the tiles from left to right and top to bottom. With NULL, the frame is drawn only
     * to advance history, at a smaller size if that history is too large to keep. */
    AgTileFn take;
    AgFormat format; /* of the tiles; AG_FORMAT_ID for ids */
    AgEncoding encoding;
    /* The layer to draw. Any but colour comes straight from the source, with no effects or
     * antialiasing. Depth is the distance along the camera's axis, or infinity for the
     * background. */
    AgContent content;
    int supersample; /* draws N by N pixels for each one, and averages them */
    int side;        /* the largest tile's side, in pixels; by default, up to 4K is one tile */
    AgProgressFn progress;
    void *user;
    /* Set this if the frame is one of a sequence, so that `taa` builds on earlier frames. Otherwise
     * it is a still, and `taa` takes all its samples at once. */
    bool in_sequence;
} AgTiles;

/* Checks the options, without drawing. */
AgStatus ag_check_tiles(const AgTiles *tiles, AgError *error);
/* Draws the whole view in tiles. The view's own `tile` is ignored. */
AgStatus ag_render_tiles(AgRenderer *renderer, const AgPicture *picture, const AgView *view,
                         const AgTiles *tiles);

AG_API_END

#endif
