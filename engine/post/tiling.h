/* How a picture is cut into tiles. All are drawn at one size, so that no target is ever rebuilt. */
#ifndef AG_POST_TILING_H
#define AG_POST_TILING_H

#include <afterglow/tiles.h>

typedef struct AgTiling {
    int width, height; /* of the picture */
    int tile_width, tile_height;
    int columns, count;
} AgTiling;

/* `max_size` is the side of the driver's largest target. */
AgTiling ag_choose_tiling(const AgView *view, const AgTiles *tiles, int max_size);
/* The same view, made smaller if it must be to be drawn in one go. */
AgView ag_untiled_view(AgView view, int max_size);
/* In reading order, with no target. At the right and the bottom, a tile overlaps the one before. */
AgTile ag_tile_at(const AgTiling *tiling, int index);

#endif
