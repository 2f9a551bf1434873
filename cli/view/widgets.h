/* The colours and the small shapes that the viewer's panels are made of. */
#ifndef CLI_VIEW_WIDGETS_H
#define CLI_VIEW_WIDGETS_H

#include <afterglow/overlay.h>

enum {
    INK_BRIGHT = 0xffffff,
    INK_PLAIN = 0xd5d9e4,
    INK_FAINT = 0x858ca0,
    INK_ACCENT = 0xffc06e,
    INK_MOVING = 0x7fdcf0,
    INK_ERROR = 0xff7060,
    FILL_TRACK = 0x242834,
    FILL_HOVER = 0x2f3443,
    FILL_PLAIN = 0x454d66,
    FILL_ACCENT = 0x96601f,
    FILL_MOVING = 0x1f6172,
};

/* Every length is a multiple of one of these, so that the panels grow with the text. */
typedef struct Canvas {
    AgOverlay *overlay;
    int character, line; /* the width and the height of a character */
    int gap;             /* a thin space */
} Canvas;

Canvas canvas_of(AgOverlay *overlay);

bool rect_holds(AgRect rect, float x, float y);
/* How far across it `x` is: 0 at its left and 1 at its right. */
double share_across(AgRect rect, float x);
AgRect inset(AgRect rect, int x, int y);
/* These cut a strip off `*rect`, and return it. */
AgRect take_left(AgRect *rect, int width);
AgRect take_right(AgRect *rect, int width);

void draw_box(const Canvas *canvas, AgRect rect, uint32_t rgb);
/* These put one line of text at an end of `*room`, shortened to fit, and cut its place off. */
void draw_left(const Canvas *canvas, AgRect *room, uint32_t rgb, const char *text);
void draw_right(const Canvas *canvas, AgRect *room, uint32_t rgb, const char *text);
/* A switch, at the right of `*room`. */
void draw_switch(const Canvas *canvas, AgRect *room, bool on);
/* A round handle on a track. */
void draw_knob(const Canvas *canvas, AgRect track, double share, AgColor color);

#endif
