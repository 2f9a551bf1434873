#include "system/thread.h"

#include "base/numbers.h"

#include <stdatomic.h>
#include <stddef.h>

typedef struct Run {
    AgJobs jobs;
    atomic_int next_job, next_worker;
    AgMonitor monitor;
    int turn; /* the job to deliver next */
    AgStatus status;
} Run;

static void deliver_in_turn(Run *run, int job, int worker) {
    ag_lock(&run->monitor);
    while (run->turn != job)
        ag_wait(&run->monitor);
    if (run->status == AG_OK)
        run->status = run->jobs.deliver(run->jobs.context, job, worker);
    run->turn++;
    ag_wake_all(&run->monitor);
    ag_unlock(&run->monitor);
}

static void work_as(Run *run, int worker) {
    for (int job = run->next_job++; job < run->jobs.count; job = run->next_job++) {
        run->jobs.work(run->jobs.context, job, worker);
        if (run->jobs.deliver)
            deliver_in_turn(run, job, worker);
    }
}

static void *help(void *argument) {
    Run *run = argument;
    work_as(run, run->next_worker++);
    return NULL;
}

AgStatus ag_run_jobs(AgJobs jobs) {
    Run run = {.jobs = jobs, .next_worker = 1, .monitor = AG_MONITOR};
    AgThread helpers[AG_MAX_WORKERS];
    int started = 0, wanted = ag_min(ag_min(jobs.workers, jobs.count), AG_MAX_WORKERS) - 1;
    while (started < wanted && ag_thread_start(&helpers[started], help, &run, NULL) == AG_OK)
        started++;
    work_as(&run, 0);
    for (int i = 0; i < started; i++)
        ag_thread_join(helpers[i]);
    return run.status;
}
