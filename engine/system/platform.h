/* What output.c and process.c need of each system: posix/ and windows/ both provide it. The
 * functions that return an int give an errno, or 0, unless they say otherwise. */
#ifndef AG_SYSTEM_PLATFORM_H
#define AG_SYSTEM_PLATFORM_H

#include "system/output.h"
#include "system/process.h"

#include <sys/stat.h>

/* Writes every byte. A broken pipe raises no signal. */
int ag_write_all(int descriptor, const void *bytes, size_t size);
/* Returns a descriptor for bytes that no other program inherits, or -1. */
int ag_duplicate_stdout(void);
/* Gives the draft the permissions of the destination, which `old` describes, as far as it can. */
void ag_copy_permissions(const AgOutput *output, const struct stat *old);

enum { AG_STREAMS = 4 };

/* `use` is what this process does with its end, and is not AG_PIPE_READ_BOTH. */
int ag_open_pipe(int *ours, int *theirs, AgPipe use);
/* Opens a channel for the child's standard error. It is read only after the child ends, so writing
 * to it never blocks. */
int ag_open_log(int *ours, int *theirs);
/* `streams` holds the child's descriptors from 0 up, with -1 for one that is empty. A `shielded`
 * child goes on through a logout. */
int ag_spawn(AgProcess *process, const char *const *arguments, const int streams[AG_STREAMS],
             bool shielded);

typedef struct AgEnding {
    bool unknown;       /* a host that ignores SIGCHLD leaves no status */
    const char *signal; /* the name of the one that ended it, or NULL */
    int status;
} AgEnding;

/* Waits for the end, and leaves the log ready to be read. */
AgEnding ag_await(const AgProcess *process);
/* Ends its children too, in case it is a wrapper. */
void ag_terminate(const AgProcess *process);

#endif
