/* Renders every picture in a folder. Threads decode the next ones while this one is drawn. */
#include "fail.h"
#include "folder.h"
#include "run.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each holds a whole picture in memory. */
enum { AHEAD = 2 };
enum { ENOUGH_CHAIN_FAULTS = 3 };

typedef struct Load {
    const Request *request;
    const char *path;
    pthread_t thread;
    bool running;
    AgFootage *footage;
    AgError failure;
} Load;

typedef struct Batch {
    Run *run;
    const Request *request;
    Request own; /* the request, as if it were for the picture that is being drawn */
    Folder folder;
    Load loads[AHEAD];
    int chain_faults; /* how many pictures in a row have met one; -1 once any has not */
} Batch;

static void *decode(void *user) {
    Load *load = user;
    load->failure.status = open_footage(&load->footage, load->request, load->path, &load->failure);
    return NULL;
}

static void start_load(Batch *batch, int index) {
    Load *load = &batch->loads[index % AHEAD];
    *load = (Load){batch->request};
    if (index >= batch->folder.count || batch->folder.pictures[index].fault)
        return;
    load->path = batch->folder.pictures[index].path;
    int cause = pthread_create(&load->thread, NULL, decode, load);
    load->running = cause == 0;
    if (cause)
        ag_set_error(&load->failure, AG_ERROR_MEMORY, "cannot start a thread for '%s': %s",
                     load->path, strerror(cause));
}

static Load finish_load(Load *load) {
    if (load->running)
        pthread_join(load->thread, NULL);
    load->running = false;
    return *load;
}

static void aim_at(Batch *batch, const FolderPicture *picture) {
    batch->own.stages[0] = picture->path;
    for (int i = 0; i < batch->own.output_count; i++) {
        batch->own.outputs[i].job.path = picture->outputs[i];
        /* A picture's own name may hold %d. */
        batch->own.outputs[i].job.unnumbered = !strchr(batch->request->outputs[i].job.path, '%');
        make_folders_for(picture->outputs[i]);
    }
}

/* If the chain cannot draw any of the first pictures, it would not draw the rest. */
static bool ends_the_run(Batch *batch, AgStatus status) {
    bool is_chain_fault =
        status == AG_ERROR_INVALID || status == AG_ERROR_SHADER || status == AG_ERROR_UNIFORM;
    batch->chain_faults = is_chain_fault && batch->chain_faults >= 0 ? batch->chain_faults + 1 : -1;
    return status == AG_ERROR_CANCELLED || status == AG_ERROR_CONTEXT ||
           batch->chain_faults == ENOUGH_CHAIN_FAULTS;
}

static AgStatus render_picture(Batch *batch, FolderPicture *picture, const Load *load,
                               AgError *error) {
    if (picture->fault)
        return AG_OK;
    if (load->failure.status != AG_OK)
        return folder_note_fault(picture, load->failure.message, error);
    Project *project = &batch->run->project;
    aim_at(batch, picture);
    project_set_source(project, load->footage);
    AgStatus status = check_outputs(project, error);
    if (status == AG_OK) {
        status = write_outputs(batch->run, error);
        if (ends_the_run(batch, status))
            return status;
    }
    if (status == AG_OK)
        return AG_OK;
    ag_set_error(error, status, "%s: %s", picture->path, error->message);
    return folder_note_fault(picture, error->message, error);
}

/* An output that no picture could be written to is told at once. */
static AgStatus check_first_outputs(Batch *batch, AgError *error) {
    aim_at(batch, &batch->folder.pictures[0]);
    for (int i = 0; i < batch->own.output_count; i++) {
        AgExport job = batch->own.outputs[i].job;
        job.view.width = job.view.height = 16;
        AgStatus status = ag_export_check(&job, error);
        if (status != AG_OK && !strstr(batch->request->outputs[i].job.path, "{ext}"))
            return status == AG_ERROR_UNSUPPORTED ? AG_ERROR_INVALID : status;
    }
    return AG_OK;
}

static AgStatus render_all(Batch *batch, AgError *error) {
    Run *run = batch->run;
    AG_TRY(check_first_outputs(batch, error));
    for (int i = 0; i < AHEAD; i++)
        start_load(batch, i);
    run->pictures = batch->folder.count;
    run->progress = progress_begin();
    for (; run->picture < run->pictures && !is_interrupted(); run->picture++) {
        /* The last picture is freed before another is begun. */
        project_set_source(&run->project, NULL);
        Load load = finish_load(&batch->loads[run->picture % AHEAD]);
        start_load(batch, run->picture + AHEAD);
        AG_TRY(render_picture(batch, &batch->folder.pictures[run->picture], &load, error));
    }
    return AG_OK;
}

static AgStatus report(const Folder *folder, AgError *error) {
    if (folder->others)
        fprintf(stderr, "afterglow: %d %s%s%s\n", folder->others,
                folder->others > 1 ? "files are not pictures, and were left out"
                                   : "file is not a picture, and was left out",
                *folder->other_kinds ? ":" : "", folder->other_kinds);
    int failed = 0;
    for (int i = 0; i < folder->count; i++) {
        if (folder->pictures[i].fault)
            fprintf(stderr, "afterglow: %s\n", folder->pictures[i].fault);
        failed += folder->pictures[i].fault != NULL;
    }
    return failed ? FAIL(error, AG_ERROR_FILE, "%d of %d pictures failed", failed, folder->count)
                  : AG_OK;
}

AgStatus render_folder(Run *run, AgError *error) {
    const Request *request = run->project.request;
    Batch batch = {run, request, *request};
    run->project.request = &batch.own;
    AgStatus status = folder_list(&batch.folder, request, error);
    if (status == AG_OK)
        status = render_all(&batch, error);
    progress_end(&run->progress);
    for (int i = 0; i < AHEAD; i++)
        ag_footage_close(finish_load(&batch.loads[i]).footage);
    if (status == AG_OK)
        status = report(&batch.folder, error);
    folder_free(&batch.folder);
    run->project.request = request;
    return status;
}
