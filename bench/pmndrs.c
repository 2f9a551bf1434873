#include "bench/pmndrs.h"

#include "system/process.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void write_floats(const char *path, const AgImage *image) {
    FILE *file = fopen(path, "wb");
    size_t count = (size_t)image->width * (size_t)image->height;
    if (!file || fwrite(image->pixels, ag_format_size(image->format), count, file) != count ||
        fclose(file) != 0)
        die(path, "cannot write it");
}

void pmndrs_times(const AgImage *color, const AgImage *depth, const char *const *jobs, int count,
                  double *milliseconds) {
    write_floats(PMNDRS_FOLDER "/color.f32", color);
    write_floats(PMNDRS_FOLDER "/depth.f32", depth);
    char width[16], height[16];
    snprintf(width, sizeof width, "%d", color->width);
    snprintf(height, sizeof height, "%d", color->height);
    const char *arguments[8 + MAX_PMNDRS_JOBS] = {"xvfb-run",    "-a",  "node", PMNDRS_SCRIPT,
                                                  PMNDRS_FOLDER, width, height};
    memcpy(arguments + 7, jobs, (size_t)count * sizeof *jobs);

    static AgExit exit;
    char output[4096] = "";
    AgProcess process;
    MUST(ag_process_start(&process, arguments, AG_PIPE_READ_BYTES, &bench_error));
    ag_process_read(&process, output, sizeof output - 1);
    ag_process_finish(&process, &exit);
    char *line = output;
    for (int i = 0; i < count; i++) {
        line = strchr(line, ' ');
        if (exit.failed || !line)
            die("pmndrs/postprocessing", exit.log);
        milliseconds[i] = strtod(line, &line);
    }
}
