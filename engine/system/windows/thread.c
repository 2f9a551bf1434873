#include "system/thread.h"

#include "base/fail.h"
#include "base/numbers.h"

#include <errno.h>
#include <process.h>
#include <windows.h>

typedef struct Thread {
    HANDLE handle;
    void *(*run)(void *);
    void *argument;
} Thread;

static unsigned __stdcall enter(void *argument) {
    const Thread *thread = argument;
    thread->run(thread->argument);
    return 0;
}

AgStatus ag_thread_start(AgThread *thread, void *(*run)(void *), void *argument, AgError *error) {
    Thread *made = malloc(sizeof *made);
    if (!made)
        return AG_OUT_OF_MEMORY(error);
    *made = (Thread){.run = run, .argument = argument};
    *thread = made;
    made->handle = (HANDLE)_beginthreadex(NULL, 0, enter, made, 0, NULL);
    if (made->handle)
        return AG_OK;
    ag_set_error(error, AG_ERROR_MEMORY, "cannot start a thread: %s", strerror(errno));
    free(made);
    return AG_ERROR_MEMORY;
}

void ag_thread_join(AgThread thread) {
    Thread *ending = thread;
    WaitForSingleObject(ending->handle, INFINITE);
    CloseHandle(ending->handle);
    free(ending);
}

/* An SRWLOCK and a CONDITION_VARIABLE are each one pointer, and start as NULL. */

void ag_lock(AgMonitor *monitor) {
    AcquireSRWLockExclusive((SRWLOCK *)&monitor->lock);
}

void ag_unlock(AgMonitor *monitor) {
    ReleaseSRWLockExclusive((SRWLOCK *)&monitor->lock);
}

void ag_wait(AgMonitor *monitor) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)&monitor->changed, (SRWLOCK *)&monitor->lock,
                              INFINITE, 0);
}

void ag_wake_all(AgMonitor *monitor) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)&monitor->changed);
}

int ag_worker_count(void) {
    return ag_max(1, ag_min((int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS), AG_MAX_WORKERS));
}
