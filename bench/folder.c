/* A folder of photographs through a LUT, a vignette and a resize. vips has no 3D LUT and no
 * vignette, so it gets the cheaper job: a curve for each channel, and a mask that is made
 * beforehand. */
#include "bench/bench.h"

#include <stdio.h>
#include <stdlib.h>

enum { LUT_SIZE = 33 };

static const char name[] = "command: 100 JPEGs, halved, LUT, vignette";

/* GNU time leaves the peak memory in a file. */
#define RENDER(folder)                                                       \
    "env time -f %M -o peak '" BUILD_FOLDER "/cli/afterglow' render " folder \
    " -e lut file=warm.cube -e vignette --size 50% -o 'done/{name}.jpg'"

static const char copies[] = "rm -rf few many; mkdir few many; for i in $(seq 100); do "
                             "ln in.jpg many/$i.jpg; done; ln many/?.jpg many/10.jpg few";
static const char vips_tables[] = "vips identity curves.v --bands 3; vips thumbnail in.jpg small.v "
                                  "$1; vips linear small.v mask.v 0 0.8";
static const char vips_loop[] = "for file in many/*; do vips thumbnail $file small.v $1; "
                                "vips maplut small.v graded.v curves.v; "
                                "vips multiply graded.v mask.v \"done/${file#*/}[Q=92]\"; done";

static double shell_time(const char *script, const Bench *bench) {
    char side[16];
    snprintf(side, sizeof side, "%d",
             (bench->width > bench->height ? bench->width : bench->height) / 2);
    return command_time_once((const char *[]){"sh", "-ec", script, "sh", side, NULL});
}

static double peak_megabytes(void) {
    char text[32];
    FILE *file = fopen("peak", "r");
    if (!file || !fgets(text, sizeof text, file))
        die("peak", "it was not written");
    fclose(file);
    return strtod(text, NULL) * 1024 / 1e6;
}

static void write_lut(void) {
    FILE *file = fopen("warm.cube", "w");
    if (!file)
        die("warm.cube", "it cannot be written");
    fprintf(file, "LUT_3D_SIZE %d\n", LUT_SIZE);
    const double step = 1.0 / (LUT_SIZE - 1);
    for (int b = 0; b < LUT_SIZE; b++)
        for (int g = 0; g < LUT_SIZE; g++)
            for (int r = 0; r < LUT_SIZE; r++)
                fprintf(file, "%.6f %.6f %.6f\n", r * step, (0.9 * g + 0.1 * r) * step,
                        0.9 * b * step);
    fclose(file);
}

BENCH(folder) {
    if (!wanted(name))
        return;
    MUST(ag_image_save(&bench->photo, "in.jpg", &bench_error));
    write_lut();
    shell_time(copies, bench);
    shell_time(RENDER("few"), bench);
    double for_few = peak_megabytes();
    row(name, shell_time(RENDER("many"), bench));
    if (bench->peers) {
        shell_time(vips_tables, bench);
        peer("vips", shell_time(vips_loop, bench));
    }
    note("%.0f MB of memory; %.0f for 10", peak_megabytes(), for_few);
}
