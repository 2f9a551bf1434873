/* Each pass's time, gathered over the tiles and frames of an export. */
#ifndef CLI_TIMINGS_H
#define CLI_TIMINGS_H

#include <afterglow/chain.h>

enum { MAX_TIMED_PASSES = 1024 };

typedef struct Timings {
    struct TimedPass {
        AgPassInfo pass; /* with the sum of its times */
        int64_t runs;
    } rows[MAX_TIMED_PASSES];
    int count;
    bool incomplete;
    AgPassInfo latest[MAX_TIMED_PASSES];
} Timings;

/* Waits for the state's last run, and adds its passes. */
void timings_add(Timings *timings, AgRenderer *renderer, AgChainState *state);
/* On standard error. */
void timings_print(const Timings *timings, const char *title);

#endif
