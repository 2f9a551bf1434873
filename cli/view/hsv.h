/* Colours as an artist picks them: hue, saturation, brightness and opacity, over sRGB values. */
#ifndef CLI_VIEW_HSV_H
#define CLI_VIEW_HSV_H

#include <afterglow/basics.h>

enum { HUE, SATURATION, BRIGHTNESS, OPACITY, HSV_PARTS };

/* Each part runs from 0 to 1, but a colour above white has a greater brightness. */
typedef struct Hsv {
    float parts[HSV_PARTS];
} Hsv;

/* Rounded to what can be typed as #rrggbbaa. */
AgColor hsv_to_color(Hsv hsv);
/* Black and grey have no hue of their own, so `last` is returned if it gives this colour. */
Hsv hsv_of(AgColor color, Hsv last);
AgColor round_color(AgColor color);

#endif
