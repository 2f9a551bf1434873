#include "system/thread.h"

#include "support/test.h"

#include <afterglow/clock.h>

typedef struct Tally {
    int in_hand[4], delivered[500], count;
} Tally;

static void work(void *context, int job, int worker) {
    ((Tally *)context)->in_hand[worker] = job;
    for (double until = ag_clock_seconds() + job % 7 * 1e-5; ag_clock_seconds() < until;) {
    }
}

static AgStatus deliver(void *context, int job, int worker) {
    Tally *tally = context;
    tally->delivered[tally->count++] = tally->in_hand[worker];
    return job == 400 ? AG_ERROR_FILE : AG_OK;
}

TEST(jobs_are_delivered_in_order_until_one_fails) {
    Tally tally = {0};
    ck_assert_int_eq(ag_run_jobs((AgJobs){500, 4, &tally, work, deliver}), AG_ERROR_FILE);
    ck_assert_int_eq(tally.count, 401);
    for (int i = 0; i < tally.count; i++)
        ck_assert_int_eq(tally.delivered[i], i);
}
