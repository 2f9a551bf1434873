/* afterglow render */
#include "commands.h"
#include "dump.h"
#include "fail.h"
#include "progress.h"
#include "project.h"
#include "timings.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Each output that is under way holds frames and an encoder. */
enum { DEFAULT_FPS = 30, MAX_TOGETHER = 4 };

typedef struct Run {
    const Request *request;
    AgRenderer *renderer;
    Project project;
    AgError load_failure;
    Progress progress;
    Timings timings;
} Run;

static volatile sig_atomic_t interruption;

static void note_signal(int number) {
    interruption = number;
}

/* Signals that the caller ignores, as nohup does, stay ignored. */
static void handle_signals(void (*handler)(int)) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaction(numbers[i],
                      &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, NULL);
    }
}

static bool follow_tile(const AgView *drawn, double done, void *user) {
    Run *run = user;
    if (run->request->timings)
        timings_add(&run->timings, run->renderer, drawn->state);
    progress_show(&run->progress, done, drawn->frame);
    return !interruption;
}

static void print_notice(const char *message, void *user) {
    Run *run = user;
    progress_end(&run->progress);
    fprintf(stderr, "afterglow: %s\n", message);
}

static bool is_standard_output(const Output *output) {
    const char *path = output->job.path;
    return path[0] == '-' && (!path[1] || strrchr(path, '.') == path + 1) && !strchr(path, '/');
}

/* Moving pictures and sound are read as they are needed. One file is replaced only at the end of an
 * output, so the last output may take its place. */
static AgStatus check_input(const Project *project, const Output *output, const char *input,
                            AgError *error) {
    const Request *request = project->request;
    bool overlap;
    AG_TRY(ag_paths_overlap(input, output->job.path, &overlap, error));
    bool one_for_one = access(input, F_OK) == 0 && access(output->job.path, F_OK) == 0;
    if (!overlap || (one_for_one && output == &request->outputs[request->output_count - 1]))
        return AG_OK;
    return WRONG_USAGE(
        error, "-o '%s' would replace the %s '%s' while it is still needed: choose another name",
        output->job.path, input == request->stages[0] ? "source" : "input", input);
}

static AgStatus check_inputs(const Project *project, const Output *output, AgError *error) {
    const Inputs *inputs = &project->inputs;
    if (!project->source.still)
        AG_TRY(check_input(project, output, project->request->stages[0], error));
    for (int i = 0; i < inputs->feed_count; i++)
        if (!ag_footage_info(inputs->feeds[i].footage).still)
            AG_TRY(check_input(project, output, inputs->feeds[i].setting->value, error));
    return inputs->sound_path ? check_input(project, output, inputs->sound_path, error) : AG_OK;
}

static AgExport job_of(const Project *project, const Output *output) {
    AgExport job = output->job;
    if (!output->size) {
        job.view.width = project->source.width;
        job.view.height = project->source.height;
    }
    job.view.seed = project->request->seed;
    return job;
}

static AgStatus check_output(Project *project, const Output *output, AgError *error) {
    if (is_standard_output(output) && isatty(STDOUT_FILENO))
        return WRONG_USAGE(error, "-o %s writes to standard output: send that to a pipe or a file",
                           output->job.path);
    if (is_standard_output(output) && output->dump)
        return WRONG_USAGE(error, "--dump names its files after the output, which must be a file");
    AgExport job = job_of(project, output);
    AgStatus status = ag_export_check(&job, error);
    if (status != AG_OK)
        return status == AG_ERROR_UNSUPPORTED ? AG_ERROR_INVALID : status;
    AG_TRY(check_inputs(project, output, error));
    bool endless = output->span == SPAN_FRAMES
                       ? output->end == AG_UNTIL_THE_END
                       : output->span == SPAN_WHOLE && ag_is_video_file(output->job.path);
    if (endless && project->source.still)
        return WRONG_USAGE(error,
                           "'%s' has no length of its own: give '%s' one, such as --frames 0:300",
                           project->request->stages[0], output->job.path);
    return project_set_background(project, output->background, error);
}

static AgFrames frames_of(const Project *project, const Output *output) {
    double fps = project->source.fps;
    AgFrames frames = ag_frames(0, project->source.still ? 1 : AG_UNTIL_THE_END, fps);
    if (output->span == SPAN_FRAMES)
        frames = ag_frames(output->first, output->end, fps);
    else if (output->span == SPAN_TIME)
        frames = ag_frame_at(output->time, fps);
    frames.footage = project->footage;
    frames.soundtrack = project->inputs.sound_path;
    frames.seekable = true;
    return frames;
}

/* They have the same frames and background. */
static AgStatus write_outputs(Run *run, const Output *outputs, int count, AgError *error) {
    Project *project = &run->project;
    AG_TRY(project_set_background(project, outputs->background, error));
    AgFrames frames = frames_of(project, outputs);
    AgExport jobs[MAX_TOGETHER];
    for (int i = 0; i < count; i++) {
        jobs[i] = job_of(project, &outputs[i]);
        jobs[i].progress = follow_tile;
        jobs[i].notice = print_notice;
        jobs[i].user = run;
    }

    /* Standard output leaves no file to clear up, and its reader may never let a frame finish. */
    handle_signals(is_standard_output(outputs) ? SIG_DFL : note_signal);
    run->timings.count = 0;
    run->progress = progress_begin();
    AgStatus status = ag_export_frames_all(run->renderer, &project->picture, jobs, count, &frames);
    progress_end(&run->progress);
    if (status == AG_OK && run->request->timings)
        timings_print(&run->timings, outputs->job.path);
    return copy_failure(run->renderer, status, error);
}

/* Outputs of the same many frames share one pass, in which a moving source is decoded once. */
static bool go_together(const Project *project, const Output *a, const Output *b) {
    AgFrames first = frames_of(project, a), second = frames_of(project, b);
    return first.first == second.first && first.end == second.end && first.end - first.first > 1 &&
           a->background == b->background && !a->dump && !b->dump && !is_standard_output(a) &&
           !is_standard_output(b) && !project->request->timings;
}

/* Writes each pass and layer as the output was written. */
static AgStatus write_dump(Run *run, Output output, AgError *error) {
    Project *project = &run->project;
    AgPicture *picture = &project->picture;
    const char *path = output.job.path;
    AgView view = job_of(project, &output).view;
    char name[PATH_MAX];
    output.job.path = name;
    output.job.supersample = 1;
    for (int number = 1; !interruption; number++) {
        /* The passes depend on the source's size and format. */
        if (project->footage)
            AG_TRY(project_read(project, 0, &(bool){false}, error));
        AgPassInfo shown;
        AG_TRY(copy_failure(run->renderer,
                            ag_picture_show_next(run->renderer, picture, &view, &shown), error));
        if (!picture->chain.show_pass && !picture->chain.show_layer)
            break;
        AG_TRY(name_dump(name, path, number, shown.label, error));
        AG_TRY(check_output(project, &output, error));
        AG_TRY(write_outputs(run, &output, 1, error));
    }
    return AG_OK;
}

static void *load(void *user) {
    Run *run = user;
    run->load_failure.status =
        project_load(&run->project, run->request, DEFAULT_FPS, &run->load_failure);
    return NULL;
}

/* Decoding a photograph takes about as long as starting the driver, so they share the wait. */
static AgStatus start(Run *run, AgError *error) {
    pthread_t loader;
    int cause = pthread_create(&loader, NULL, load, run);
    if (cause)
        return FAIL(error, AG_ERROR_MEMORY, "cannot start a thread: %s", strerror(cause));
    AgStatus status = ag_renderer_create(&run->renderer, &run->request->renderer, error);
    pthread_join(loader, NULL);
    if (run->load_failure.status == AG_OK)
        return status;
    *error = run->load_failure;
    return error->status;
}

static AgStatus render(Run *run, AgError *error) {
    const Request *request = run->request;
    AG_TRY(start(run, error));
    for (int i = 0; i < request->output_count; i++)
        AG_TRY(check_output(&run->project, &request->outputs[i], error));
    const Output *end = request->outputs + request->output_count;
    for (const Output *next = request->outputs; next < end && !interruption;) {
        const Output *first = next++;
        while (next < end && next - first < MAX_TOGETHER && go_together(&run->project, first, next))
            next++;
        AG_TRY(write_outputs(run, first, (int)(next - first), error));
        if (first->dump)
            AG_TRY(write_dump(run, *first, error));
    }
    return AG_OK;
}

AgStatus run_render(const Request *request, AgError *error) {
    Run *run = calloc(1, sizeof *run);
    if (!run)
        return OUT_OF_MEMORY(error);
    run->request = request;
    AgStatus status = render(run, error);
    project_free(&run->project);
    ag_renderer_destroy(run->renderer);
    free(run);
    /* Dying of the signal tells a shell to stop its loop too. */
    if (interruption) {
        handle_signals(SIG_DFL);
        raise(interruption);
    }
    return status;
}
