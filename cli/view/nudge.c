#include "nudge.h"

#include <math.h>

int part_count(const AgParam *param) {
    static const int counts[AG_TYPE_IDS + 1] = {
        [AG_TYPE_FLOAT] = 1, [AG_TYPE_VEC2] = 2, [AG_TYPE_VEC3] = 3, [AG_TYPE_VEC4] = 4,
        [AG_TYPE_INT] = 1,   [AG_TYPE_UINT] = 1, [AG_TYPE_BOOL] = 1, [AG_TYPE_LENGTH] = 1,
    };
    return counts[param->type];
}

/* The largest of 1, 2, 5, 10, 20... and their tenths that is no more than `most`. */
static double round_step(double most) {
    double power = pow(10, floor(log10(most * 1.001)));
    return most * 1.001 >= 5 * power ? 5 * power : most * 1.001 >= 2 * power ? 2 * power : power;
}

/* An empty range is no limit. */
static double stepped(double value, double initial, double min, double max, double least_step,
                      int direction) {
    double size = fmax(fabs(value), fabs(initial));
    if (initial == 0)
        size = fmax(size, min < max ? fmin((max - min) / 2, 1) : 1);
    double step =
        fmax(round_step(min < max ? fmin(size, (max - min) / 2) / 10 : size / 10), least_step);
    /* The next multiple of the step, allowing for a float's rounding. */
    value = direction * (floor(direction * value / step + 0.01) + 1) * step + 0.0;
    return min < max ? fmin(fmax(value, min), max) : value;
}

static AgValue nudge_length(const AgParam *param, AgLength length, AgLength initial,
                            int direction) {
    if (length.pixels > 0)
        return ag_pixels((float)fmax(stepped(length.pixels, 5, 0, 0, 0, direction), 0));
    return ag_percent((float)stepped(length.fraction * 100.0, initial.fraction * 100.0, param->min,
                                     param->max, 0, direction));
}

static int next_choice(const AgChoice *choices, int value, int direction) {
    int count = 0, current = 0;
    for (; choices[count].name; count++)
        current = choices[count].value == value ? count : current;
    return count ? choices[(current + direction + count) % count].value : value;
}

AgValue nudge(const AgParam *param, AgValue value, AgValue initial, int part, int direction) {
    switch (param->type) {
    case AG_TYPE_BOOL:
        return ag_bool(!value.i);
    case AG_TYPE_INT: {
        if (param->choices)
            return ag_int(next_choice(param->choices, value.i, direction));
        double next = stepped(value.i, initial.i, param->min, param->max, 1, direction);
        return ag_int((int32_t)fmin(fmax(next, INT32_MIN), INT32_MAX));
    }
    case AG_TYPE_UINT:
        return ag_uint(value.u + (uint32_t)direction);
    case AG_TYPE_LENGTH:
        return nudge_length(param, value.length, initial.length, direction);
    default:
        value.f[part] =
            (float)stepped(value.f[part], initial.f[part], param->min, param->max, 0, direction);
        return value;
    }
}
