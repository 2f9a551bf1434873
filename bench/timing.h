#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

/* From now on, times are processor time, children's included, which other programs disturb less. */
void use_processor_time(void);

#endif
