#include "post/tiling.h"

#include "base/numbers.h"
#include "post/grid.h"

enum {
    WHOLE_PIXELS = 4096 * 2304, /* up to 4K is drawn in one go */
    TILE_WIDTH = 2048,
    TILE_HEIGHT = 1024,
    STRIP_BYTES = 64 << 20, /* a row of tiles, which waits in memory until it is complete */
};

static int even_share(int length, int most) {
    return ag_ceil_div(length, ag_ceil_div(length, most));
}

AgTiling ag_choose_tiling(const AgView *view, const AgTiles *tiles, int max_size) {
    int width = view->width, height = view->height, factor = ag_max(tiles->supersample, 1);
    /* The other half is room for the padding that effects need. */
    int across = max_size / 2 / factor, down = across;
    bool whole = width <= across && height <= down &&
                 (int64_t)width * height * factor * factor <= WHOLE_PIXELS;
    if (tiles->side > 0) {
        across = down = ag_min(across, tiles->side);
    } else if (!whole) {
        int strip_rows = STRIP_BYTES / (width * (int)ag_format_size(tiles->format));
        across = ag_min(across, TILE_WIDTH / factor);
        down = ag_min(ag_min(down, TILE_HEIGHT / factor), ag_max(strip_rows, 1));
    }
    AgTiling tiling = {width, height, even_share(width, across), even_share(height, down)};
    tiling.columns = ag_ceil_div(width, tiling.tile_width);
    tiling.count = tiling.columns * ag_ceil_div(height, tiling.tile_height);
    return tiling;
}

AgView ag_untiled_view(AgView view, int max_size) {
    double scale = fmin(sqrt(WHOLE_PIXELS / ((double)view.width * view.height)),
                        fmin(0.5 * max_size / ag_max(view.width, view.height), 1));
    return ag_view_scaled(view, scale);
}

AgTile ag_tile_at(const AgTiling *tiling, int index) {
    int width = tiling->tile_width, height = tiling->tile_height;
    int x = index % tiling->columns * width, y = index / tiling->columns * height;
    AgRect place = {x, y, ag_min(width, tiling->width - x), ag_min(height, tiling->height - y)};
    return (AgTile){
        NULL, {width - place.width, height - place.height, place.width, place.height}, place};
}
