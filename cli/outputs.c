/* Checks and writes the outputs of one source. */
#include "dump.h"
#include "fail.h"
#include "framing.h"
#include "run.h"
#include "system.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Each output that is under way holds frames and an encoder. */
enum { MAX_TOGETHER = 4 };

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

bool is_interrupted(void) {
    return interruption;
}

void pass_on_interruption(void) {
    if (interruption) {
        handle_signals(SIG_DFL);
        raise(interruption);
    }
}

static bool follow_tile(const AgView *drawn, double done, void *user) {
    Run *run = user;
    if (run->project.request->timings)
        timings_add(&run->timings, run->renderer, drawn->state);
    if (run->pictures)
        progress_show(&run->progress, (run->picture + fmax(done, 0)) / run->pictures, "picture",
                      run->picture + 1);
    else
        progress_show(&run->progress, done, "frame", drawn->frame);
    return !interruption;
}

static void print_notice(const char *message, void *user) {
    Run *run = user;
    progress_end(&run->progress);
    fprintf(stderr, "afterglow: %s\n", message);
}

static bool is_standard_output(const Output *output) {
    const char *path = output->job.path;
    return path[0] == '-' && (!path[1] || strrchr(path, '.') == path + 1) &&
           !strpbrk(path, SLASHES);
}

/* Moving pictures and sound are read as they are needed. One file is replaced only at the end of an
 * output, so the last output may take its place. */
static AgStatus check_input(const Project *project, const Output *output, const char *input,
                            AgError *error) {
    const Request *request = project->request;
    bool overlap;
    AG_TRY(ag_paths_overlap(input, output->job.path, &overlap, error));
    bool one_for_one = access(input, F_OK) == 0 && access(output->job.path, F_OK) == 0;
    bool last = output == &request->outputs[request->output_count - 1] && !output->dump;
    if (!overlap || (one_for_one && last))
        return AG_OK;
    return WRONG_USAGE(
        error, "-o '%s' would replace the %s '%s' while it is still needed: choose another name",
        output->job.path, input == request->stages[0] ? "source" : "input", input);
}

static AgStatus check_inputs(const Project *project, const Output *output, AgError *error) {
    const Inputs *inputs = &project->inputs;
    if (!project->source.still)
        AG_TRY(check_input(project, output, project->request->stages[0], error));
    for (const Feed *feed = inputs->feeds; feed; feed = feed->next)
        if (!ag_footage_info(feed->footage).still)
            AG_TRY(check_input(project, output, feed->path, error));
    return inputs->sound_path ? check_input(project, output, inputs->sound_path, error) : AG_OK;
}

/* Where a source ends when no last frame is asked for. */
static int64_t natural_end(const Project *project, const Output *output) {
    const AgFootageInfo *source = &project->source;
    bool is_timed = source->still ? project->duration > 0 : project->request->duration > 0;
    if (source->still && output->span == SPAN_WHOLE &&
        !(is_timed && ag_holds_many_frames(output->job.path)))
        return 1;
    if (!is_timed)
        return AG_UNTIL_THE_END;
    int64_t end = llround(project->duration * source->fps);
    /* A video's frames may be uneven. If it cannot be read, the export says so. */
    if (!source->still && !source->numbered)
        ag_footage_frame_at(project->footage, project->duration, 0.5 / source->fps, &end, NULL);
    return end > 1 ? end : 1;
}

static AgFrames frames_of(const Project *project, const Output *output) {
    AgFrames frames = ag_frames(output->first, output->end, project->source.fps);
    if (output->span == SPAN_TIME)
        frames = ag_frame_at(output->time, frames.fps);
    else if (output->span == SPAN_WHOLE || output->end == AG_UNTIL_THE_END)
        frames.end = natural_end(project, output);
    frames.footage = project->footage;
    frames.soundtrack = project->inputs.sound_path;
    frames.seekable = true;
    return frames;
}

static AgStatus check_length(const Project *project, const Output *output, AgError *error) {
    if (project->duration > 0)
        return AG_OK;
    const char *source = project->request->stages[0];
    bool endless = output->span == SPAN_FRAMES
                       ? output->end == AG_UNTIL_THE_END
                       : output->span == SPAN_WHOLE && ag_is_video_file(output->job.path);
    if (endless && project->source.still)
        return WRONG_USAGE(error,
                           "'%s' has no length of its own: give '%s' one, such as --duration 10s "
                           "or --frames 0:300",
                           source, output->job.path);
    if (ag_look_needs(project->look).duration && frames_of(project, output).end > 1)
        return WRONG_USAGE(error,
                           "a value runs to the end, and '%s' has no length of its own: give one, "
                           "such as --duration 10s",
                           source);
    return AG_OK;
}

static AgStatus check_output(Project *project, const Output *output, AgError *error) {
    if (is_standard_output(output) && is_terminal(STDOUT_FILENO))
        return WRONG_USAGE(error, "-o %s writes to standard output: send that to a pipe or a file",
                           output->job.path);
    if (is_standard_output(output) && output->dump)
        return WRONG_USAGE(error, "--dump names its files after the output, which must be a file");
    AgExport job;
    AG_TRY(frame_output(project, output, &job, error));
    AgStatus status = ag_export_check(&job, error);
    if (status != AG_OK)
        return status == AG_ERROR_UNSUPPORTED ? AG_ERROR_INVALID : status;
    AG_TRY(check_inputs(project, output, error));
    return check_length(project, output, error);
}

AgStatus check_outputs(Project *project, AgError *error) {
    for (int i = 0; i < project->request->output_count; i++)
        AG_TRY(check_output(project, &project->request->outputs[i], error));
    return AG_OK;
}

/* They have the same frames, background and framing. */
static AgStatus write_together(Run *run, const Output *outputs, int count, AgError *error) {
    Project *project = &run->project;
    AgFrames frames = frames_of(project, outputs);
    AgExport jobs[MAX_TOGETHER];
    for (int i = 0; i < count; i++) {
        AG_TRY(frame_output(project, &outputs[i], &jobs[i], error));
        jobs[i].progress = follow_tile;
        jobs[i].notice = print_notice;
        jobs[i].user = run;
    }

    /* Standard output leaves no file to clear up, and its reader may never let a frame finish. */
    handle_signals(is_standard_output(outputs) ? SIG_DFL : note_signal);
    run->timings.count = 0;
    if (!run->pictures)
        run->progress = progress_begin();
    AgStatus status = ag_export_frames_all(run->renderer, &project->picture, jobs, count, &frames);
    if (!run->pictures || run->project.request->timings)
        progress_end(&run->progress);
    if (status == AG_OK && run->project.request->timings)
        timings_print(&run->timings, outputs->job.path);
    return copy_failure(run->renderer, status, error);
}

/* Outputs of the same many frames share one pass, in which a moving source is decoded once. */
static bool go_together(const Project *project, const Output *a, const Output *b) {
    AgFrames first = frames_of(project, a), second = frames_of(project, b);
    return first.first == second.first && first.end == second.end && first.end - first.first > 1 &&
           a->background == b->background && a->crop.text == b->crop.text &&
           a->keeps_shape == b->keeps_shape && (!a->crop.text || a->size == b->size) && !a->dump &&
           !b->dump && !is_standard_output(a) && !is_standard_output(b) &&
           !project->request->timings;
}

/* Writes each pass and layer as the output was written. */
static AgStatus write_dump(Run *run, Output output, AgError *error) {
    Project *project = &run->project;
    AgPicture *picture = &project->picture;
    const char *path = output.job.path;
    AgExport job;
    AG_TRY(frame_output(project, &output, &job, error));
    char name[PATH_MAX];
    output.job.path = name;
    output.job.supersample = 1;
    for (int number = 1; !interruption; number++) {
        /* The passes depend on the source's size and format. */
        if (project->footage)
            AG_TRY(project_read(project, 0, &(bool){false}, error));
        AgPassInfo shown;
        AG_TRY(copy_failure(
            run->renderer, ag_picture_show_next(run->renderer, picture, &job.view, &shown), error));
        if (!picture->chain.show_pass && !picture->chain.show_layer)
            break;
        AG_TRY(name_dump(name, path, number, shown.label, error));
        AG_TRY(check_output(project, &output, error));
        AG_TRY(write_together(run, &output, 1, error));
    }
    return AG_OK;
}

AgStatus write_outputs(Run *run, AgError *error) {
    const Request *request = run->project.request;
    const Output *end = request->outputs + request->output_count;
    for (const Output *next = request->outputs; next < end && !interruption;) {
        const Output *first = next++;
        while (next < end && next - first < MAX_TOGETHER && go_together(&run->project, first, next))
            next++;
        AG_TRY(write_together(run, first, (int)(next - first), error));
        if (first->dump)
            AG_TRY(write_dump(run, *first, error));
    }
    return AG_OK;
}
