#ifndef BENCH_PLACEBO_H
#define BENCH_PLACEBO_H

#include "bench/bench.h"

#include <afterglow/lut.h>

typedef enum PlaceboJob {
    PLACEBO_NONE,
    PLACEBO_REINHARD,
    PLACEBO_GRADE,
    PLACEBO_LUT,
    PLACEBO_DITHER,
    PLACEBO_RESAMPLE,
} PlaceboJob;

/* From linear floats, uploaded as halves, to 8-bit sRGB of the bench's size. */
double placebo_time(const Bench *bench, const AgImage *source, PlaceboJob job,
                    const AgLutTable *cube);

#endif
