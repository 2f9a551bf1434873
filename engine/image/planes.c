#include "image/plane_rows.h"

#include "base/fail.h"
#include "base/numbers.h"
#include "system/thread.h"

#include <stdlib.h>

enum { BAND_ROWS = 64 };

const AgColorMatrix ag_bt601 = {AG_MATRIX_YCBCR, 0.299f, 0.114f};
const AgColorMatrix ag_bt709 = {AG_MATRIX_YCBCR, 0.2126f, 0.0722f};

static int component_count(const AgPlaneFormat *format) {
    return (format->order == AG_PLANES_GREY ? 1 : 3) + format->alpha;
}

static size_t sample_size(const AgPlaneFormat *format) {
    return format->bits > 8 ? 2 : 1;
}

/* All but where it starts. */
static AgPlane shape_of(const AgPlaneFormat *format, int component) {
    bool second_or_third = component == 1 || component == 2;
    AgPlane plane = {
        .width = ag_ceil_div(format->width, second_or_third ? 1 << format->shift_x : 1),
        .height = ag_ceil_div(format->height, second_or_third ? 1 << format->shift_y : 1),
        .step = format->order == AG_PLANES_PACKED ? component_count(format) : 1,
    };
    plane.stride = sample_size(format) * (size_t)plane.step * (size_t)plane.width;
    bool chroma = second_or_third && format->matrix.kind != AG_MATRIX_NONE;
    bool full = format->full_range || component == AG_ALPHA_PLANE;
    float unit = (float)(1 << (format->bits - 8));
    plane.zero = unit * (float)(chroma ? 128 : full ? 0 : 16);
    plane.range = full ? 256 * unit - 1 : unit * (chroma ? 224.0f : 219.0f);
    return plane;
}

static size_t offset_of(const AgPlaneFormat *format, int component) {
    size_t offset = 0;
    for (int i = 0; i < component; i++) {
        AgPlane plane = shape_of(format, i);
        offset += sample_size(format) * (size_t)plane.width * (size_t)plane.height;
    }
    return offset;
}

AgPlane ag_plane(const AgPlanes *planes, int component) {
    const AgPlaneFormat *format = &planes->format;
    AgPlane plane = shape_of(format, component);
    plane.bytes =
        planes->bytes + (format->order == AG_PLANES_PACKED ? sample_size(format) * (size_t)component
                                                           : offset_of(format, component));
    return plane;
}

AgStatus ag_planes_create(AgPlanes *planes, const AgPlaneFormat *format, int image_width,
                          AgError *error) {
    *planes = (AgPlanes){*format, .size = offset_of(format, component_count(format))};
    int blocks = ag_ceil_div(ag_max(format->width, image_width), AG_BLOCK);
    planes->scratch_stride = (size_t)(blocks + 4) * AG_BLOCK;
    planes->scratch =
        calloc(planes->scratch_stride * AG_SCRATCH_ROWS * (size_t)ag_worker_count(), sizeof(float));
    /* The last block may read past the last row. */
    planes->bytes = calloc(1, planes->size + sizeof(uint16_t[4 * AG_BLOCK]));
    if (planes->scratch && planes->bytes)
        return AG_OK;
    ag_planes_free(planes);
    return AG_OUT_OF_MEMORY(error);
}

void ag_planes_free(AgPlanes *planes) {
    free(planes->scratch);
    free(planes->bytes);
    *planes = (AgPlanes){0};
}

float *ag_scratch_row(const AgPlanes *planes, int worker, int row) {
    return planes->scratch + planes->scratch_stride * (size_t)(worker * AG_SCRATCH_ROWS + row) +
           AG_BLOCK;
}

typedef struct Bands {
    int height;
    void *context;
    void (*convert)(void *context, int top, int bottom, int worker);
} Bands;

static void convert_band(void *context, int band, int worker) {
    const Bands *bands = context;
    bands->convert(bands->context, band * BAND_ROWS, ag_min((band + 1) * BAND_ROWS, bands->height),
                   worker);
}

void ag_convert_bands(const AgPlanes *planes, void *context,
                      void (*convert)(void *context, int top, int bottom, int worker)) {
    Bands bands = {planes->format.height, context, convert};
    ag_run_jobs(
        (AgJobs){ag_ceil_div(bands.height, BAND_ROWS), ag_worker_count(), &bands, convert_band});
}
