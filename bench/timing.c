#include "bench/timing.h"

#include "bench/bench.h"
#include "renderer/services.h"
#include "system/process.h"

#include <math.h>
#include <stdio.h>
#include <sys/resource.h>
#include <time.h>

enum { MIN_RUNS = 3, MAX_RUNS = 2000, MAX_PASSES = 128 };
static const double BUDGET_SECONDS = 0.6;

static double processor_seconds(void) {
    struct rusage children;
    getrusage(RUSAGE_CHILDREN, &children);
    return (double)clock() / CLOCKS_PER_SEC +
           (double)(children.ru_utime.tv_sec + children.ru_stime.tv_sec) +
           (double)(children.ru_utime.tv_usec + children.ru_stime.tv_usec) / 1e6;
}

static double (*now)(void) = ag_clock_seconds;

void use_processor_time(void) {
    now = processor_seconds;
}

void best_times(void (*first)(void *), void (*second)(void *), void *user, double times[2]) {
    void (*const works[])(void *) = {first, second};
    int count = second ? 2 : 1;
    for (int i = 0; i < count; i++) {
        works[i](user);
        times[i] = INFINITY;
    }
    double end = now() + BUDGET_SECONDS * count;
    for (int run = 0; run < MIN_RUNS || (run < MAX_RUNS && now() < end); run++) {
        for (int i = 0; i < count; i++) {
            double start = now();
            works[i](user);
            times[i] = fmin(times[i], (now() - start) * 1e3);
        }
    }
}

double best_time(void (*job)(void *), void *user) {
    double times[2];
    best_times(job, NULL, user, times);
    return times[0];
}

typedef struct Frames {
    AgRenderer *renderer;
    const AgPicture *picture;
    AgView view;
    AgRenderTarget target;
} Frames;

static void draw_frame(void *user) {
    Frames *frames = user;
    ag_view_advance(&frames->view, 1.0 / 60);
    MUST_RENDER(frames->renderer,
                ag_update_picture(frames->renderer, frames->picture, &frames->view));
    MUST_RENDER(frames->renderer, ag_render_picture(frames->renderer, frames->picture,
                                                    &frames->view, &frames->target));
    ag_finish(frames->renderer);
}

static Frames open_frames(const Bench *bench, const AgPicture *picture) {
    Frames frames = {bench->renderer, picture, ag_view(bench->width, bench->height),
                     ag_color_target(bench->width, bench->height, AG_FORMAT_RGBA8)};
    frames.target.encoding = AG_ENCODING_SRGB;
    MUST_RENDER(bench->renderer, ag_chain_state_create(bench->renderer, &frames.view.state));
    return frames;
}

static void close_frames(const Frames *frames) {
    ag_chain_state_destroy(frames->renderer, frames->view.state);
    ag_release(frames->renderer, frames->target.id);
}

double picture_time(const Bench *bench, const AgPicture *picture) {
    Frames frames = open_frames(bench, picture);
    double milliseconds = best_time(draw_frame, &frames);
    close_frames(&frames);
    return milliseconds;
}

double picture_row(const Bench *bench, const char *name, const AgPicture *picture) {
    AgPicture timed = *picture;
    timed.chain.timed = bench->passes;
    Frames frames = open_frames(bench, &timed);
    double milliseconds = best_time(draw_frame, &frames), bytes = 0;
    row(name, milliseconds);

    AgPassInfo passes[MAX_PASSES];
    int count = ag_chain_passes(bench->renderer, frames.view.state, passes, MAX_PASSES);
    if (count > MAX_PASSES)
        die(name, "too many passes");
    for (const AgPassInfo *pass = passes; pass < passes + count; pass++) {
        bytes += (double)pass->width * pass->height * (double)ag_format_size(pass->format);
        if (bench->passes)
            fprintf(stderr, "%8.2f ms  %5dx%-5d %-8s %s\n", pass->milliseconds, pass->width,
                    pass->height, ag_format_name(pass->format), pass->label);
    }
    work(count, bytes / 1e6);
    close_frames(&frames);
    return milliseconds;
}

static void run_command(void *user) {
    const char *const *arguments = *(const char *const **)user;
    static AgExit exit;
    static char output[1 << 16];
    AgProcess process;
    MUST(ag_process_start(&process, arguments, AG_PIPE_READ_BYTES, &bench_error));
    while (ag_process_read(&process, output, sizeof output) == sizeof output)
        continue;
    ag_process_finish(&process, &exit);
    if (exit.failed)
        die(arguments[0], exit.log);
}

double command_time(const char *const *arguments) {
    return best_time(run_command, &arguments);
}

double command_time_once(const char *const *arguments) {
    double start = now();
    run_command(&arguments);
    return (now() - start) * 1e3;
}
