#define _GNU_SOURCE /* for pipe2 and environ */
#include "system/platform.h"

#include "base/numbers.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { READ_END, WRITE_END };

#ifdef __APPLE__
#include <crt_externs.h>
#define environ (*_NSGetEnviron())
/* A pipe cannot be made and marked in one step, so children inherit only what they are given. */
enum { SPAWN_FLAGS = POSIX_SPAWN_CLOEXEC_DEFAULT };

static int make_pipe(int ends[2], int flags) {
    int result = pipe(ends);
    for (int i = 0; result == 0 && i < 2; i++) {
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
        fcntl(ends[i], F_SETFL, flags);
    }
    return result;
}

static void widen_pipe(int descriptor) {
    (void)descriptor;
}
#else
enum { SPAWN_FLAGS = 0 };

static int make_pipe(int ends[2], int flags) {
    return pipe2(ends, O_CLOEXEC | flags);
}

/* The default size is only slower. */
static void widen_pipe(int descriptor) {
    fcntl(descriptor, F_SETPIPE_SZ, 1 << 20);
}
#endif

/* The child's end moves above the numbers that it will be copied to, which a host with a closed
 * standard stream leaves free. */
static int open_pipe(int *ours, int *theirs, int our_end, int flags) {
    int ends[2];
    if (make_pipe(ends, flags) != 0)
        return errno;
    *ours = ends[our_end];
    *theirs = fcntl(ends[!our_end], F_DUPFD_CLOEXEC, AG_STREAMS);
    int cause = *theirs < 0 ? errno : 0;
    close(ends[!our_end]);
    return cause;
}

int ag_open_pipe(int *ours, int *theirs, AgPipe use) {
    int cause = open_pipe(ours, theirs, use == AG_PIPE_WRITE_BYTES ? WRITE_END : READ_END, 0);
    if (!cause && use != AG_PIPE_READ_LINES)
        widen_pipe(*ours);
    return cause;
}

/* What does not fit in the pipe is dropped. */
int ag_open_log(int *ours, int *theirs) {
    return open_pipe(ours, theirs, READ_END, O_NONBLOCK);
}

int ag_spawn(AgProcess *process, const char *const *arguments, const int streams[AG_STREAMS],
             bool shielded) {
    static const int ending_signals[] = {SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    sigset_t blocked;
    sigemptyset(&blocked);
    for (int i = 0; shielded && i < AG_COUNT(ending_signals); i++)
        sigaddset(&blocked, ending_signals[i]);
    posix_spawnattr_t settings;
    posix_spawnattr_init(&settings);
    posix_spawnattr_setsigmask(&settings, &blocked);
    posix_spawnattr_setflags(&settings,
                             POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | SPAWN_FLAGS);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int cause = 0;
    for (int i = 0; i < AG_STREAMS && !cause; i++)
        cause = streams[i] < 0
                    ? posix_spawn_file_actions_addopen(&actions, i, "/dev/null", O_RDWR, 0)
                    : posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    if (!cause)
        cause = posix_spawnp(&process->id, arguments[0], &actions, &settings, (char **)arguments,
                             environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&settings);
    return cause;
}

AgEnding ag_await(const AgProcess *process) {
    int status = 0, waited;
    do
        waited = waitpid(process->id, &status, 0);
    while (waited < 0 && errno == EINTR);
    if (WIFSIGNALED(status))
        return (AgEnding){.signal = strsignal(WTERMSIG(status))};
    return (AgEnding){.unknown = waited < 0, .status = WEXITSTATUS(status)};
}

void ag_terminate(const AgProcess *process) {
    kill(-process->id, SIGKILL);
}
