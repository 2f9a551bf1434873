/* Each strip is cut into pieces of a few rows. Workers filter and deflate a piece each, and take
 * turns to write it as one IDAT chunk. The bytes do not depend on the number of workers. */
#include "base/fail.h"
#include "base/numbers.h"
#include "image/bytes.h"
#include "image/deflate.h"
#include "image/encoder.h"
#include "image/pixels.h"
#include "image/png_filter.h"
#include "system/thread.h"

#include <isa-l/crc.h>
#include <zlib.h>

#include <stdlib.h>
#include <string.h>

enum { PIECE_SIZE = 1 << 18, CHUNK_HEAD = 8, CHUNK_FRAME = 12, RGB = 2, RGBA = 6 };

typedef struct Worker {
    AgDeflater deflater;
    size_t filtered_size, chunk_size;
    uint32_t adler; /* of the filtered bytes */
    uint8_t *chunk;
    uint8_t filtered[];
} Worker;

typedef struct Png {
    AgPngLayout layout;
    int piece_rows, worker_count;
    Worker *workers[AG_MAX_WORKERS];
    uint8_t *last_row; /* of the strip before; zeros at first */
    uint32_t adler;
} Png;

/* Frames the `size` bytes at chunk + CHUNK_HEAD, and returns the whole chunk's size. */
static size_t seal_chunk(uint8_t *chunk, const char *type, size_t size) {
    ag_put_big_endian32(chunk, (uint32_t)size);
    memcpy(chunk + 4, type, 4);
    ag_put_big_endian32(chunk + CHUNK_HEAD + size, crc32_gzip_refl(0, chunk + 4, size + 4));
    return size + CHUNK_FRAME;
}

static void add_chunk(AgText *file, const char *type, const void *data, size_t size) {
    size_t start = (size_t)file->length;
    ag_text_append(file, (char[CHUNK_HEAD]){0}, CHUNK_HEAD);
    ag_text_append(file, data, size);
    ag_text_append(file, (char[CHUNK_FRAME - CHUNK_HEAD]){0}, CHUNK_FRAME - CHUNK_HEAD);
    if (!file->failed)
        seal_chunk((uint8_t *)file->chars + start, type, size);
}

/* More programs read tEXt than iTXt, but it is Latin-1. XMP is always in iTXt. */
static void add_text(AgText *file, const char *key, const char *value) {
    bool plain = strcmp(key, AG_XMP_KEY) != 0;
    for (const char *c = value; *c; c++)
        plain = plain && (uint8_t)*c < 0x80;
    AgText chunk = {0};
    ag_text_add(&chunk, key);
    ag_text_append(&chunk, (char[5]){0}, plain ? 1 : 5); /* uncompressed, and in no language */
    ag_text_add(&chunk, value);
    file->failed |= chunk.failed;
    if (!chunk.failed)
        add_chunk(file, plain ? "tEXt" : "iTXt", chunk.chars, (size_t)chunk.length);
    free(chunk.chars);
}

static void add_metadata(AgText *file, const AgMetadata *metadata) {
    if (metadata->dpi[0] > 0) {
        uint8_t density[9] = {[8] = 1}; /* per metre */
        for (int i = 0; i < 2; i++)
            ag_put_big_endian32(density + 4 * i, (uint32_t)lround(metadata->dpi[i] / 0.0254));
        add_chunk(file, "pHYs", density, sizeof density);
    }
    if (metadata->exif.length)
        add_chunk(file, "eXIf", metadata->exif.chars, (size_t)metadata->exif.length);
    if (metadata->xmp.length)
        add_text(file, AG_XMP_KEY, metadata->xmp.chars);
    for (AgTextEntry entry = {0}; ag_next_text(metadata, &entry);)
        add_text(file, entry.key, entry.value);
}

static AgStatus write_chunks(AgImageFile *file, AgText *chunks, AgError *error) {
    AgStatus status = chunks->failed ? AG_OUT_OF_MEMORY(error)
                                     : ag_output_write(&file->output, chunks->chars,
                                                       (size_t)chunks->length, error);
    free(chunks->chars);
    return status;
}

static AgStatus write_header(AgImageFile *file, AgPngLayout layout, AgError *error) {
    uint8_t header[13] = {[8] = (uint8_t)(8 * layout.sample_size), layout.alpha ? RGBA : RGB};
    ag_put_big_endian32(header, (uint32_t)file->width);
    ag_put_big_endian32(header + 4, (uint32_t)file->height);
    AgText chunks = {0};
    ag_text_add(&chunks, "\x89PNG\r\n\x1a\n");
    add_chunk(&chunks, "IHDR", header, sizeof header);
    if (file->format != AG_FORMAT_RGBA8)
        add_chunk(&chunks, "sRGB", "", 1); /* perceptual intent */
    add_metadata(&chunks, &file->metadata);
    add_chunk(&chunks, "IDAT", ag_zlib_start, sizeof ag_zlib_start);
    return write_chunks(file, &chunks, error);
}

static AgStatus begin(AgImageFile *file, AgError *error) {
    Png *png = file->state;
    size_t pixel_size = ag_format_size(file->format), rgba_size = pixel_size * (size_t)file->width;
    png->layout = (AgPngLayout){(size_t)file->width, pixel_size / 4, !file->options.opaque};
    png->adler = 1;
    size_t row_size = ag_png_row_size(png->layout);
    png->piece_rows = ag_min(file->height, ag_ceil_div(PIECE_SIZE, (int)row_size));
    png->worker_count = ag_min(ag_worker_count(), ag_ceil_div(file->height, png->piece_rows));
    size_t room = row_size * (size_t)png->piece_rows + rgba_size;
    for (int i = 0; i < png->worker_count; i++) {
        png->workers[i] = malloc(sizeof(Worker) + room + ag_deflate_bound(room) + CHUNK_FRAME);
        if (!png->workers[i])
            return AG_OUT_OF_MEMORY(error);
        png->workers[i]->chunk = png->workers[i]->filtered + room;
    }
    png->last_row = calloc(1, rgba_size);
    if (!png->last_row)
        return AG_OUT_OF_MEMORY(error);
    return write_header(file, png->layout, error);
}

static size_t filter_piece(const Png *png, uint8_t *out, const AgImage *image, int piece) {
    size_t size = 0;
    int top = piece * png->piece_rows, bottom = ag_min(top + png->piece_rows, image->height);
    for (int y = top; y < bottom; y++, size += ag_png_row_size(png->layout))
        ag_png_filter_row(png->layout, out + size, ag_image_row(image, y),
                          y ? ag_image_row(image, y - 1) : png->last_row);
    return size;
}

static void pack_piece(void *context, int piece, int worker_number) {
    const AgStrip *strip = context;
    const Png *png = strip->file->state;
    Worker *worker = png->workers[worker_number];
    worker->filtered_size = filter_piece(png, worker->filtered, strip->image, piece);
    worker->adler = isal_adler32(1, worker->filtered, worker->filtered_size);
    size_t size = ag_deflate(&worker->deflater, worker->chunk + CHUNK_HEAD, worker->filtered,
                             worker->filtered_size);
    worker->chunk_size = seal_chunk(worker->chunk, "IDAT", size);
}

static AgStatus write_piece(void *context, int piece, int worker_number) {
    (void)piece;
    const AgStrip *strip = context;
    Png *png = strip->file->state;
    const Worker *worker = png->workers[worker_number];
    png->adler =
        (uint32_t)adler32_combine(png->adler, worker->adler, (z_off_t)worker->filtered_size);
    return ag_output_write(&strip->file->output, worker->chunk, worker->chunk_size, strip->error);
}

static AgStatus write_strip(AgImageFile *file, const AgImage *image, AgError *error) {
    Png *png = file->state;
    AG_TRY(ag_run_jobs((AgJobs){ag_ceil_div(image->height, png->piece_rows), png->worker_count,
                                &(AgStrip){file, image, error}, pack_piece, write_piece}));
    memcpy(png->last_row, ag_image_row(image, image->height - 1), ag_image_row_size(image));
    return AG_OK;
}

static AgStatus end(AgImageFile *file, AgError *error) {
    const Png *png = file->state;
    uint8_t ending[AG_ZLIB_END_SIZE];
    ag_zlib_end(ending, png->adler);
    AgText chunks = {0};
    add_chunk(&chunks, "IDAT", ending, sizeof ending);
    add_chunk(&chunks, "IEND", "", 0);
    return write_chunks(file, &chunks, error);
}

static void release(AgImageFile *file) {
    Png *png = file->state;
    for (int i = 0; i < png->worker_count; i++)
        free(png->workers[i]);
    free(png->last_row);
}

const AgEncoder ag_png_encoder = {
    .extensions = ".png",
    .stored = {[AG_FORMAT_SRGBA8] = AG_FORMAT_SRGBA8,
               [AG_FORMAT_SRGBA16] = AG_FORMAT_SRGBA16,
               [AG_FORMAT_RGBA8] = AG_FORMAT_RGBA8,
               [AG_FORMAT_RGBA32F] = AG_FORMAT_SRGBA16},
    .holds = AG_HOLDS_ALPHA | AG_HOLDS_DPI | AG_HOLDS_EXIF | AG_HOLDS_XMP | AG_HOLDS_TEXT,
    .state_size = sizeof(Png),
    .begin = begin,
    .write = write_strip,
    .end = end,
    .release = release,
};
