#include "base/fail.h"
#include "image/bytes.h"
#include "image/encoder.h"

#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>
#include <math.h>
#include <setjmp.h>
#include <string.h>

enum { DEFAULT_QUALITY = 92, FULL_CHROMA_QUALITY = 90, PER_INCH = 1 };
/* A marker holds 65,533 bytes, of which the longest prefix takes 29. */
enum { MAX_BLOCK = 65500 };

typedef struct Jpeg {
    struct jpeg_compress_struct info; /* first, as libjpeg's callbacks get only this */
    struct jpeg_error_mgr errors;
    struct jpeg_destination_mgr destination;
    jmp_buf escape;
    AgOutput *output;
    AgError *error;
    AgStatus status;
    JOCTET buffer[1 << 16];
} Jpeg;

static void on_error(j_common_ptr info) {
    Jpeg *jpeg = (Jpeg *)info;
    char message[JMSG_LENGTH_MAX];
    info->err->format_message(info, message);
    jpeg->status = info->err->msg_code == JERR_OUT_OF_MEMORY ? AG_ERROR_MEMORY : AG_ERROR_FILE;
    ag_set_error(jpeg->error, jpeg->status, "cannot write '%s': %s", jpeg->output->path, message);
    longjmp(jpeg->escape, 1);
}

static void stay_quiet(j_common_ptr info) {
    (void)info;
}

static void reset_buffer(j_compress_ptr info) {
    Jpeg *jpeg = (Jpeg *)info;
    jpeg->destination.next_output_byte = jpeg->buffer;
    jpeg->destination.free_in_buffer = sizeof jpeg->buffer;
}

static void flush(Jpeg *jpeg, size_t size) {
    jpeg->status = ag_output_write(jpeg->output, jpeg->buffer, size, jpeg->error);
    if (jpeg->status != AG_OK)
        longjmp(jpeg->escape, 1);
    reset_buffer(&jpeg->info);
}

static boolean flush_full_buffer(j_compress_ptr info) {
    Jpeg *jpeg = (Jpeg *)info;
    flush(jpeg, sizeof jpeg->buffer);
    return TRUE;
}

static void flush_the_rest(j_compress_ptr info) {
    Jpeg *jpeg = (Jpeg *)info;
    flush(jpeg, sizeof jpeg->buffer - jpeg->destination.free_in_buffer);
}

/* Runs a step that libjpeg may jump out of. */
static AgStatus attempt(void (*step)(AgImageFile *, const AgImage *), AgImageFile *file,
                        const AgImage *strip, AgError *error) {
    Jpeg *jpeg = file->state;
    jpeg->error = error;
    if (setjmp(jpeg->escape) == 0)
        step(file, strip);
    return jpeg->status;
}

static void write_marker(j_compress_ptr info, int marker, const void *prefix, size_t prefix_size,
                         const char *bytes, size_t size) {
    if (!size)
        return;
    jpeg_write_m_header(info, marker, (unsigned)(prefix_size + size));
    for (size_t i = 0; i < prefix_size + size; i++)
        jpeg_write_m_byte(info,
                          i < prefix_size ? ((const char *)prefix)[i] : bytes[i - prefix_size]);
}

static void write_metadata(j_compress_ptr info, const AgMetadata *metadata) {
    write_marker(info, JPEG_APP0 + 1, AG_EXIF_PREFIX, sizeof AG_EXIF_PREFIX, metadata->exif.chars,
                 (size_t)metadata->exif.length);
    write_marker(info, JPEG_APP0 + 1, AG_XMP_PREFIX, sizeof AG_XMP_PREFIX, metadata->xmp.chars,
                 (size_t)metadata->xmp.length);
    /* One Photoshop resource with no name. The zero that ends the block pads it to an even size. */
    uint8_t resource[sizeof AG_PHOTOSHOP_PREFIX + 12] = AG_PHOTOSHOP_PREFIX "\0"
                                                                            "8BIM\4\4";
    size_t size = (size_t)metadata->iptc.length;
    ag_put_big_endian32(resource + sizeof resource - 4, (uint32_t)size);
    write_marker(info, JPEG_APP0 + 13, resource, sizeof resource, metadata->iptc.chars,
                 size + size % 2);
    for (AgTextEntry entry = {0}; ag_next_text(metadata, &entry);)
        write_marker(info, JPEG_COM, "", 0, entry.value, strlen(entry.value));
}

static void start(AgImageFile *file, const AgImage *no_strip) {
    (void)no_strip;
    Jpeg *jpeg = file->state;
    struct jpeg_compress_struct *info = &jpeg->info;
    jpeg_create_compress(info);
    info->dest = &jpeg->destination;
    info->image_width = (JDIMENSION)file->width;
    info->image_height = (JDIMENSION)file->height;
    info->input_components = 4;
    info->in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(info);
    int quality = file->options.quality ? file->options.quality : DEFAULT_QUALITY;
    jpeg_set_quality(info, quality, TRUE);
    /* Halved chroma would smear thin coloured lines, which renders are full of. */
    if (quality >= FULL_CHROMA_QUALITY)
        info->comp_info[0].h_samp_factor = info->comp_info[0].v_samp_factor = 1;
    if (file->metadata.dpi[0] > 0) {
        info->density_unit = PER_INCH;
        info->X_density = (UINT16)lrintf(file->metadata.dpi[0]);
        info->Y_density = (UINT16)lrintf(file->metadata.dpi[1]);
    }
    jpeg_start_compress(info, TRUE);
    write_metadata(info, &file->metadata);
}

static void compress(AgImageFile *file, const AgImage *strip) {
    Jpeg *jpeg = file->state;
    for (int y = 0; y < strip->height; y++)
        jpeg_write_scanlines(&jpeg->info, &(JSAMPROW){ag_image_row(strip, y)}, 1);
}

static void finish(AgImageFile *file, const AgImage *no_strip) {
    (void)no_strip;
    jpeg_finish_compress(&((Jpeg *)file->state)->info);
}

static AgStatus begin(AgImageFile *file, AgError *error) {
    Jpeg *jpeg = file->state;
    jpeg->output = &file->output;
    jpeg->info.err = jpeg_std_error(&jpeg->errors);
    jpeg->errors.error_exit = on_error;
    jpeg->errors.output_message = stay_quiet;
    jpeg->destination.init_destination = reset_buffer;
    jpeg->destination.empty_output_buffer = flush_full_buffer;
    jpeg->destination.term_destination = flush_the_rest;
    return attempt(start, file, NULL, error);
}

static AgStatus write_strip(AgImageFile *file, const AgImage *strip, AgError *error) {
    return attempt(compress, file, strip, error);
}

static AgStatus end(AgImageFile *file, AgError *error) {
    return attempt(finish, file, NULL, error);
}

static void release(AgImageFile *file) {
    Jpeg *jpeg = file->state;
    jpeg_destroy_compress(&jpeg->info);
}

const AgEncoder ag_jpeg_encoder = {
    .extensions = ".jpg .jpeg",
    .stored = {[AG_FORMAT_SRGBA8] = AG_FORMAT_SRGBA8,
               [AG_FORMAT_SRGBA16] = AG_FORMAT_SRGBA8,
               [AG_FORMAT_RGBA32F] = AG_FORMAT_SRGBA8},
    .holds = AG_HOLDS_DPI | AG_HOLDS_EXIF | AG_HOLDS_XMP | AG_HOLDS_IPTC | AG_HOLDS_COMMENT,
    .max_block = MAX_BLOCK,
    .state_size = sizeof(Jpeg),
    .begin = begin,
    .write = write_strip,
    .end = end,
    .release = release,
};
