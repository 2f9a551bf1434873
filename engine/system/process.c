#include "system/process.h"

#include "base/fail.h"
#include "system/platform.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { SIDE_STREAM = 3 };

/* The static functions that return an int give an errno, or 0. */

static int open_pipes(AgProcess *process, int streams[AG_STREAMS], AgPipe pipe) {
    int cause = ag_open_log(&process->log, &streams[STDERR_FILENO]);
    if (!cause && pipe != AG_PIPE_READ_LINES) {
        bool writing = pipe == AG_PIPE_WRITE_BYTES;
        cause = ag_open_pipe(&process->bytes, &streams[writing ? STDIN_FILENO : STDOUT_FILENO],
                             writing ? AG_PIPE_WRITE_BYTES : AG_PIPE_READ_BYTES);
    }
    if (cause || (pipe != AG_PIPE_READ_LINES && pipe != AG_PIPE_READ_BOTH))
        return cause;
    int lines = -1;
    cause = ag_open_pipe(&lines, &streams[pipe == AG_PIPE_READ_BOTH ? SIDE_STREAM : STDOUT_FILENO],
                         AG_PIPE_READ_LINES);
    if (!cause && !(process->lines = fdopen(lines, "rb")))
        cause = errno;
    if (cause && lines >= 0)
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
    AgProcess started = {.bytes = -1, .log = -1};
    int streams[AG_STREAMS] = {-1, -1, -1, -1};
    int cause = open_pipes(&started, streams, pipe);
    if (!cause)
        cause = ag_spawn(&started, arguments, streams, pipe == AG_PIPE_WRITE_BYTES);
    for (int i = 0; i < AG_STREAMS; i++)
        if (streams[i] >= 0)
            close(streams[i]);
    if (cause) {
        close_data_pipes(&started);
        if (started.log >= 0)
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
        if (next == '\r')
            continue;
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

/* Windows ends its lines with a carriage return too. */
static void read_log(int descriptor, AgExit *exit) {
    size_t size = read_all(descriptor, exit->log, sizeof exit->log - 1), kept = 0;
    for (size_t i = 0; i < size; i++)
        if (exit->log[i] != '\r')
            exit->log[kept++] = exit->log[i];
    while (kept > 0 && exit->log[kept - 1] == '\n')
        kept--;
    exit->log[kept] = '\0';
}

void ag_process_finish(AgProcess *process, AgExit *exit) {
    close_data_pipes(process);
    AgEnding ending = ag_await(process);
    read_log(process->log, exit);
    close(process->log);
    *process = (AgProcess){0};

    exit->failed = ending.unknown ? exit->log[0] : ending.signal || ending.status;
    if (ending.signal)
        snprintf(exit->log, sizeof exit->log, "it was ended: %s", ending.signal);
    else if (exit->failed && !exit->log[0])
        snprintf(exit->log, sizeof exit->log, "it ended with status %d", ending.status);
}

void ag_process_kill(AgProcess *process) {
    if (!process->id)
        return;
    ag_terminate(process);
    ag_process_finish(process, &(AgExit){0});
}
