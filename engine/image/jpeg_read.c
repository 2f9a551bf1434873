#include "image/decoder.h"

#include "base/numbers.h"

#include <jpeglib.h>

#include <jerror.h>
#include <setjmp.h>
#include <string.h>

/* Each scan of a progressive file passes over the whole picture. Real ones have about ten. */
enum { MAX_SCANS = 256 };
enum { EXIF_MARKER = JPEG_APP0 + 1, PROFILE_MARKER = JPEG_APP0 + 2, IPTC_MARKER = JPEG_APP0 + 13 };
enum { MAX_SLACK = 64, START_OF_SCAN = 0xda, HUFFMAN_TABLE = 0xc4 };
enum { PER_INCH = 1, PER_CM = 2, JPEG_LS = 0xf7 };

typedef struct Jpeg {
    struct jpeg_decompress_struct info; /* first, as libjpeg's callbacks get only this */
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    AgDecoding *decoding;
    bool ran_out;
    bool past_picture; /* what libjpeg cannot read from here on does not matter */
    AgStatus status;
} Jpeg;

static AgStatus explain(Jpeg *jpeg) {
    AgDecoding *decoding = jpeg->decoding;
    if (jpeg->errors.msg_code == JERR_OUT_OF_MEMORY)
        return AG_OUT_OF_MEMORY(decoding->error);
    if (jpeg->errors.msg_code == JERR_IMAGE_TOO_BIG)
        AG_TRY(ag_check_source_size(decoding->path, jpeg->info.image_width, jpeg->info.image_height,
                                    decoding->error));
    if (jpeg->errors.msg_code == JERR_BAD_PRECISION)
        return AG_NOT_READ(decoding, "a JPEG of more than 8 bits");
    if (jpeg->errors.msg_code == JERR_SOF_UNSUPPORTED)
        return AG_NOT_READ(decoding, "a lossless or hierarchical JPEG");
    /* From version 3, libjpeg-turbo gets this far with a lossless one. */
    if (jpeg->errors.msg_code == JERR_CONVERSION_NOTIMPL)
        return AG_NOT_READ(decoding, "a JPEG that is lossless or has unusual channels");
    if (jpeg->errors.msg_code == JERR_UNKNOWN_MARKER && jpeg->errors.msg_parm.i[0] == JPEG_LS)
        return AG_NOT_READ(decoding, "a JPEG-LS image");
    if (jpeg->ran_out)
        return AG_CUT_SHORT(decoding);
    char message[JMSG_LENGTH_MAX];
    jpeg->errors.format_message((j_common_ptr)&jpeg->info, message);
    return AG_FAIL(decoding->error, AG_ERROR_MALFORMED, "cannot decode '%s': %s", decoding->path,
                   message);
}

static void on_error(j_common_ptr info) {
    Jpeg *jpeg = (Jpeg *)info;
    jpeg->status = jpeg->past_picture ? AG_OK : explain(jpeg);
    longjmp(jpeg->escape, 1);
}

/* A hole can use up all of the picture's blocks early, so that the rest of the scan is left over.
 * Cameras leave a few bytes too, or pad with many that are all alike. */
static bool skipped_pixels(const Jpeg *jpeg) {
    int count = jpeg->errors.msg_parm.i[0], next = jpeg->errors.msg_parm.i[1];
    bool ends_scan = (next >= JPEG_RST0 && next <= START_OF_SCAN) || next == HUFFMAN_TABLE;
    if (jpeg->errors.msg_code != JWRN_EXTRANEOUS_DATA || count <= MAX_SLACK || !ends_scan ||
        jpeg->info.input_scan_number == 0 || jpeg->ran_out)
        return false;
    const uint8_t *skipped = jpeg->info.src->next_input_byte - MAX_SLACK;
    return memcmp(skipped, skipped + 1, MAX_SLACK / 2) != 0;
}

/* After these warnings libjpeg would make up pixels. A plain file that lacks only its end marker is
 * whole, and one that lacks more goes on to hit the marker that libjpeg supplies. */
static void on_warning(j_common_ptr info, int level) {
    (void)level;
    int code = info->err->msg_code;
    Jpeg *jpeg = (Jpeg *)info;
    jpeg->ran_out |= code == JWRN_JPEG_EOF;
    if (skipped_pixels(jpeg)) {
        jpeg->status = AG_DAMAGED(jpeg->decoding, "its pixels end before their data does");
        longjmp(jpeg->escape, 1);
    }
    if (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC ||
        code == JWRN_BOGUS_ICC)
        on_error(info);
}

static void on_progress(j_common_ptr info) {
    Jpeg *jpeg = (Jpeg *)info;
    if (jpeg->info.input_scan_number <= MAX_SCANS)
        return;
    jpeg->status = AG_FAIL(jpeg->decoding->error, AG_ERROR_LIMIT,
                           "'%s' is past the limit of %d scans", jpeg->decoding->path, MAX_SCANS);
    longjmp(jpeg->escape, 1);
}

static bool begins_with(jpeg_saved_marker_ptr marker, int kind, const char *prefix) {
    size_t size = strlen(prefix) + 1;
    return marker->marker == kind && marker->data_length > size &&
           memcmp(marker->data, prefix, size) == 0;
}

static void read_metadata(const struct jpeg_decompress_struct *info, AgMetadata *metadata) {
    for (jpeg_saved_marker_ptr marker = info->marker_list; marker; marker = marker->next) {
        const char *data = (const char *)marker->data;
        size_t size = marker->data_length;
        if (begins_with(marker, EXIF_MARKER, "Exif"))
            ag_set_exif(metadata, data, size);
        else if (begins_with(marker, EXIF_MARKER, AG_XMP_PREFIX))
            ag_set_xmp(metadata, data + sizeof AG_XMP_PREFIX, size - sizeof AG_XMP_PREFIX);
        else if (begins_with(marker, IPTC_MARKER, AG_PHOTOSHOP_PREFIX))
            ag_set_iptc(metadata, data + sizeof AG_PHOTOSHOP_PREFIX,
                        size - sizeof AG_PHOTOSHOP_PREFIX);
        else if (marker->marker == JPEG_COM)
            ag_add_text(metadata, "Comment", data, size);
    }
    double scale = info->density_unit == PER_CM ? 2.54 : info->density_unit == PER_INCH;
    ag_set_dpi(metadata, scale * info->X_density, scale * info->Y_density);
}

/* Phones put these after the picture, and announce them in its XMP. Like a preview, each may show
 * the picture as it was, so none is passed on. */
static const char *unread_part(const AgText *xmp) {
    static const char *const parts[][2] = {{"Camera:MotionPhoto", "motion photo video"},
                                           {"Camera:MicroVideo", "motion photo video"},
                                           {"hdrgm:Version", "HDR gain map"},
                                           {"HasExtendedXMP", "extended XMP"}};
    for (int i = 0; xmp->length && i < AG_COUNT(parts); i++)
        if (strstr(xmp->chars, parts[i][0]))
            return parts[i][1];
    return NULL;
}

static void read_color_tags(struct jpeg_decompress_struct *info, AgDecoding *decoding) {
    unsigned profile_size = 0;
    jpeg_read_icc_profile(info, &decoding->color.profile, &profile_size);
    decoding->color.profile_size = profile_size;
    decoding->color.model = info->num_components == 4   ? AG_MODEL_CMYK
                            : info->num_components == 1 ? AG_MODEL_GREY
                                                        : AG_MODEL_RGB;
}

static AgStatus decode(Jpeg *jpeg) {
    struct jpeg_decompress_struct *info = &jpeg->info;
    AgDecoding *decoding = jpeg->decoding;
    jpeg_create_decompress(info);
    info->progress = &jpeg->progress;
    jpeg_mem_src(info, decoding->bytes, (unsigned long)decoding->size);
    jpeg_save_markers(info, EXIF_MARKER, 0xffff);
    jpeg_save_markers(info, PROFILE_MARKER, 0xffff);
    jpeg_save_markers(info, IPTC_MARKER, 0xffff);
    jpeg_save_markers(info, JPEG_COM, 0xffff);
    jpeg_read_header(info, TRUE);
    AG_TRY(ag_begin_image(decoding, info->image_width, info->image_height, AG_FORMAT_SRGBA8));
    read_metadata(info, &decoding->metadata);
    decoding->traits.unread = unread_part(&decoding->metadata.xmp);
    read_color_tags(info, decoding);
    info->out_color_space = decoding->color.model == AG_MODEL_CMYK ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(info);
    while (info->output_scanline < info->output_height) {
        JSAMPROW row = ag_image_row(&decoding->image, (int)info->output_scanline);
        jpeg_read_scanlines(info, &row, 1);
    }
    if (jpeg->ran_out && (jpeg_has_multiple_scans(info) || info->arith_code))
        return AG_CUT_SHORT(decoding);
    jpeg->past_picture = true;
    jpeg_finish_decompress(info);
    return AG_OK;
}

/* Apart from its caller, whose variables a jump could otherwise clobber. */
static void decode_or_escape(Jpeg *jpeg) {
    if (setjmp(jpeg->escape) == 0)
        jpeg->status = decode(jpeg);
}

static AgStatus decode_jpeg(AgDecoding *decoding) {
    AG_TRY(ag_read_whole_file(decoding));
    Jpeg jpeg = {.decoding = decoding, .progress.progress_monitor = on_progress};
    jpeg.info.err = jpeg_std_error(&jpeg.errors);
    jpeg.errors.error_exit = on_error;
    jpeg.errors.emit_message = on_warning;
    decode_or_escape(&jpeg);
    jpeg_destroy_decompress(&jpeg.info);
    return jpeg.status;
}

static bool is_jpeg(const uint8_t head[AG_HEAD_SIZE]) {
    return memcmp(head, "\xff\xd8\xff", 3) == 0;
}

const AgDecoder ag_jpeg_decoder = {"JPEG", is_jpeg, decode_jpeg};
