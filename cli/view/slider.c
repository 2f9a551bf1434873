#include "slider.h"

#include <math.h>

/* A limit of more than HUGE_LIMIT times the default only guards against overflow, so the slider
 * ends at FAR times the default. With no limit, it ends at NEAR times the default. */
enum { HUGE_LIMIT = 10000, FAR = 100, NEAR = 10, WIDEST_PIXELS = 200, STEPS = 200 };

static double number_of(AgValue value, int part, bool in_pixels) {
    switch (value.type) {
    case AG_TYPE_INT:
        return value.i;
    case AG_TYPE_UINT:
        return value.u;
    case AG_TYPE_LENGTH:
        return in_pixels ? value.length.pixels : value.length.fraction * 100.0;
    default:
        return value.f[part];
    }
}

Slider slider_for(const AgParam *param, AgValue value, AgValue initial, int part, bool even) {
    if (value.type == AG_TYPE_LENGTH && value.length.pixels > 0)
        return (Slider){0, fmax(WIDEST_PIXELS, value.length.pixels), 4, .in_pixels = true};
    double size = fmax(fabs(number_of(initial, part, false)), 1);
    double present = fabs(number_of(value, part, false));
    if (param->min >= param->max) {
        double reach = fmax(NEAR * size, present);
        return (Slider){value.type == AG_TYPE_UINT ? 0 : -reach, reach, size};
    }
    Slider slider = {param->min, param->max};
    if (even)
        return slider;
    if (slider.max > HUGE_LIMIT * size)
        slider.max = fmax(FAR * size, present);
    double span = slider.max - slider.min;
    if (span > 4 * size)
        slider.knee = slider.min < 0 ? fmax(size, span / 40) : size;
    return slider;
}

static double bend(const Slider *slider, double number) {
    return slider->knee > 0 ? asinh(number / slider->knee) : number;
}

static double number_at(const Slider *slider, double share) {
    double bent = bend(slider, slider->min) * (1 - share) + bend(slider, slider->max) * share;
    return slider->knee > 0 ? slider->knee * sinh(bent) : bent;
}

double slider_share(const Slider *slider, AgValue value, int part) {
    double left = bend(slider, slider->min), right = bend(slider, slider->max);
    double here = bend(slider, number_of(value, part, slider->in_pixels));
    return fmin(fmax((here - left) / (right - left), 0), 1);
}

AgValue slider_value(const Slider *slider, AgValue value, int part, double share) {
    double number = share <= 0 ? slider->min : slider->max;
    if (share > 0 && share < 1) {
        number = number_at(slider, share);
        double step = pow(10, round(log10(number_at(slider, share + 1.0 / STEPS) - number)));
        number = fmin(fmax(round(number / step) * step + 0.0, slider->min), slider->max);
    }
    switch (value.type) {
    case AG_TYPE_INT:
        return ag_int((int32_t)fmin(fmax(round(number), INT32_MIN), INT32_MAX));
    case AG_TYPE_UINT:
        return ag_uint((uint32_t)fmin(fmax(round(number), 0), UINT32_MAX));
    case AG_TYPE_LENGTH:
        return slider->in_pixels ? ag_pixels((float)number) : ag_percent((float)number);
    default:
        value.f[part] = (float)number;
        return value;
    }
}
