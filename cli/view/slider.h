/* Where a number lies along a slider, from 0 at the left to 1 at the right. */
#ifndef CLI_VIEW_SLIDER_H
#define CLI_VIEW_SLIDER_H

#include <afterglow/effect.h>

typedef struct Slider {
    double min, max;
    double knee;    /* numbers beyond this size crowd together; 0 spaces them evenly */
    bool in_pixels; /* a length that is not in percent */
} Slider;

/* For one part of a value. A built-in's range is a limit, whose useful part is near the default.
 * With `even`, as for a shader file, the range is taken to be meant for a slider. */
Slider slider_for(const AgParam *param, AgValue value, AgValue initial, int part, bool even);
double slider_share(const Slider *slider, AgValue value, int part);
/* The value with that part set from the slider, and rounded to a step that a drag can hit. */
AgValue slider_value(const Slider *slider, AgValue value, int part, double share);

#endif
