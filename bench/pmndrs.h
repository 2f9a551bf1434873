#ifndef BENCH_PMNDRS_H
#define BENCH_PMNDRS_H

#include "bench/bench.h"

enum { MAX_PMNDRS_JOBS = 32 };

/* Times these jobs of pmndrs/jobs.mjs in one run of the browser, on float colour and raw depth. */
void pmndrs_times(const AgImage *color, const AgImage *depth, const char *const *jobs, int count,
                  double *milliseconds);

#endif
