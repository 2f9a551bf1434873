/* What the parts of afterglow render share. */
#ifndef CLI_RUN_H
#define CLI_RUN_H

#include "progress.h"
#include "project.h"
#include "timings.h"

typedef struct Run {
    AgRenderer *renderer;
    Project project;
    Progress progress;
    int picture, pictures; /* in a folder: which is being drawn, of how many */
    Timings timings;
} Run;

/* outputs.c; these are for the project's request. */

/* Finds what is wrong with any output, without drawing. */
AgStatus check_outputs(Project *project, AgError *error);
AgStatus write_outputs(Run *run, AgError *error);
/* Whether a signal has asked the run to stop. */
bool is_interrupted(void);
/* Ends the process by that signal, if there was one, which tells a shell to stop its loop too. */
void pass_on_interruption(void);

/* batch.c; the project has no source yet. */
AgStatus render_folder(Run *run, AgError *error);

#endif
