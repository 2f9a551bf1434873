#include "system/thread.h"

#include "base/fail.h"
#include "base/numbers.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

AgStatus ag_thread_start(AgThread *thread, void *(*run)(void *), void *argument, AgError *error) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int cause = pthread_create(thread, NULL, run, argument);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (cause)
        return AG_FAIL(error, AG_ERROR_MEMORY, "cannot start a thread: %s", strerror(cause));
    return AG_OK;
}

void ag_thread_join(AgThread thread) {
    pthread_join(thread, NULL);
}

void ag_lock(AgMonitor *monitor) {
    pthread_mutex_lock(&monitor->mutex);
}

void ag_unlock(AgMonitor *monitor) {
    pthread_mutex_unlock(&monitor->mutex);
}

void ag_wait(AgMonitor *monitor) {
    pthread_cond_wait(&monitor->changed, &monitor->mutex);
}

void ag_wake_all(AgMonitor *monitor) {
    pthread_cond_broadcast(&monitor->changed);
}

int ag_worker_count(void) {
    return ag_max(1, ag_min((int)sysconf(_SC_NPROCESSORS_ONLN), AG_MAX_WORKERS));
}
