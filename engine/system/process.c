#define _GNU_SOURCE /* for pipe2 and environ */
#include "system/process.h"

#include "base/fail.h"
#include "base/numbers.h"
#include "system/output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { READ_END, WRITE_END, PIPE_SIZE = 1 << 20, STREAMS = 4, SIDE_STREAM = 3 };

/* The static functions that return an int give an errno, or 0. */

/* `streams` holds the child's descriptors from 0 up, with -1 for one that is empty. */
static int spawn(int *id, const char *const *arguments, const int streams[STREAMS],
                 const sigset_t *blocked) {
    posix_spawnattr_t settings;
    posix_spawnattr_init(&settings);
    posix_spawnattr_setsigmask(&settings, blocked);
    posix_spawnattr_setflags(&settings, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int cause = 0;
    for (int i = 0; i < STREAMS && !cause; i++)
        cause = streams[i] < 0
                    ? posix_spawn_file_actions_addopen(&actions, i, "/dev/null", O_RDWR, 0)
                    : posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    if (!cause)
        cause = posix_spawnp(id, arguments[0], &actions, &settings, (char **)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&settings);
    return cause;
}

/* The child's end moves above the numbers that it will be copied to, which a host with a closed
 * standard stream leaves free. */
static int open_pipe(int *ours, int *theirs, int our_end, int flags) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC | flags) != 0)
        return errno;
    *ours = ends[our_end];
    *theirs = fcntl(ends[!our_end], F_DUPFD_CLOEXEC, STREAMS);
    int cause = *theirs < 0 ? errno : 0;
    close(ends[!our_end]);
    return cause;
}

static int open_pipes(AgProcess *process, int streams[STREAMS], AgPipe pipe) {
    /* Nobody reads the log until the end, so what does not fit must be dropped, not waited for. */
    int cause = open_pipe(&process->log, &streams[STDERR_FILENO], READ_END, O_NONBLOCK);
    if (!cause && pipe != AG_PIPE_READ_LINES) {
        bool writing = pipe == AG_PIPE_WRITE_BYTES;
        cause = open_pipe(&process->bytes, &streams[writing ? STDIN_FILENO : STDOUT_FILENO],
                          writing ? WRITE_END : READ_END, 0);
        fcntl(process->bytes, F_SETPIPE_SZ, PIPE_SIZE); /* the default is only slower */
    }
    if (cause || (pipe != AG_PIPE_READ_LINES && pipe != AG_PIPE_READ_BOTH))
        return cause;
    int lines = -1;
    cause = open_pipe(&lines, &streams[pipe == AG_PIPE_READ_BOTH ? SIDE_STREAM : STDOUT_FILENO],
                      READ_END, 0);
    if (!cause && !(process->lines = fdopen(lines, "r")))
        cause = errno;
    if (cause)
        close(lines);
    return cause;
}

static void close_data_pipes(const AgProcess *process) {
    if (process->bytes >= 0)
        close(process->bytes);
    if (process->lines)
        fclose(process->lines);
}

static int start(AgProcess *process, const char *const *arguments, AgPipe pipe) {
    static const int ending_signals[] = {SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    sigset_t blocked;
    sigemptyset(&blocked);
    for (int i = 0; pipe == AG_PIPE_WRITE_BYTES && i < AG_COUNT(ending_signals); i++)
        sigaddset(&blocked, ending_signals[i]);
    AgProcess started = {.bytes = -1, .log = -1};
    int streams[STREAMS] = {-1, -1, -1, -1};
    int cause = open_pipes(&started, streams, pipe);
    if (!cause)
        cause = spawn(&started.id, arguments, streams, &blocked);
    for (int i = 0; i < STREAMS; i++)
        if (streams[i] >= 0)
            close(streams[i]);
    if (cause) {
        close_data_pipes(&started);
        close(started.log);
    } else {
        *process = started;
    }
    return cause;
}

AgStatus ag_process_start(AgProcess *process, const char *const *arguments, AgPipe pipe,
                          AgError *error) {
    *process = (AgProcess){0};
    int cause = start(process, arguments, pipe);
    if (!cause)
        return AG_OK;
    return AG_FAIL(error, AG_ERROR_FILE, "cannot run %s: %s", arguments[0],
                   cause == ENOENT ? "it is not installed, or not in PATH" : strerror(cause));
}

static size_t read_all(int descriptor, void *bytes, size_t size) {
    size_t done = 0;
    while (done < size) {
        ssize_t count = read(descriptor, (char *)bytes + done, size - done);
        if (count > 0)
            done += (size_t)count;
        else if (count == 0 || errno != EINTR)
            break;
    }
    return done;
}

size_t ag_process_read(const AgProcess *process, void *bytes, size_t size) {
    return read_all(process->bytes, bytes, size);
}

bool ag_process_read_line(const AgProcess *process, char *line, int size) {
    int length = 0;
    while (length + 1 < size && (length == 0 || line[length - 1] != '\n')) {
        int next = getc_unlocked(process->lines);
        if (next != EOF)
            line[length++] = (char)next;
        else if (ferror(process->lines) && errno == EINTR)
            clearerr(process->lines);
        else
            break;
    }
    line[length] = '\0';
    return length > 0;
}

bool ag_process_write(const AgProcess *process, const void *bytes, size_t size) {
    return ag_write_all(process->bytes, bytes, size) == 0;
}

void ag_process_finish(AgProcess *process, AgExit *exit) {
    close_data_pipes(process);
    int status = 0, waited;
    do
        waited = waitpid(process->id, &status, 0);
    while (waited < 0 && errno == EINTR);
    size_t size = read_all(process->log, exit->log, sizeof exit->log - 1);
    while (size > 0 && exit->log[size - 1] == '\n')
        size--;
    exit->log[size] = '\0';
    close(process->log);
    *process = (AgProcess){0};

    /* A host that ignores SIGCHLD leaves no status, and only the log to go by. */
    exit->failed = waited < 0 ? size > 0 : status != 0;
    if (WIFSIGNALED(status))
        snprintf(exit->log, sizeof exit->log, "it was ended: %s", strsignal(WTERMSIG(status)));
    else if (exit->failed && !size)
        snprintf(exit->log, sizeof exit->log, "it ended with status %d", WEXITSTATUS(status));
}

void ag_process_kill(AgProcess *process) {
    if (!process->id)
        return;
    kill(-process->id, SIGKILL); /* its group, in case it is a wrapper script */
    ag_process_finish(process, &(AgExit){0});
}
