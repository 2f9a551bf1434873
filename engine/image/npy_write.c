/* NumPy's own format: a Python dictionary that describes an array, and then its numbers. */
#include "base/fail.h"
#include "image/encoder.h"
#include "image/pixels.h"
#include "image/samples.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HEADER_SIZE = 128, PREAMBLE_SIZE = 10, BATCH_ROWS = 32 };

typedef struct Npy {
    uint8_t *rows;
} Npy;

static AgStatus begin(AgImageFile *file, AgError *error) {
    Npy *npy = file->state;
    int channels = ag_stored_channels(file->format, file->options.opaque);
    npy->rows = malloc(BATCH_ROWS * ag_format_size(file->format) * (size_t)file->width);
    if (!npy->rows)
        return AG_OUT_OF_MEMORY(error);
    bool floats = file->format == AG_FORMAT_R32F || file->format == AG_FORMAT_RGBA32F;
    char shape[64], dictionary[HEADER_SIZE], header[HEADER_SIZE + 1] = "\x93NUMPY\1";
    snprintf(shape, sizeof shape, "%d, %d%s", file->height, file->width,
             channels == 1   ? ""
             : channels == 3 ? ", 3"
                             : ", 4");
    snprintf(dictionary, sizeof dictionary,
             "{'descr': '%c%c%zu', 'fortran_order': False, 'shape': (%s)}",
             ag_machine_is_big_endian() ? '>' : '<', floats ? 'f' : 'u',
             ag_sample_size(file->format), shape);
    header[PREAMBLE_SIZE - 2] = HEADER_SIZE - PREAMBLE_SIZE;
    snprintf(header + PREAMBLE_SIZE, sizeof header - PREAMBLE_SIZE, "%-*s\n",
             HEADER_SIZE - PREAMBLE_SIZE - 1, dictionary);
    return ag_output_write(&file->output, header, HEADER_SIZE, error);
}

static AgStatus write_strip(AgImageFile *file, const AgImage *strip, AgError *error) {
    const Npy *npy = file->state;
    for (int y = 0; y < strip->height; y += BATCH_ROWS) {
        AgImage batch = ag_image_rows(strip, y, BATCH_ROWS);
        AG_TRY(ag_output_write(&file->output, npy->rows,
                               ag_pack_rows(npy->rows, &batch, file->options.opaque), error));
    }
    return AG_OK;
}

static void release(AgImageFile *file) {
    free(((Npy *)file->state)->rows);
}

const AgEncoder ag_npy_encoder = {
    .extensions = ".npy",
    .stored = AG_STORED_AS_OFFERED,
    .holds = AG_HOLDS_ALPHA,
    .state_size = sizeof(Npy),
    .begin = begin,
    .write = write_strip,
    .release = release,
};
