/* Files that appear under their name only once they are whole. */
#ifndef AG_SYSTEM_OUTPUT_H
#define AG_SYSTEM_OUTPUT_H

#include "base/path.h"

#include <afterglow/error.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum AgOutputMode {
    /* Takes the place of a file that is there, with its permissions, and follows symbolic links.
     * A device or a FIFO is written to directly. */
    AG_OUTPUT_REPLACE,
    /* Takes the first of shot.png, shot-2.png, shot-3.png... that is free at the end. */
    AG_OUTPUT_NEW_NAME,
} AgOutputMode;

/* All zeros is closed. */
typedef struct AgOutput {
    bool open;
    int descriptor;
    AgOutputMode mode;
    char path[AG_PATH_SIZE];        /* as asked for; after a commit, the name that it got */
    char destination[AG_PATH_SIZE]; /* the same, with links followed */
    char draft[AG_PATH_SIZE];       /* a hidden file beside it; empty for a device or a FIFO */
} AgOutput;

/* Whether opening is likely to work, found out without touching anything. */
AgStatus ag_output_check(const char *path, AgError *error);
AgStatus ag_output_open(AgOutput *output, const char *path, AgOutputMode mode, AgError *error);
AgStatus ag_output_open_stdout(AgOutput *output, AgError *error);
AgStatus ag_output_write(AgOutput *output, const void *bytes, size_t size, AgError *error);
AgStatus ag_output_seek(AgOutput *output, int64_t offset, AgError *error);
/* Closes it, and on failure abandons it. */
AgStatus ag_output_commit(AgOutput *output, AgError *error);
/* Gives the draft a visible name while it is still being written, for a file that is worth having
 * even in part: the name asked for if that is free, or else one with a number. */
AgStatus ag_output_reveal(AgOutput *output, AgError *error);
/* Closes a revealed draft, cut to `size` bytes, and leaves it where it is, with its name in `path`.
 */
void ag_output_keep_draft(AgOutput *output, int64_t size);
/* Leaves the destination as it was. Does nothing to one that is closed. */
void ag_output_abandon(AgOutput *output);

#endif
