/* Other programs, started with an argument vector and never through a shell. */
#ifndef AG_SYSTEM_PROCESS_H
#define AG_SYSTEM_PROCESS_H

#include <afterglow/error.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

typedef enum AgPipe {
    AG_PIPE_READ_BYTES, /* from its standard output */
    AG_PIPE_READ_LINES, /* from its standard output */
    AG_PIPE_READ_BOTH,  /* bytes from its standard output, and lines from its descriptor 3 */
    /* To its standard input. It takes no signal to hang up or to terminate, so that at a logout it
     * still finishes its work, and ends when the pipe is closed. */
    AG_PIPE_WRITE_BYTES,
} AgPipe;

/* All zeros is not running. */
typedef struct AgProcess {
    int id;
    int bytes;          /* a pipe, or -1 */
    FILE *lines;        /* a pipe, or NULL */
    int log;            /* its standard error */
    void *handle, *job; /* on Windows */
} AgProcess;

typedef struct AgExit {
    bool failed;
    /* The start of its standard error; of a failure with none, how it ended. */
    char log[16384];
} AgExit;

/* Looks `arguments[0]` up in PATH. The terminal's Ctrl-C does not reach the process, so that the
 * host alone decides what becomes of it. */
AgStatus ag_process_start(AgProcess *process, const char *const *arguments, AgPipe pipe,
                          AgError *error);
/* Returns fewer bytes than `size` only at the end of its output. */
size_t ag_process_read(const AgProcess *process, void *bytes, size_t size);
/* False at the end of its lines. A line that is too long comes in pieces. Carriage returns are
 * dropped. */
bool ag_process_read_line(const AgProcess *process, char *line, int size);
/* False if it has stopped reading. */
bool ag_process_write(const AgProcess *process, const void *bytes, size_t size);
/* Closes the pipes, and waits for it to end. */
void ag_process_finish(AgProcess *process, AgExit *exit);
/* Ends it at once, if it is running. */
void ag_process_kill(AgProcess *process);

#endif
