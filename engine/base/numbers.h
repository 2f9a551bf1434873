#ifndef AG_BASE_NUMBERS_H
#define AG_BASE_NUMBERS_H

#include <math.h>
#include <stdbool.h>

#define AG_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

static inline int ag_min(int a, int b) {
    return a < b ? a : b;
}
static inline int ag_max(int a, int b) {
    return a > b ? a : b;
}
static inline int ag_ceil_div(int a, int b) {
    return (a + b - 1) / b;
}

static inline bool ag_all_finite(const float *values, int count) {
    for (int i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return false;
    return true;
}

static inline bool ag_same_floats(const float *a, const float *b, int count) {
    for (int i = 0; i < count; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

#endif
