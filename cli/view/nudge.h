/* Changing a value by one press of a key. A vector is changed a part at a time. */
#ifndef CLI_VIEW_NUDGE_H
#define CLI_VIEW_NUDGE_H

#include <afterglow/effect.h>

/* 0 for what is not nudged, such as a file or a colour. */
int part_count(const AgParam *param);
/* `direction` is 1 or -1. Numbers move in round steps that suit their size, within their range. */
AgValue nudge(const AgParam *param, AgValue value, AgValue initial, int part, int direction);

#endif
