/* What reads and screenshots add to a frame: the photograph, through a vignette, into a window. */
#include "bench/bench.h"

#include "base/numbers.h"

#include <afterglow/afterglow.h>

#include <time.h>

enum { ROUNDS = 3, SCREENSHOTS = 5 };

typedef struct Viewer {
    AgRenderer *renderer;
    AgPicture picture;
    AgImage image; /* the size of what is read */
    AgReader *reader;
    AgProbe *probe;
    AgRenderTarget copy;
    void (*extra)(struct Viewer *); /* follows the drawing; may be NULL */
    int saved;
} Viewer;

static void draw_frame(void *user) {
    Viewer *viewer = user;
    MUST_RENDER(viewer->renderer,
                ag_render_picture(viewer->renderer, &viewer->picture, NULL, NULL));
    if (viewer->extra)
        viewer->extra(viewer);
    ag_finish(viewer->renderer);
}

static AgTexture frame_of(const Viewer *viewer) {
    return ag_target_color(ag_window_target(viewer->renderer));
}

static void read_later(Viewer *viewer) {
    const AgImage *image = &viewer->image;
    while (ag_reader_poll(viewer->reader, 0, &(AgRead){0}))
        MUST_RENDER(viewer->renderer, ag_reader_take(viewer->reader, image));
    MUST_RENDER(viewer->renderer,
                ag_reader_start(viewer->reader, frame_of(viewer),
                                (AgRect){0, 0, image->width, image->height}, image->format, 0));
}

static void read_now(Viewer *viewer) {
    MUST_RENDER(viewer->renderer,
                ag_read(viewer->renderer, frame_of(viewer), 0, 0, &viewer->image));
}

static void probe(Viewer *viewer) {
    MUST_RENDER(viewer->renderer, ag_probe_frame(viewer->probe, NULL, AG_VISIBLE, 0));
}

static void preserve(Viewer *viewer) {
    MUST_RENDER(viewer->renderer, ag_preserve(viewer->renderer, NULL, &viewer->copy));
}

/* The two kinds of frame take turns, as the difference may be less than the machine's drift. */
static void time_extra(Viewer *viewer, const char *name, void (*extra)(Viewer *), AgImage image) {
    if (!wanted(name))
        return;
    viewer->image = image;
    MUST_RENDER(viewer->renderer, ag_reader_create(viewer->renderer, 4, &viewer->reader));
    double best[2] = {INFINITY, INFINITY};
    for (int i = 0; i < 2 * ROUNDS; i++) {
        viewer->extra = i % 2 ? extra : NULL;
        best[i % 2] = fmin(best[i % 2], best_time(draw_frame, viewer));
    }
    viewer->extra = NULL;
    ag_reader_destroy(viewer->reader);
    row(name, best[1]);
    note("%+.1f%% on a frame of %.2f ms", 100 * (best[1] / best[0] - 1), best[0]);
}

static double thread_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void count_saved(const char *path, const AgError *failure, void *user) {
    if (failure)
        die(path, failure->message);
    ((Viewer *)user)->saved++;
}

/* In milliseconds, over every call from the key's press to the finished file. */
typedef struct Cost {
    double thread, waited;
} Cost;

static Cost take_screenshot(Viewer *viewer, AgScreenshots *queue) {
    Cost cost = {0};
    for (int frame = 0, before = viewer->saved; viewer->saved == before; frame++) {
        draw_frame(viewer);
        double thread = thread_seconds(), wall = ag_clock_seconds();
        ag_screenshots_poll(queue);
        if (frame == 0)
            MUST_RENDER(viewer->renderer, ag_screenshot(queue, NULL, "screenshot.png"));
        cost.thread += 1e3 * (thread_seconds() - thread);
        cost.waited += 1e3 * (ag_clock_seconds() - wall);
    }
    return cost;
}

static void time_screenshots(Viewer *viewer) {
    const char *name = "screenshot, render thread";
    if (!wanted(name))
        return;
    AgScreenshots *queue;
    MUST_RENDER(viewer->renderer,
                ag_screenshots_create(viewer->renderer, count_saved, viewer, &queue));
    draw_frame(viewer);
    MUST_RENDER(viewer->renderer, ag_screenshots_prepare(queue, NULL));
    double worst = 0, least_waited = INFINITY;
    for (int i = 0; i < SCREENSHOTS; i++) {
        Cost cost = take_screenshot(viewer, queue);
        worst = fmax(worst, cost.thread);
        least_waited = fmin(least_waited, cost.waited);
    }
    ag_screenshots_destroy(queue);
    row(name, worst);
    note("its processor time, the worst of %d; by the clock, at best %.2f ms", SCREENSHOTS,
         least_waited);
}

BENCH(readback) {
    AgEffect vignette = ag_effect("vignette");
    Viewer viewer = {bench->renderer, ag_image_picture(ag_texture_from_image(bench->photo)),
                     .copy = ag_color_target(0, 0, AG_FORMAT_NONE)};
    viewer.picture.chain = ag_chain(&vignette, 1);
    ag_window_target(bench->renderer)->width = bench->width;
    ag_window_target(bench->renderer)->height = bench->height;
    MUST_RENDER(bench->renderer, ag_probe_create(bench->renderer, &viewer.probe));
    AgImage whole;
    MUST(ag_image_create(&whole, bench->width, bench->height, AG_FORMAT_SRGBA8, &bench_error));
    AgImage pixel = ag_image_crop(&whole, (AgRect){0, 0, 1, 1});

    time_screenshots(&viewer);
    time_extra(&viewer, "frame, reading one pixel", read_later, pixel);
    time_extra(&viewer, "frame, waiting for one pixel", read_now, pixel);
    time_extra(&viewer, "frame, reading all of it", read_later, whole);
    time_extra(&viewer, "frame, waiting for all of it", read_now, whole);
    time_extra(&viewer, "frame, probed", probe, pixel);
    time_extra(&viewer, "frame, preserved", preserve, pixel);
    ag_probe_destroy(viewer.probe);
    ag_image_free(&whole);
}
