#include "widgets.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* Text beyond the overlay's edge is measured, and not drawn. */
static AgRect measure(AgOverlay *overlay, const char *text) {
    return ag_overlay_text(overlay, INT_MAX, 0, (AgColor){0}, text);
}

Canvas canvas_of(AgOverlay *overlay) {
    AgRect cell = measure(overlay, "M");
    return (Canvas){overlay, cell.width, cell.height, (cell.width + 1) / 4};
}

bool rect_holds(AgRect rect, float x, float y) {
    return x >= (float)rect.x && x < (float)(rect.x + rect.width) && y >= (float)rect.y &&
           y < (float)(rect.y + rect.height);
}

double share_across(AgRect rect, float x) {
    return ((double)x - rect.x) / fmax(rect.width, 1);
}

AgRect inset(AgRect rect, int x, int y) {
    return (AgRect){rect.x + x, rect.y + y, rect.width - 2 * x, rect.height - 2 * y};
}

AgRect take_left(AgRect *rect, int width) {
    rect->x += width;
    rect->width -= width;
    return (AgRect){rect->x - width, rect->y, width, rect->height};
}

AgRect take_right(AgRect *rect, int width) {
    rect->width -= width;
    return (AgRect){rect->x + rect->width, rect->y, width, rect->height};
}

void draw_box(const Canvas *canvas, AgRect rect, uint32_t rgb) {
    ag_overlay_box(canvas->overlay, rect, ag_hex(rgb));
}

static void draw_text(const Canvas *canvas, AgRect *room, bool at_right, uint32_t rgb,
                      const char *text) {
    char line[512];
    snprintf(line, sizeof line - 2, "%.*s", (int)strcspn(text, "\n"), text);
    for (size_t end = strlen(line); measure(canvas->overlay, line).width > room->width;) {
        if (end == 0)
            return;
        /* It is cut between characters, and never within one's bytes. */
        do
            end--;
        while (end > 0 && (line[end] & 0xc0) == 0x80);
        memcpy(line + end, "..", 3);
    }
    int width = measure(canvas->overlay, line).width;
    AgRect place = (at_right ? take_right : take_left)(room, width + canvas->character);
    ag_overlay_text(canvas->overlay, place.x + (at_right ? canvas->character : 0),
                    place.y + (place.height - canvas->line) / 2, ag_hex(rgb), line);
}

void draw_left(const Canvas *canvas, AgRect *room, uint32_t rgb, const char *text) {
    draw_text(canvas, room, false, rgb, text);
}

void draw_right(const Canvas *canvas, AgRect *room, uint32_t rgb, const char *text) {
    draw_text(canvas, room, true, rgb, text);
}

void draw_switch(const Canvas *canvas, AgRect *room, bool on) {
    int height = 6 * canvas->gap;
    AgRect body = inset(take_right(room, 11 * canvas->gap), 0, (room->height - height) / 2);
    take_right(room, canvas->character);
    draw_box(canvas, body, on ? FILL_ACCENT : FILL_PLAIN);
    AgRect knob = (on ? take_right : take_left)(&body, body.height);
    draw_box(canvas, inset(knob, canvas->gap, canvas->gap), on ? INK_BRIGHT : INK_FAINT);
}

void draw_knob(const Canvas *canvas, AgRect track, double share, AgColor color) {
    int radius = 3 * canvas->gap;
    AgRect centre = {track.x + (int)lround(fmin(fmax(share, 0), 1) * track.width),
                     track.y + track.height / 2};
    draw_box(canvas, inset(centre, -radius, -radius), INK_BRIGHT);
    ag_overlay_box(canvas->overlay, inset(centre, canvas->gap - radius, canvas->gap - radius),
                   color);
}
