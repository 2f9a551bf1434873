/* Finds room for a panel among those that are already placed. */
#include "base/numbers.h"
#include "overlay/overlay.h"

/* In characters. Text that is squeezed any further beside another panel cannot be read. */
enum { NARROWEST = 12 };

static const AgColor panel_color = {0.003f, 0.004f, 0.008f, 0.9f};

/* Mirrors a rectangle so that the corner is at the top left, or back again. */
static AgRect mirrored(const AgOverlay *overlay, AgCorner corner, AgRect rect) {
    if (corner == AG_TOP_RIGHT || corner == AG_BOTTOM_RIGHT)
        rect.x = overlay->width - rect.x - rect.width;
    if (corner == AG_BOTTOM_LEFT || corner == AG_BOTTOM_RIGHT)
        rect.y = overlay->height - rect.y - rect.height;
    return rect;
}

/* The tallest free rectangle that starts at `top` and ends a margin short of `right`. */
static AgRect free_room(const AgOverlay *overlay, const AgRect *taken, int top, int right) {
    int margin = overlay->font.size, bottom = overlay->height;
    for (int i = 0; i < overlay->panel_count; i++)
        if (taken[i].x < right && taken[i].y + taken[i].height + margin > top)
            bottom = ag_min(bottom, taken[i].y);
    return (AgRect){margin, top, right - 2 * margin, bottom - margin - top};
}

/* A panel may start at the edge or after any other, and may end at the far side or before any
 * other. The room that shows the most wins, then the nearest, and then the widest. */
AgRect ag_overlay_place(AgOverlay *overlay, AgCorner corner, AgFitFn fit, void *content) {
    int count = overlay->panel_count;
    if (count == AG_MAX_PANELS)
        return (AgRect){0};
    AgRect taken[AG_MAX_PANELS + 1], best = {0};
    for (int i = 0; i < count; i++)
        taken[i] = mirrored(overlay, corner, overlay->panels[i]);
    taken[count] = (AgRect){overlay->width};

    int64_t most = 0;
    for (const AgRect *above = taken; above <= taken + count; above++) {
        for (const AgRect *beside = taken; beside <= taken + count; beside++) {
            int top = above->y + above->height + overlay->font.size;
            AgRect room = free_room(overlay, taken, top, beside->x);
            bool is_sliver = beside < taken + count && room.width < NARROWEST * overlay->font.width;
            if (room.height <= 0 || room.width <= 0 || is_sliver)
                continue;
            int64_t shown = fit(content, &overlay->font, room.width, room.height).shown;
            bool is_closer = room.y < best.y || (room.y == best.y && room.width > best.width);
            if (shown > most || (shown == most && is_closer)) {
                most = shown;
                best = room;
            }
        }
    }
    if (most == 0)
        return (AgRect){0};
    AgPanelSize size = fit(content, &overlay->font, best.width, best.height);
    AgRect rect = mirrored(overlay, corner, (AgRect){best.x, best.y, size.width, size.height});
    overlay->panels[overlay->panel_count++] = rect;
    return ag_overlay_box(overlay, rect, panel_color);
}

static AgPanelSize fit_blank(void *content, const AgFont *font, int width, int height) {
    (void)font;
    const AgRect *wanted = content;
    width = ag_max(ag_min(wanted->width, width), 0);
    height = ag_max(ag_min(wanted->height, height), 0);
    return (AgPanelSize){width, height, (int64_t)width * height};
}

AgRect ag_overlay_blank_panel(AgOverlay *overlay, AgCorner corner, int width, int height) {
    return ag_overlay_place(overlay, corner, fit_blank, &(AgRect){0, 0, width, height});
}
