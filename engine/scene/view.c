#include <afterglow/view.h>

AgView ag_view(int width, int height) {
    return (AgView){.width = width, .height = height, .pixel_ratio = 1, .delta = 1.0 / 60};
}

void ag_view_advance(AgView *view, double seconds) {
    view->frame++;
    view->time += seconds;
    view->delta = seconds;
}

/* The digits of `index` in this base, mirrored about the point. */
static float radical_inverse(int index, int base) {
    return index ? ((float)(index % base) + radical_inverse(index / base, base)) / (float)base : 0;
}

void ag_view_jitter(AgView *view) {
    /* Halton's sequence in bases 2 and 3 is even at every length, and most of all at 2^3 * 3^2. */
    int index = 1 + (int)((uint64_t)view->frame % 72);
    view->jitter[0] = radical_inverse(index, 2) - 0.5f;
    view->jitter[1] = radical_inverse(index, 3) - 0.5f;
}

AgRect ag_view_rect(const AgView *view) {
    bool tiled = view->tile.width > 0 && view->tile.height > 0;
    return tiled ? view->tile : (AgRect){0, 0, view->width, view->height};
}
