/* Occlusion and reflections beside their peers, for error as well as time. Errors are RMS in sRGB
 * codes against a ray tracer, on an even spread of the pixels. */
#include "bench/bench.h"

#include "base/numbers.h"
#include "bench/pmndrs.h"
#include "support/tracer.h"

#include <afterglow/readback.h>

#include <stdio.h>
#include <string.h>

enum { MAX_PROBES = 20000 };

typedef struct Probe {
    int x, y;
    float light; /* the true green */
} Probe;

typedef struct Yard {
    World world;
    AgImage color, depth;
    Probe probes[MAX_PROBES];
    int count;
} Yard;

static Yard *open_yard(const Bench *bench) {
    static Yard yard;
    yard.world = cluttered_yard();
    yard.count = 0;
    MUST(
        ag_image_create(&yard.color, bench->width, bench->height, AG_FORMAT_RGBA32F, &bench_error));
    MUST(ag_image_create(&yard.depth, bench->width, bench->height, AG_FORMAT_R32F, &bench_error));
    trace_picture(&yard.world, &yard.color, &yard.depth);
    return &yard;
}

static void close_yard(Yard *yard) {
    ag_image_free(&yard->color);
    ag_image_free(&yard->depth);
}

static Probe probe_at(const Bench *bench, int index) {
    return (Probe){(int)(fmod(index * 0.6180339887, 1) * bench->width),
                   (int)((int64_t)index * bench->height / MAX_PROBES)};
}

/* Of the image's light, raised to a power. */
static double error_of(const Yard *yard, const AgImage *image, float power) {
    double sum = 0;
    for (const Probe *probe = yard->probes; probe < yard->probes + yard->count; probe++) {
        float code = ((const uint8_t *)ag_image_row(image, probe->y))[4 * probe->x + 1];
        float light = powf(ag_srgb_to_linear(code / 255), power);
        sum += pow(ag_linear_to_srgb(light) - ag_linear_to_srgb(probe->light), 2);
    }
    return 255 * sqrt(sum / yard->count);
}

/* Starts the effect's row, and returns its error. */
static double measure(const Bench *bench, const char *name, const Yard *yard, AgEffect effect) {
    AgRenderer *renderer = bench->renderer;
    AgRenderTarget source = ag_color_target(bench->width, bench->height, AG_FORMAT_RGBA16F);
    MUST_RENDER(renderer, ag_copy(renderer, ag_texture_from_image(yard->color), &source));
    AgPicture picture = ag_image_picture(ag_target_color(&source));
    picture.depth = ag_texture_from_image(yard->depth);
    picture.camera = &yard->world.camera;
    picture.chain = ag_chain(&effect, 1);
    picture_row(bench, name, &picture);

    AgImage image;
    AgRenderTarget result = ag_color_target(bench->width, bench->height, AG_FORMAT_RGBA16F);
    MUST(ag_image_create(&image, bench->width, bench->height, AG_FORMAT_SRGBA8, &bench_error));
    MUST_RENDER(renderer, ag_render_picture(renderer, &picture, NULL, &result));
    MUST_RENDER(renderer, ag_read(renderer, ag_target_color(&result), 0, 0, &image));
    double error = error_of(yard, &image, 1);
    ag_image_free(&image);
    return error;
}

/* With `fits`, the peer gets whichever intensity suits it best. */
static double peer_error(const Yard *yard, const char *job, bool fits) {
    char path[4096];
    AgImage image;
    snprintf(path, sizeof path, "%s/%s.png", PMNDRS_FOLDER, job);
    MUST(ag_image_load(&image, path, &bench_error));
    double least = error_of(yard, &image, 1);
    for (int step = -24; fits && step <= 24; step++)
        least = fmin(least, error_of(yard, &image, exp2f((float)step / 8)));
    ag_image_free(&image);
    return least;
}

static void compare(const Bench *bench, const char *name, Yard *yard, AgEffect effect,
                    const char *const *jobs, int count) {
    char errors[128];
    int length = snprintf(errors, sizeof errors, "error %.1f", measure(bench, name, yard, effect));
    double milliseconds[MAX_PMNDRS_JOBS];
    if (bench->peers)
        pmndrs_times(&yard->color, &yard->depth, jobs, count, milliseconds);
    for (int i = 0; bench->peers && i < count; i++) {
        peer(jobs[i], milliseconds[i]);
        length +=
            snprintf(errors + length, sizeof errors - (size_t)length, "%s %s %.1f", i ? "," : ";",
                     jobs[i], peer_error(yard, jobs[i], strcmp(effect.type->name, "ssao") == 0));
    }
    note("%s", errors);
    close_yard(yard);
}

BENCH(traced_occlusion) {
    static const char name[] = "ssao, against ray tracing";
    static const char *const jobs[] = {"n8ao", "n8ao-half", "GTAOPass"};
    if (!wanted(name))
        return;
    Yard *yard = open_yard(bench);
    for (size_t i = 0; i < (size_t)bench->width * (size_t)bench->height * 4; i++)
        ((float *)yard->color.pixels)[i] = 1;
    for (; yard->count < MAX_PROBES; yard->count++) {
        Probe probe = probe_at(bench, yard->count);
        probe.light = (float)trace_visibility(&yard->world, &yard->color, probe.x, probe.y, 1);
        yard->probes[yard->count] = probe;
    }
    compare(bench, name, yard, ag_effect("ssao"), jobs, AG_COUNT(jobs));
}

/* The error is over those pixels of a mirror floor whose reflection the camera also sees, clear
 * of the band along the frame's edge where ours fades by design. */
BENCH(traced_reflections) {
    static const char name[] = "reflections, against ray tracing";
    static const char *const jobs[] = {"SSRPass"};
    if (!wanted(name))
        return;
    Yard *yard = open_yard(bench);
    for (int i = 0; i < MAX_PROBES; i++) {
        Probe probe = probe_at(bench, i);
        Reflection truth = trace_reflection(&yard->world, &yard->color, probe.x, probe.y);
        probe.light = truth.color[1];
        if (truth.is_floor && truth.is_visible && truth.margin > 0.08)
            yard->probes[yard->count++] = probe;
    }
    AgEffect effect = ag_effect("reflections");
    MUST(ag_effect_parse(&effect, "reflectance", "1", &bench_error));
    MUST(ag_effect_parse(&effect, "tilt", "180", &bench_error));
    compare(bench, name, yard, effect, jobs, AG_COUNT(jobs));
}
