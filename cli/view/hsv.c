#include "hsv.h"

#include <math.h>

static float code_of(float linear) {
    return roundf(255 * ag_linear_to_srgb(linear));
}

static bool have_same_codes(AgColor a, AgColor b) {
    return code_of(a.r) == code_of(b.r) && code_of(a.g) == code_of(b.g) &&
           code_of(a.b) == code_of(b.b) && roundf(255 * a.a) == roundf(255 * b.a);
}

AgColor round_color(AgColor color) {
    return (AgColor){ag_srgb_to_linear(code_of(color.r) / 255),
                     ag_srgb_to_linear(code_of(color.g) / 255),
                     ag_srgb_to_linear(code_of(color.b) / 255), roundf(255 * color.a) / 255};
}

/* `sixths` is how far round the wheel this channel's own hue lies. */
static float channel(Hsv hsv, float sixths) {
    float distance = fabsf(remainderf(6 * hsv.parts[HUE] - sixths, 6));
    float missing = fminf(fmaxf(distance - 1, 0), 1);
    return ag_srgb_to_linear(hsv.parts[BRIGHTNESS] * (1 - hsv.parts[SATURATION] * missing));
}

AgColor hsv_to_color(Hsv hsv) {
    return round_color(
        (AgColor){channel(hsv, 0), channel(hsv, 2), channel(hsv, 4), hsv.parts[OPACITY]});
}

Hsv hsv_of(AgColor color, Hsv last) {
    if (have_same_codes(color, hsv_to_color(last)))
        return last;
    float r = fmaxf(code_of(color.r), 0), g = fmaxf(code_of(color.g), 0);
    float b = fmaxf(code_of(color.b), 0);
    float most = fmaxf(fmaxf(r, g), b), spread = most - fminf(fminf(r, g), b);
    if (spread == 0)
        return (Hsv){{0, 0, most / 255, color.a}};
    float sixths = most == r   ? (g - b) / spread
                   : most == g ? (b - r) / spread + 2
                               : (r - g) / spread + 4;
    return (Hsv){{fmodf(sixths + 6, 6) / 6, spread / most, most / 255, color.a}};
}
