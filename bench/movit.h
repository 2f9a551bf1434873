#ifndef BENCH_MOVIT_H
#define BENCH_MOVIT_H

#include "bench/bench.h"

typedef enum MovitJob {
    MOVIT_NONE,
    MOVIT_BLUR,
    MOVIT_FIVE_COLOR_EFFECTS,
    MOVIT_MULTIPLY,
    MOVIT_GRADE,
    MOVIT_VIGNETTE,
    MOVIT_GLOW,
    MOVIT_UNSHARP_MASK,
    MOVIT_DITHER,
    MOVIT_OVERLAY,
    MOVIT_RESAMPLE,
} MovitJob;

/* From `source`, already uploaded, to 8-bit sRGB of the bench's size. `radius` is in pixels. */
double movit_time(const Bench *bench, const AgImage *source, MovitJob job, float radius);

#endif
