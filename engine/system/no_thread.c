/* For builds with -Dthreads=false, where a thread's work is done when it is started. */
#include "system/thread.h"

#include "base/fail.h"

AgStatus ag_thread_start(AgThread *thread, void *(*run)(void *), void *argument, AgError *error) {
    (void)thread, (void)error;
    run(argument);
    return AG_OK;
}

void ag_thread_join(AgThread thread) {
    (void)thread;
}

void ag_lock(AgMonitor *monitor) {
    (void)monitor;
}

void ag_unlock(AgMonitor *monitor) {
    (void)monitor;
}

void ag_wait(AgMonitor *monitor) {
    (void)monitor;
}

void ag_wake_all(AgMonitor *monitor) {
    (void)monitor;
}

int ag_worker_count(void) {
    return 1;
}

AgStatus ag_run_jobs(AgJobs jobs) {
    for (int job = 0; job < jobs.count; job++) {
        jobs.work(jobs.context, job, 0);
        if (jobs.deliver)
            AG_TRY(jobs.deliver(jobs.context, job, 0));
    }
    return AG_OK;
}
