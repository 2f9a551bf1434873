/* Every effect, from a picture that is on the GPU already to 8-bit sRGB. Beside Movit, that picture
 * is 8-bit sRGB too; beside pmndrs/postprocessing and libplacebo, it is half floats with depth. */
#include "bench/bench.h"

#include "base/numbers.h"
#include "bench/movit.h"
#include "bench/placebo.h"
#include "bench/pmndrs.h"
#include "bench/room.h"

#include <afterglow/lut.h>
#include <afterglow/readback.h>

#include <stdio.h>
#include <string.h>
#include <time.h>

enum { MAX_CHAIN = 10, LUT_SIDE = 33 };

#define GRADE "grade temperature=5500 saturation=1.2 gamma=1.1"

typedef struct Job {
    const char *name;
    const char *chain; /* effects with their parameters, between semicolons */
    MovitJob movit;
    float radius;
    const char *pmndrs;
    PlaceboJob placebo;
} Job;

static const Job byte_jobs[] = {
    {"blur, sigma 2", "blur sigma=2", MOVIT_BLUR, 2},
    {"blur, sigma 8", "blur sigma=8", MOVIT_BLUR, 8},
    {"blur, sigma 32", "blur sigma=32", MOVIT_BLUR, 32},
    {"blur, sigma 200", "blur sigma=200", MOVIT_BLUR, 200},
    {"exposure + grade + vignette", "exposure stops=0.3;" GRADE ";vignette",
     MOVIT_FIVE_COLOR_EFFECTS},
    {"exposure", "exposure stops=0.3", MOVIT_MULTIPLY},
    {"grade", GRADE, MOVIT_GRADE},
    {"vignette", "vignette", MOVIT_VIGNETTE},
    {"bloom", "bloom", MOVIT_GLOW, 20},
    {"sharpen", "sharpen radius=1.5", MOVIT_UNSHARP_MASK, 1.5f},
    {"sharpen, at its default radius", "sharpen"},
    {"sharpen, at a radius of 1", "sharpen radius=1"},
    {"dither", "dither", MOVIT_DITHER},
    {"blend", "blend", MOVIT_OVERLAY},
    {"feedback", "feedback"},
    {"curves", "curves shadows=1 hue=10 tones=0.2,0.5,0.8"},
    {"chroma-key", "chroma-key"},
    {"crt", "crt"},
};

static const Job half_jobs[] = {
    {"HDR bloom", "bloom", .pmndrs = "bloom"},
    {"HDR bloom + tonemap + grade + vignette + grain",
     "bloom;tonemap;grade saturation=1.2;vignette;grain", .pmndrs = "stack"},
    {"HDR fxaa", "fxaa", .pmndrs = "fxaa"},
    {"HDR smaa", "smaa", .pmndrs = "smaa"},
    {"HDR auto-exposure + reinhard", "auto-exposure;tonemap operator=reinhard",
     .pmndrs = "auto-exposure"},
    {"HDR lens-flare", "lens-flare"},
    {"HDR tonemap, reinhard", "tonemap operator=reinhard", .placebo = PLACEBO_REINHARD},
    {"HDR tonemap, aces", "tonemap operator=aces", .pmndrs = "tonemap"},
    {"HDR tonemap, agx", "tonemap operator=agx", .pmndrs = "tonemap-agx"},
    {"HDR grade", "grade saturation=1.2 contrast=1.1", .pmndrs = "grade", .placebo = PLACEBO_GRADE},
    {"HDR lut", "lut", .pmndrs = "lut", .placebo = PLACEBO_LUT},
    {"HDR dither", "dither", .placebo = PLACEBO_DITHER},
    {"HDR vignette", "vignette", .pmndrs = "vignette"},
    {"HDR grain", "grain", .pmndrs = "grain"},
    {"HDR chromatic-aberration", "chromatic-aberration", .pmndrs = "chromatic-aberration"},
    {"HDR lens-distortion", "lens-distortion", .pmndrs = "lens-distortion"},
    {"HDR pixelate", "pixelate size=12", .pmndrs = "pixelate"},
    {"HDR depth-of-field", "depth-of-field focus=5", .pmndrs = "depth-of-field"},
    {"HDR ssao", "ssao", .pmndrs = "ssao"},
    {"HDR outline", "outline", .pmndrs = "outline"},
    {"HDR god-rays", "god-rays", .pmndrs = "god-rays"},
    {"HDR fog", "fog"},
    {"HDR depth-linearize", "depth-linearize"},
};

static AgLutTable identity_cube(void) {
    static float table[LUT_SIDE * LUT_SIDE * LUT_SIDE][3];
    for (int i = 0; i < AG_COUNT(table); i++)
        for (int c = 0, rest = i; c < 3; c++, rest /= LUT_SIDE)
            table[i][c] = (float)(rest % LUT_SIDE) / (LUT_SIDE - 1);
    return ag_lut_table(LUT_SIDE, &table[0][0]);
}

static AgTexture identity_lut(void) {
    static AgTexture lut;
    AgLutTable cube = identity_cube();
    if (!lut.id)
        MUST(ag_lut_create(&lut, NULL, &cube, &bench_error));
    return lut;
}

AgChain parse_chain(const Bench *bench, const char *text) {
    static AgEffect effects[MAX_CHAIN];
    char words[256];
    char *later, *rest;
    int count = 0;
    snprintf(words, sizeof words, "%s", text);
    for (char *part = strtok_r(words, ";", &later); part; part = strtok_r(NULL, ";", &later)) {
        const char *name = strtok_r(part, " ", &rest);
        AgEffect *effect = &effects[count++];
        *effect = ag_effect(name);
        for (char *key; (key = strtok_r(NULL, "=", &rest));)
            MUST(ag_effect_parse(effect, key, strtok_r(NULL, " ", &rest), &bench_error));
        if (strcmp(name, "lut") == 0)
            MUST(ag_effect_set(effect, "file", ag_sampler(identity_lut()), &bench_error));
        if (strcmp(name, "blend") == 0)
            MUST(ag_effect_set(effect, "layer", ag_sampler(ag_texture_from_image(bench->photo)),
                               &bench_error));
    }
    return ag_chain(effects, count);
}

BENCH(effects_on_bytes) {
    AgPicture picture = ag_image_picture(ag_texture_from_image(bench->photo));
    for (const Job *job = byte_jobs; job < byte_jobs + AG_COUNT(byte_jobs); job++) {
        if (!wanted(job->name))
            continue;
        picture.chain = parse_chain(bench, job->chain);
        picture_row(bench, job->name, &picture);
        if (bench->peers && job->movit)
            peer("Movit", movit_time(bench, &bench->photo, job->movit, job->radius));
    }
}

AgImage read_back(const Bench *bench, AgTexture texture, AgFormat format) {
    AgImage image;
    MUST(ag_image_create(&image, bench->width, bench->height, format, &bench_error));
    MUST_RENDER(bench->renderer, ag_read(bench->renderer, texture, 0, 0, &image));
    return image;
}

static void time_browser(const AgImage *color, const AgImage *depth, double *milliseconds) {
    const char *jobs[MAX_PMNDRS_JOBS];
    int count = 0;
    for (int i = 0; i < AG_COUNT(half_jobs); i++)
        if (half_jobs[i].pmndrs && wanted(half_jobs[i].name))
            jobs[count++] = half_jobs[i].pmndrs;
    if (count)
        pmndrs_times(color, depth, jobs, count, milliseconds);
}

BENCH(effects_on_half_floats) {
    AgCamera camera = ag_perspective_camera(50, 0.1f, 100);
    AgRenderTarget scene = draw_hdr_scene(bench, &camera);
    AgPicture picture = ag_image_picture(ag_target_color(&scene));
    picture.depth = ag_target_depth(&scene);
    picture.camera = &camera;
    AgImage color = read_back(bench, picture.image, AG_FORMAT_RGBA32F);
    AgImage depth = read_back(bench, picture.depth, AG_FORMAT_R32F);
    AgLutTable cube = identity_cube();
    double browser[MAX_PMNDRS_JOBS] = {0};
    const double *next = browser;
    if (bench->peers)
        time_browser(&color, &depth, browser);
    for (const Job *job = half_jobs; job < half_jobs + AG_COUNT(half_jobs); job++) {
        if (!wanted(job->name))
            continue;
        picture.chain = parse_chain(bench, job->chain);
        picture_row(bench, job->name, &picture);
        if (bench->peers && job->pmndrs)
            peer("pmndrs", *next++);
        if (bench->peers && job->placebo)
            peer("libplacebo", placebo_time(bench, &color, job->placebo, &cube));
    }
    ag_image_free(&color);
    ag_image_free(&depth);
}

BENCH(effects_resampling) {
    const char *const names[] = {"resample from half the size", "resample from twice the size"};
    for (int i = 0; i < AG_COUNT(names); i++) {
        if (!wanted(names[i]))
            continue;
        Bench source = *bench;
        source.width = i ? bench->width * 2 : bench->width / 2;
        source.height = i ? bench->height * 2 : bench->height / 2;
        AgRenderTarget target = ag_color_target(source.width, source.height, AG_FORMAT_RGBA16F);
        MUST_RENDER(bench->renderer,
                    ag_copy(bench->renderer, ag_texture_from_image(bench->photo), &target));
        AgPicture picture = ag_image_picture(ag_target_color(&target));
        picture_row(bench, names[i], &picture);
        if (!bench->peers)
            continue;
        AgImage bytes = read_back(&source, picture.image, AG_FORMAT_SRGBA8);
        AgImage floats = read_back(&source, picture.image, AG_FORMAT_RGBA32F);
        peer("Movit", movit_time(bench, &bytes, MOVIT_RESAMPLE, 0));
        peer("libplacebo", placebo_time(bench, &floats, PLACEBO_RESAMPLE, &(AgLutTable){0}));
        ag_image_free(&bytes);
        ag_image_free(&floats);
    }
}

static double thread_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

BENCH(processor) {
    const char *name = "calling thread's time for ten effects";
    if (!wanted(name))
        return;
    AgRenderer *renderer = bench->renderer;
    AgPicture picture = ag_image_picture(ag_texture(16, 16, AG_FORMAT_SRGBA8));
    picture.chain = parse_chain(bench, "chromatic-aberration;exposure;" GRADE
                                       ";tonemap;lut;vignette;exposure;grade;grain;dither");
    AgRenderTarget target = ag_color_target(16, 16, AG_FORMAT_SRGBA8);
    double best = INFINITY;
    for (int frame = 0; frame < 500; frame++) {
        double start = thread_milliseconds();
        MUST_RENDER(renderer, ag_render_picture(renderer, &picture, NULL, &target));
        best = fmin(best, thread_milliseconds() - start);
        ag_finish(renderer);
    }
    row(name, best);
    note("the driver's share included; passes: %d", ag_chain_passes(renderer, NULL, NULL, 0));
}
