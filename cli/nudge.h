/* Changing a value by one press of a key. A vector or a colour is changed a part at a time. */
#ifndef CLI_NUDGE_H
#define CLI_NUDGE_H

#include <afterglow/effect.h>

/* 0 for what keys cannot change, such as a file. */
int part_count(const AgParam *param);
/* `direction` is 1 or -1. Numbers move in round steps that suit their size, within their range. */
AgValue nudge(const AgParam *param, AgValue value, AgValue initial, int part, int direction);
void format_part(const AgParam *param, AgValue value, int part, char *text, size_t size);

#endif
