/* The afterglow command as a whole process, beside other programs that do the same job. The peers
 * keep their defaults, and so work on sRGB codes, where Afterglow works in linear light. */
#include "bench/bench.h"

#include "base/numbers.h"

#include <stdio.h>
#include <sys/stat.h>

static const char program[] = BUILD_FOLDER "/cli/afterglow";
#define AFTERGLOW program, "render"
#define FFMPEG "ffmpeg", "-nostdin", "-v", "error", "-y", "-i"

static double megabytes(const char *path) {
    struct stat info;
    if (stat(path, &info) != 0)
        die(path, "it was not written");
    return (double)info.st_size / 1e6;
}

BENCH(command) {
    char half[32];
    snprintf(half, sizeof half, "%dx%d", bench->width / 2, bench->height / 2);
    const struct {
        const char *name, *output;
        const char *ours[16], *vips[16], *ffmpeg[16];
    } jobs[] = {
        {"command: JPEG, blur 8, PNG",
         "out.png",
         {AFTERGLOW, "in.jpg", "-e", "blur", "sigma=8", "-o", "out.png"},
         {"vips", "gaussblur", "in.jpg", "out.png", "8"},
         {FFMPEG, "in.jpg", "-vf", "gblur=sigma=8", "out.png"}},
        {"command: JPEG, blur 32, JPEG",
         "out.jpg",
         {AFTERGLOW, "in.jpg", "-e", "blur", "sigma=32", "-o", "out.jpg"},
         {"vips", "gaussblur", "in.jpg", "out.jpg[Q=92]", "32"},
         {FFMPEG, "in.jpg", "-vf", "gblur=sigma=32", "-q:v", "2", "out.jpg"}},
        {"command: JPEG to PNG",
         "out.png",
         {AFTERGLOW, "in.jpg", "-o", "out.png"},
         {"vips", "copy", "in.jpg", "out.png"},
         {FFMPEG, "in.jpg", "out.png"}},
        {"command: JPEG, halved, PNG",
         "out.png",
         {AFTERGLOW, "in.jpg", "--size", half, "-o", "out.png"},
         {"vips", "resize", "in.jpg", "out.png", "0.5"},
         {FFMPEG, "in.jpg", "-s", half, "out.png"}},
    };
    MUST(ag_image_save(&bench->photo, "in.jpg", &bench_error));
    for (int i = 0; i < AG_COUNT(jobs); i++) {
        if (!wanted(jobs[i].name))
            continue;
        row(jobs[i].name, command_time(jobs[i].ours));
        if (!bench->peers)
            continue;
        double ours = megabytes(jobs[i].output);
        peer("vips", command_time(jobs[i].vips));
        double vips = megabytes(jobs[i].output);
        peer("ffmpeg", command_time(jobs[i].ffmpeg));
        note("%.2f MB; vips %.2f, ffmpeg %.2f", ours, vips, megabytes(jobs[i].output));
    }
}
