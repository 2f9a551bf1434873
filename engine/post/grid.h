/* Where a layer's texels lie in the picture. Index 0 is x and 1 is y, from the bottom left. */
#ifndef AG_POST_GRID_H
#define AG_POST_GRID_H

#include <afterglow/plan.h>

/* The texels from `low` up to but not including `high`. All zeros is empty. */
typedef struct AgBox {
    int low[2], high[2];
} AgBox;

/* A position `uv` in the picture is at `uv * extent + offset` texels. */
typedef struct AgGrid {
    double extent[2], offset[2];
    AgBox bounds;
} AgGrid;

int ag_box_side(AgBox box, int axis);
int64_t ag_box_area(AgBox box);
AgBox ag_box_union(AgBox a, AgBox b);
/* A rectangle runs down from the top of an image of this height, and a box runs up. */
AgBox ag_box_of_rect(AgRect rect, int height);
AgRect ag_rect_of_box(AgBox box, int height);

/* The same view and tile, supersampled by `factor`. */
AgView ag_view_multiplied(AgView view, int factor);
/* The same view at another size, with no tile. */
AgView ag_view_scaled(AgView view, double scale);

AgGrid ag_grid_of_size(int width, int height);
AgGrid ag_grid_of_step(const AgStep *step, const AgView *view);
/* An image's grid once it is centred in the view, with its edges on whole pixels. */
AgGrid ag_grid_placed(AgGrid image, const AgView *view, AgFit fit);
bool ag_same_grid(const AgGrid *a, const AgGrid *b);
/* The texels of `to` that computing `box` of `from` may read. */
AgBox ag_grid_footprint(const AgGrid *from, AgBox box, const AgGrid *to, AgReach reach);

#endif
