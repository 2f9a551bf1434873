#ifndef AG_BASE_NUMBERS_H
#define AG_BASE_NUMBERS_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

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

/* Mixes the bits, as SplitMix64 does. Saved looks depend on the exact numbers, through noise(). */
static inline uint64_t ag_scramble(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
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
