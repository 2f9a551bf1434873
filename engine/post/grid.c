#include "post/grid.h"

#include "base/numbers.h"

int ag_box_side(AgBox box, int axis) {
    return box.high[axis] - box.low[axis];
}

int64_t ag_box_area(AgBox box) {
    return (int64_t)ag_box_side(box, 0) * ag_box_side(box, 1);
}

AgBox ag_box_union(AgBox a, AgBox b) {
    if (!ag_box_area(a))
        return b;
    for (int axis = 0; axis < 2; axis++) {
        a.low[axis] = ag_min(a.low[axis], b.low[axis]);
        a.high[axis] = ag_max(a.high[axis], b.high[axis]);
    }
    return a;
}

AgBox ag_box_of_rect(AgRect rect, int height) {
    return (AgBox){{rect.x, height - rect.y - rect.height}, {rect.x + rect.width, height - rect.y}};
}

AgRect ag_rect_of_box(AgBox box, int height) {
    return (AgRect){box.low[0], height - box.high[1], ag_box_side(box, 0), ag_box_side(box, 1)};
}

AgView ag_view_multiplied(AgView view, int factor) {
    AgRect tile = view.tile;
    view.width *= factor;
    view.height *= factor;
    view.tile =
        (AgRect){tile.x * factor, tile.y * factor, tile.width * factor, tile.height * factor};
    view.pixel_ratio *= (float)factor;
    view.jitter[0] *= (float)factor;
    view.jitter[1] *= (float)factor;
    return view;
}

AgView ag_view_scaled(AgView view, double scale) {
    view.width = ag_max((int)lround(view.width * scale), 1);
    view.height = ag_max((int)lround(view.height * scale), 1);
    view.tile = (AgRect){0};
    view.pixel_ratio *= (float)scale;
    return view;
}

AgGrid ag_grid_of_size(int width, int height) {
    return (AgGrid){.extent = {width, height}, .bounds.high = {width, height}};
}

AgGrid ag_grid_of_step(const AgStep *step, const AgView *view) {
    if (step->width > 0 && step->height > 0)
        return ag_grid_of_size(step->width, step->height);
    AgGrid grid = ag_grid_of_size(view->width, view->height);
    const int scales[] = {step->scale_x, step->scale_y};
    for (int axis = 0; axis < 2; axis++) {
        if (scales[axis] <= 1)
            continue;
        grid.extent[axis] /= scales[axis];
        grid.bounds.low[axis] = -1;
        grid.bounds.high[axis] = (int)ceil(grid.extent[axis]) + 1;
    }
    return grid;
}

AgGrid ag_grid_placed(AgGrid image, const AgView *view, AgFit fit) {
    const double sides[] = {view->width, view->height};
    double across = sides[0] / image.extent[0], down = sides[1] / image.extent[1];
    double zoom = fit == AG_FIT_COVER ? fmax(across, down) : fmin(across, down);
    for (int axis = 0; axis < 2; axis++) {
        double pixels = fmax(round(image.extent[axis] * zoom), 1);
        double texels_per_pixel = image.extent[axis] / pixels;
        image.offset[axis] = -floor((sides[axis] - pixels) / 2) * texels_per_pixel;
        image.extent[axis] = sides[axis] * texels_per_pixel;
    }
    return image;
}

static bool same_axis(const AgGrid *a, const AgGrid *b, int axis) {
    return a->extent[axis] == b->extent[axis] && a->offset[axis] == b->offset[axis] &&
           a->bounds.low[axis] == b->bounds.low[axis] &&
           a->bounds.high[axis] == b->bounds.high[axis];
}

bool ag_same_grid(const AgGrid *a, const AgGrid *b) {
    return same_axis(a, b, 0) && same_axis(a, b, 1);
}

AgBox ag_grid_footprint(const AgGrid *from, AgBox box, const AgGrid *to, AgReach reach) {
    const float reaches[] = {reach.x, reach.y};
    for (int axis = 0; axis < 2; axis++) {
        if (reaches[axis] == 0 && same_axis(from, to, axis))
            continue;
        double ratio = to->extent[axis] / from->extent[axis];
        double shift = to->offset[axis] - from->offset[axis] * ratio;
        double margin = fabs((double)reaches[axis]) + 1; /* the neighbour that filtering reads */
        double low = floor(box.low[axis] * ratio + shift - margin);
        double high = ceil(box.high[axis] * ratio + shift + margin);
        box.low[axis] = (int)fmin(fmax(low, to->bounds.low[axis]), to->bounds.high[axis] - 1);
        box.high[axis] = (int)fmax(fmin(high, to->bounds.high[axis]), box.low[axis] + 1);
    }
    return box;
}
