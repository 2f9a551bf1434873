/* OpenEXR writes the file's structure. The rows are compressed here, in its ZIPS form, because
 * ISA-L on several threads is many times as fast as its own zlib. */
#include "base/fail.h"
#include "base/numbers.h"
#include "image/deflate.h"
#include "image/encoder.h"
#include "image/exr_channels.h"
#include "image/samples.h"
#include "system/thread.h"

#include <openexr.h>

#include <stdlib.h>
#include <string.h>

typedef struct Worker {
    AgDeflater deflater;
    uint8_t *shuffled, *packed;
    size_t packed_size;
    uint8_t planes[]; /* the row, one channel after another */
} Worker;

typedef struct Exr {
    exr_context_t context;
    int channel_count, worker_count;
    size_t row_size;
    Worker *workers[AG_MAX_WORKERS];
    uint64_t position;
    AgError failure; /* the first */
} Exr;

static int64_t write_bytes(exr_const_context_t context, void *user, const void *bytes,
                           uint64_t size, uint64_t offset, exr_stream_error_func_ptr_t report) {
    (void)context, (void)report;
    AgImageFile *file = user;
    Exr *exr = file->state;
    if ((offset != exr->position &&
         ag_output_seek(&file->output, (int64_t)offset, &exr->failure) != AG_OK) ||
        ag_output_write(&file->output, bytes, size, &exr->failure) != AG_OK)
        return -1;
    exr->position = offset + size;
    return (int64_t)size;
}

static void stay_quiet(exr_const_context_t context, exr_result_t result, const char *message) {
    (void)context, (void)result, (void)message;
}

static AgStatus check(exr_result_t result, const AgImageFile *file, AgError *error) {
    const AgError *failure = &((const Exr *)file->state)->failure;
    if (failure->status != AG_OK)
        return AG_FAIL(error, failure->status, "%s", failure->message);
    if (result == EXR_ERR_OUT_OF_MEMORY)
        return AG_OUT_OF_MEMORY(error);
    if (result != EXR_ERR_SUCCESS)
        return AG_FAIL(error, AG_ERROR_FILE, "cannot write '%s': %s", file->output.path,
                       exr_get_default_error_message(result));
    return AG_OK;
}

static void write_numbers(exr_context_t context, const AgExrNumbers *numbers) {
    const char *name = numbers->name;
    const uint32_t *words = numbers->words;
    exr_attr_m44f_t matrix;
    memcpy(&matrix, numbers->floats, sizeof matrix);
    if (numbers->type == AG_EXR_INT)
        exr_attr_set_int(context, 0, name, (int32_t)words[0]);
    else if (numbers->type == AG_EXR_FLOAT)
        exr_attr_set_float(context, 0, name, numbers->floats[0]);
    else if (numbers->type == AG_EXR_RATIO)
        exr_attr_set_rational(context, 0, name,
                              &(exr_attr_rational_t){(int32_t)words[0], words[1]});
    else if (numbers->type == AG_EXR_TIMECODE)
        exr_attr_set_timecode(context, 0, name, &(exr_attr_timecode_t){words[0], words[1]});
    else
        exr_attr_set_m44f(context, 0, name, &matrix);
}

static exr_result_t write_header(AgImageFile *file) {
    static const char *const colors[] = {"R", "G", "B", "A"};
    Exr *exr = file->state;
    exr_context_initializer_t settings = EXR_DEFAULT_CONTEXT_INITIALIZER;
    settings.user_data = file;
    settings.write_fn = write_bytes;
    settings.error_handler_fn = stay_quiet;
    bool ids = file->format == AG_FORMAT_ID;
    int part;
    exr_result_t result = exr_start_write(&exr->context, "-", EXR_WRITE_FILE_DIRECTLY, &settings);
    if (!result)
        result = exr_set_longname_support(exr->context, 1);
    if (!result)
        result = exr_add_part(exr->context, NULL, EXR_STORAGE_SCANLINE, &part);
    if (!result)
        result = exr_initialize_required_attr_simple(exr->context, 0, file->width, file->height,
                                                     EXR_COMPRESSION_ZIPS);
    for (int c = 0; !result && c < exr->channel_count && c < AG_COUNT(colors); c++) {
        const char *name = exr->channel_count > 1 ? colors[c] : ids ? "id" : "Z";
        result = exr_add_channel(exr->context, 0, name, ids ? EXR_PIXEL_UINT : EXR_PIXEL_FLOAT,
                                 EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1);
    }
    if (!result && file->metadata.dpi[0] > 0)
        result = exr_attr_set_float(exr->context, 0, "xDensity", file->metadata.dpi[0]);
    /* OpenEXR refuses a name that it reserves for another type. The file is valid without that
     * attribute. */
    for (AgTextEntry entry = {0}; !result && ag_next_text(&file->metadata, &entry);)
        if (ag_text_key_of_exr_attribute(entry.key))
            exr_attr_set_string(exr->context, 0, ag_exr_attribute_of_text_key(entry.key),
                                entry.value);
    const AgText *numbers = &file->metadata.numbers;
    for (size_t at = 0; !result && at < (size_t)numbers->length; at += sizeof(AgExrNumbers))
        write_numbers(exr->context, (const void *)(numbers->chars + at));
    return result ? result : exr_write_header(exr->context);
}

static AgStatus begin(AgImageFile *file, AgError *error) {
    Exr *exr = file->state;
    exr->channel_count = ag_stored_channels(file->format, file->options.opaque);
    size_t size = exr->row_size = 4 * (size_t)exr->channel_count * (size_t)file->width;
    exr->worker_count = ag_worker_count();
    for (int i = 0; i < exr->worker_count; i++) {
        Worker *worker = malloc(sizeof *worker + 2 * size + ag_deflate_bound(size));
        if (!worker)
            return AG_OUT_OF_MEMORY(error);
        worker->shuffled = worker->planes + size;
        worker->packed = worker->shuffled + size;
        exr->workers[i] = worker;
    }
    return check(write_header(file), file, error);
}

/* A file holds its channels in alphabetical order, which is RGBA backwards. */
static void split_channels(uint8_t *planes, const AgImage *image, int y, int channel_count) {
    size_t pixel_size = ag_format_size(image->format);
    for (int c = channel_count - 1; c >= 0; c--) {
        const uint8_t *in = (const uint8_t *)ag_image_row(image, y) + 4 * c;
        for (int x = 0; x < image->width; x++, in += pixel_size, planes += 4) {
            uint32_t word;
            memcpy(&word, in, 4);
#pragma GCC unroll 4
            for (int i = 0; i < 4; i++)
                planes[i] = (uint8_t)(word >> 8 * i);
        }
    }
}

/* The even bytes and then the odd ones, each as its difference from the one before. */
static void shuffle(uint8_t *restrict out, const uint8_t *restrict in, size_t size) {
    size_t half = size / 2;
    out[0] = in[0];
    out[half] = (uint8_t)(in[1] - in[size - 2] + 128);
    for (size_t i = 1; i < half; i++) {
        out[i] = (uint8_t)(in[2 * i] - in[2 * i - 2] + 128);
        out[half + i] = (uint8_t)(in[2 * i + 1] - in[2 * i - 1] + 128);
    }
}

static void pack_row(void *context, int y, int worker_number) {
    const AgStrip *strip = context;
    const Exr *exr = strip->file->state;
    Worker *worker = exr->workers[worker_number];
    split_channels(worker->planes, strip->image, y, exr->channel_count);
    shuffle(worker->shuffled, worker->planes, exr->row_size);
    memcpy(worker->packed, ag_zlib_start, sizeof ag_zlib_start);
    size_t size = sizeof ag_zlib_start;
    size += ag_deflate(&worker->deflater, worker->packed + size, worker->shuffled, exr->row_size);
    ag_zlib_end(worker->packed + size, isal_adler32(1, worker->shuffled, exr->row_size));
    worker->packed_size = size + AG_ZLIB_END_SIZE;
}

static AgStatus write_row(void *context, int y, int worker_number) {
    const AgStrip *strip = context;
    const Exr *exr = strip->file->state;
    const Worker *worker = exr->workers[worker_number];
    /* Readers take a chunk of a row's full size to be uncompressed. */
    bool smaller = worker->packed_size < exr->row_size;
    return check(exr_write_scanline_chunk(exr->context, 0, strip->file->rows_written + y,
                                          smaller ? worker->packed : worker->planes,
                                          smaller ? worker->packed_size : exr->row_size),
                 strip->file, strip->error);
}

static AgStatus write_strip(AgImageFile *file, const AgImage *image, AgError *error) {
    const Exr *exr = file->state;
    return ag_run_jobs((AgJobs){image->height, exr->worker_count, &(AgStrip){file, image, error},
                                pack_row, write_row});
}

static AgStatus end(AgImageFile *file, AgError *error) {
    return check(exr_finish(&((Exr *)file->state)->context), file, error);
}

static void release(AgImageFile *file) {
    Exr *exr = file->state;
    exr_finish(&exr->context);
    for (int i = 0; i < exr->worker_count; i++)
        free(exr->workers[i]);
}

const AgEncoder ag_exr_encoder = {
    .extensions = ".exr",
    .stored = {[AG_FORMAT_SRGBA8] = AG_FORMAT_RGBA32F,
               [AG_FORMAT_SRGBA16] = AG_FORMAT_RGBA32F,
               [AG_FORMAT_RGBA8] = AG_FORMAT_RGBA32F,
               [AG_FORMAT_RGBA32F] = AG_FORMAT_RGBA32F,
               [AG_FORMAT_R32F] = AG_FORMAT_R32F,
               [AG_FORMAT_ID] = AG_FORMAT_ID},
    .holds = AG_HOLDS_ALPHA | AG_HOLDS_DPI | AG_HOLDS_TEXT | AG_HOLDS_NUMBERS,
    .seeks = true,
    .state_size = sizeof(Exr),
    .begin = begin,
    .write = write_strip,
    .end = end,
    .release = release,
};
