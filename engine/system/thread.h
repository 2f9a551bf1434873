/* Threads. Outside Windows these are pthreads, because ThreadSanitizer does not follow C11's. */
#ifndef AG_SYSTEM_THREAD_H
#define AG_SYSTEM_THREAD_H

#include <afterglow/error.h>

/* A monitor is a mutex and its condition. Start it as (AgMonitor)AG_MONITOR; it needs no freeing.
 */
#ifdef _WIN32
typedef void *AgThread;
typedef struct AgMonitor {
    void *lock, *changed;
} AgMonitor;
#define AG_MONITOR \
    { 0 }
#else
#include <pthread.h>
typedef pthread_t AgThread;
typedef struct AgMonitor {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
} AgMonitor;
#define AG_MONITOR \
    { PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER }
#endif

/* The thread takes none of the host's signals. */
AgStatus ag_thread_start(AgThread *thread, void *(*run)(void *), void *argument, AgError *error);
void ag_thread_join(AgThread thread);

void ag_lock(AgMonitor *monitor);
void ag_unlock(AgMonitor *monitor);
/* Call these two with the lock held, and wait in a loop. */
void ag_wait(AgMonitor *monitor);
void ag_wake_all(AgMonitor *monitor);

enum { AG_MAX_WORKERS = 8 };
/* How many workers this machine can keep busy, from 1 to AG_MAX_WORKERS. */
int ag_worker_count(void);

/* Numbered jobs for several threads. Jobs that run at once have different values of `worker`. */
typedef struct AgJobs {
    int count;
    int workers; /* the most to use; `worker` stays below it */
    void *context;
    void (*work)(void *context, int job, int worker);
    /* Optional. Follows each job's work on the same worker, for one job at a time and in order.
     * After a failure, no more jobs are delivered. */
    AgStatus (*deliver)(void *context, int job, int worker);
} AgJobs;

/* Returns when all are done. The calling thread is worker 0, so the work gets done even if no other
 * thread will start. */
AgStatus ag_run_jobs(AgJobs jobs);

#endif
