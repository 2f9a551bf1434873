#include "post/tiling.h"

#include "support/test.h"

TEST(tiles_cover_any_picture_once_and_stay_within_their_limits) {
    for (int i = 0; i < 300; i++) {
        int most = i % 3 ? AG_MAX_IMAGE_SIDE : 500, factor = 1 + random_below(AG_MAX_SUPERSAMPLE);
        int max_size = 2048 << random_below(4);
        AgView view = ag_view(1 + random_below(most), 1 + random_below(most));
        AgTiles tiles = {.format = AG_FORMAT_RGBA32F, .supersample = factor};
        tiles.side = i % 6 ? 0 : 8 + random_below(200);
        AgTiling tiling = ag_choose_tiling(&view, &tiles, max_size);
        int side = ag_max(tiling.tile_width, tiling.tile_height);
        ck_assert_int_le(side * factor, max_size / 2);
        ck_assert(!tiles.side || side <= tiles.side);
        ck_assert(tiling.count == 1 || 16 * tiling.tile_height * view.width <= 64 << 20);

        int x = 0, y = 0;
        bool right = true;
        for (int index = 0; index < tiling.count; index++) {
            AgTile tile = ag_tile_at(&tiling, index);
            AgRect kept = tile.place;
            AgRect drawn = {kept.x - tile.part.x, kept.y - tile.part.y, tiling.tile_width,
                            tiling.tile_height};
            right &= kept.x == x && kept.y == y && kept.width > 0 && kept.height > 0 &&
                     drawn.x >= 0 && drawn.y >= 0 && drawn.x <= x && drawn.y <= y &&
                     drawn.x + drawn.width == x + kept.width &&
                     drawn.y + drawn.height == y + kept.height;
            x += kept.width;
            if (x == view.width) {
                x = 0;
                y += kept.height;
            }
        }
        ck_assert(right && x == 0 && y == view.height);
    }
}
