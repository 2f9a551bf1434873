/* The panel that shows the controls, and what the mouse does in it. */
#ifndef CLI_VIEW_PANEL_H
#define CLI_VIEW_PANEL_H

#include "controls.h"
#include "widgets.h"

#include <afterglow/window.h>

typedef struct Panel {
    Controls *controls;
    /* As it was last drawn, which is what the mouse points at. */
    Canvas canvas;
    AgRect rect;
    AgRect top_row;
    int rows;
    double first; /* the control in the top row; a wheel may turn by less than a notch */
    int revealed; /* the choice that it last scrolled to */
    /* The slider that is being dragged. */
    bool dragging;
    Slider slider;
    double share;
} Panel;

void panel_draw(Panel *panel, const Canvas *canvas, const char *title, AgPointer pointer);
/* These return whether a value changed. */
bool panel_press(Panel *panel, AgPointer pointer, int64_t next_frame);
bool panel_drag(Panel *panel, AgPointer pointer);
void panel_scroll(Panel *panel, float notches);

#endif
