/* afterglow render */
#include "commands.h"
#include "fail.h"
#include "folder.h"
#include "run.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_FPS = 30 };

typedef struct Start {
    Project *project;
    const Request *request;
    AgError failure;
} Start;

static void *load(void *user) {
    Start *start = user;
    start->failure.status =
        project_load(start->project, start->request, DEFAULT_FPS, &start->failure);
    return NULL;
}

/* Decoding a photograph takes about as long as starting the driver, so they share the wait. */
static AgStatus start_run(Run *run, const Request *request, AgError *error) {
    Start start = {&run->project, request};
    pthread_t loader;
    int cause = pthread_create(&loader, NULL, load, &start);
    if (cause)
        return FAIL(error, AG_ERROR_MEMORY, "cannot start a thread: %s", strerror(cause));
    AgStatus status = ag_renderer_create(&run->renderer, &request->renderer, error);
    pthread_join(loader, NULL);
    if (start.failure.status == AG_OK)
        return status;
    *error = start.failure;
    return error->status;
}

static AgStatus render(Run *run, const Request *request, AgError *error) {
    bool is_batch = is_folder(request->stages[0]);
    /* Otherwise a loop in the shell would write every picture over one file. */
    for (int i = 0; !is_batch && i < request->output_count; i++)
        if (strstr(request->outputs[i].job.path, "{name}"))
            return WRONG_USAGE(error,
                               "{name} in -o needs a folder as the source, and '%s' is not one",
                               request->stages[0]);
    AG_TRY(start_run(run, request, error));
    const AgDriverInfo *driver = ag_renderer_driver(run->renderer);
    if (driver->software && !request->renderer.choose_device)
        fprintf(stderr, CPU_NOTICE, driver->name);
    if (is_batch)
        return render_folder(run, error);
    AG_TRY(check_outputs(&run->project, error));
    return write_outputs(run, error);
}

AgStatus run_render(const Request *request, AgError *error) {
    Run *run = calloc(1, sizeof *run);
    if (!run)
        return OUT_OF_MEMORY(error);
    AgStatus status = render(run, request, error);
    project_free(&run->project);
    ag_renderer_destroy(run->renderer);
    free(run);
    pass_on_interruption();
    return status;
}
