/* The list of what keys and the mouse can change: each effect's switch, and each of its values. */
#ifndef CLI_VIEW_CONTROLS_H
#define CLI_VIEW_CONTROLS_H

#include "hsv.h"
#include "project.h"
#include "slider.h"

typedef enum ControlKind {
    CONTROL_NONE,
    CONTROL_EFFECT, /* its name and its switch */
    CONTROL_NUMBER, /* or one part of a vector */
    CONTROL_SWITCH,
    CONTROL_CHOICE,
    CONTROL_EVENT,
    CONTROL_COLOR,      /* a swatch, which the rows of its parts follow */
    CONTROL_COLOR_PART, /* HUE, SATURATION, BRIGHTNESS or OPACITY */
} ControlKind;

/* One row. It lasts until the look is next reloaded. */
typedef struct Control {
    ControlKind kind;
    int stage;
    AgEffect *effect;
    const AgParam *param; /* NULL for CONTROL_EFFECT */
    int part;
} Control;

typedef struct Controls {
    Project *project;
    int chosen;
    Hsv last_color; /* that was set */
    bool event_due; /* on the next frame, which must not be skipped */
} Controls;

int controls_count(const Controls *controls);
/* CONTROL_NONE past the end. */
Control controls_at(const Controls *controls, int index);
/* The row of a value's first part, or -1. */
int controls_find(const Controls *controls, int stage, const char *key);

AgValue control_value(Control control);
/* Whether it follows a ramp, keys or a formula. */
bool control_moves(const Controls *controls, Control control);
Slider control_slider(Control control);
Hsv control_hsv(const Controls *controls, Control control);

/* Moves up or down the list, which wraps round. */
void controls_choose(Controls *controls, int direction);

/* The rest act on the chosen row. A value that was moving stops. */

void controls_set(Controls *controls, AgValue value);
/* Lowers, raises or flips it. An event happens on `next_frame`. */
void controls_change(Controls *controls, int direction, int64_t next_frame);
/* Puts a number, or a part of a colour, at this share of its slider. */
void controls_slide(Controls *controls, const Slider *slider, double share);
void controls_reset(Controls *controls);

#endif
