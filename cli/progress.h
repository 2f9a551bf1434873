/* A progress bar on standard error, if that is a terminal and the job takes a while. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Progress {
    bool on_terminal, shown;
    double began, next_update;
} Progress;

Progress progress_begin(void);
/* `done` runs from 0 to 1, and is negative if the length is unknown. A number above 0 is shown
 * after its unit. */
void progress_show(Progress *progress, double done, const char *unit, int64_t number);
/* Wipes the bar. */
void progress_end(Progress *progress);

#endif
