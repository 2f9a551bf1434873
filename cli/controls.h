/* The list of what keys can change in a window: each effect's switch, and each of its numbers. */
#ifndef CLI_CONTROLS_H
#define CLI_CONTROLS_H

#include "project.h"

typedef struct Controls {
    Project *project;
    int chosen;
} Controls;

/* Moves up or down the list, which wraps round. */
void controls_choose(Controls *controls, int direction);
/* Lowers or raises what is chosen. An event happens on `next_frame`. */
void controls_change(Controls *controls, int direction, int64_t next_frame);
void controls_reset(Controls *controls);
/* Up to `rows` rows around the chosen one, for ag_overlay_table; empty if there are none. */
void controls_describe(const Controls *controls, int rows, char *text, size_t size);

#endif
