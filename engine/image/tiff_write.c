/* Strips with Deflate and a predictor, through libtiff. */
#include "base/fail.h"
#include "base/numbers.h"
#include "image/encoder.h"
#include "image/ifd.h"
#include "image/pixels.h"
#include "image/samples.h"
#include "image/tiff_library.h"
#include "system/input.h"

#include <stdlib.h>

enum { STRIP_SIZE = 1 << 18, HEADER_SIZE = 8, FASTEST = 1 };
/* Offsets have 32 bits, except in a BigTIFF, which fewer programs read. */
#define MAX_CLASSIC_SIZE UINT64_C(4200000000)

typedef struct Tiff {
    AgTiffStream stream;
    AgOutput *output;
    TIFF *tiff;
    toff_t position, size;
    AgError failure; /* of the output */
    uint8_t *strip;
    size_t held; /* bytes in it */
    int strip_rows;
} Tiff;

static tmsize_t write_bytes(thandle_t handle, void *bytes, tmsize_t size) {
    Tiff *tiff = handle;
    if (tiff->failure.status != AG_OK ||
        ag_output_write(tiff->output, bytes, (size_t)size, &tiff->failure) != AG_OK)
        return -1;
    tiff->position += (toff_t)size;
    tiff->size = tiff->position > tiff->size ? tiff->position : tiff->size;
    return size;
}

static toff_t seek(thandle_t handle, toff_t offset, int origin) {
    Tiff *tiff = handle;
    tiff->position = offset + (origin == SEEK_CUR   ? tiff->position
                               : origin == SEEK_END ? tiff->size
                                                    : 0);
    bool moved = ag_output_seek(tiff->output, (int64_t)tiff->position, &tiff->failure) == AG_OK;
    return moved ? tiff->position : (toff_t)-1;
}

static toff_t file_size(thandle_t handle) {
    return ((Tiff *)handle)->size;
}

static AgStatus check(const Tiff *tiff, bool succeeded, AgError *error) {
    if (tiff->failure.status != AG_OK)
        return AG_FAIL(error, tiff->failure.status, "%s", tiff->failure.message);
    return succeeded ? AG_OK
                     : AG_FAIL(error, AG_ERROR_FILE, "cannot write '%s': %s", tiff->output->path,
                               tiff->stream.complaint);
}

static void describe_pixels(const AgImageFile *file, TIFF *tiff, int strip_rows) {
    int channels = ag_stored_channels(file->format, file->options.opaque);
    bool floats = file->format == AG_FORMAT_R32F || file->format == AG_FORMAT_RGBA32F;
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, file->width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, file->height);
    TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, strip_rows);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, channels);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 8 * (int)ag_sample_size(file->format));
    /* OpenCV reads 32-bit integers only if they are signed. */
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT,
                 floats                         ? SAMPLEFORMAT_IEEEFP
                 : file->format == AG_FORMAT_ID ? SAMPLEFORMAT_INT
                                                : SAMPLEFORMAT_UINT);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC,
                 channels == 1 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
    if (channels == 4)
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1,
                     &(uint16_t){floats ? EXTRASAMPLE_ASSOCALPHA : EXTRASAMPLE_UNASSALPHA});
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    TIFFSetField(tiff, TIFFTAG_ZIPQUALITY, FASTEST);
    /* Readers disagree about the predictor for floats in the other byte order. */
    if (ag_sample_size(file->format) < 4)
        TIFFSetField(tiff, TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);
}

static void copy_exif_tag(TIFF *tiff, AgIfd ifd, const AgIfdEntry *entry, const AgText *exif) {
    const char *bytes = exif->chars + entry->place;
    const TIFFField *field = TIFFFindField(tiff, entry->tag, TIFF_ANY);
    bool one_short = entry->type == TIFF_SHORT && entry->count == 1;
    if (entry->tag == TIFFTAG_EXIFIFD || entry->tag == TIFFTAG_GPSIFD) {
        TIFFSetField(tiff, entry->tag, ag_ifd_number(ifd, entry->tag));
    } else if (field) {
        if (entry->type == TIFF_ASCII && TIFFFieldDataType(field) == TIFF_ASCII &&
            !TIFFFieldPassCount(field))
            TIFFSetField(tiff, entry->tag, bytes);
    } else if (entry->type == TIFF_BYTE || entry->type == TIFF_ASCII || one_short) {
        TIFFFieldInfo info = {
            entry->tag,   TIFF_VARIABLE2, TIFF_VARIABLE2, (TIFFDataType)entry->type,
            FIELD_CUSTOM, true,           true,           (char *)"EXIF tag"};
        uint16_t number = (uint16_t)ag_ifd_number(ifd, entry->tag);
        TIFFMergeFieldInfo(tiff, &info, 1);
        TIFFSetField(tiff, entry->tag, (uint32_t)entry->count,
                     one_short ? (const void *)&number : bytes);
    }
}

/* An EXIF block is itself a small TIFF. Its offsets stay true if it follows the file's header, and
 * the file has its byte order. The tags of its first directory then join the picture's. */
static AgStatus write_exif(Tiff *tiff, const AgText *exif, AgError *error) {
    seek(tiff, HEADER_SIZE, SEEK_SET);
    write_bytes(tiff, exif->chars + HEADER_SIZE, exif->length - HEADER_SIZE);
    FILE *block;
    AG_TRY(ag_open_memory(&block, exif->chars, (size_t)exif->length, error));
    AgIfd first = ag_first_ifd(block), rest = first;
    for (AgIfdEntry entry; ag_next_ifd_entry(&rest, &entry);)
        if (entry.size && (uint64_t)entry.place + entry.size <= (uint64_t)exif->length)
            copy_exif_tag(tiff->tiff, first, &entry, exif);
    fclose(block);
    return AG_OK;
}

static AgStatus write_metadata(Tiff *tiff, const AgMetadata *metadata, AgError *error) {
    if (metadata->dpi[0] > 0) {
        TIFFSetField(tiff->tiff, TIFFTAG_XRESOLUTION, (double)metadata->dpi[0]);
        TIFFSetField(tiff->tiff, TIFFTAG_YRESOLUTION, (double)metadata->dpi[1]);
        TIFFSetField(tiff->tiff, TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
    }
    if (metadata->xmp.length)
        TIFFSetField(tiff->tiff, TIFFTAG_XMLPACKET, metadata->xmp.length, metadata->xmp.chars);
    if (metadata->iptc.length)
        TIFFSetField(tiff->tiff, TIFFTAG_RICHTIFFIPTC, metadata->iptc.length, metadata->iptc.chars);
    return metadata->exif.length ? write_exif(tiff, &metadata->exif, error) : AG_OK;
}

static AgStatus begin(AgImageFile *file, AgError *error) {
    Tiff *tiff = file->state;
    const AgText *exif = &file->metadata.exif;
    size_t row_size = ag_format_size(file->format) * (size_t)file->width;
    *tiff = (Tiff){{NULL, write_bytes, seek, file_size}, &file->output};
    tiff->strip_rows = ag_min(file->height, ag_ceil_div(STRIP_SIZE, (int)row_size));
    tiff->strip = malloc(row_size * (size_t)tiff->strip_rows);
    if (!tiff->strip)
        return AG_OUT_OF_MEMORY(error);
    bool big = (uint64_t)row_size * (uint64_t)file->height > MAX_CLASSIC_SIZE;
    tiff->tiff = ag_open_tiff(&tiff->stream, big                                     ? "w8"
                                             : exif->length && exif->chars[0] == 'M' ? "wb"
                                                                                     : "wl");
    AG_TRY(check(tiff, tiff->tiff, error));
    describe_pixels(file, tiff->tiff, tiff->strip_rows);
    return write_metadata(tiff, &file->metadata, error);
}

static AgStatus write_strip(AgImageFile *file, const AgImage *strip, AgError *error) {
    Tiff *tiff = file->state;
    for (int y = 0; y < strip->height; y++) {
        AgImage row = ag_image_rows(strip, y, 1);
        tiff->held += ag_pack_rows(tiff->strip + tiff->held, &row, file->options.opaque);
        int done = file->rows_written + y + 1;
        if (done % tiff->strip_rows && done < file->height)
            continue;
        uint32_t number = (uint32_t)((done - 1) / tiff->strip_rows);
        AG_TRY(check(
            tiff, TIFFWriteEncodedStrip(tiff->tiff, number, tiff->strip, (tmsize_t)tiff->held) >= 0,
            error));
        tiff->held = 0;
    }
    return AG_OK;
}

static AgStatus end(AgImageFile *file, AgError *error) {
    const Tiff *tiff = file->state;
    return check(tiff, TIFFFlush(tiff->tiff), error);
}

static void release(AgImageFile *file) {
    Tiff *tiff = file->state;
    /* Closing would write what is pending, to an output that may be closed. */
    tiff->failure.status = AG_ERROR_CANCELLED;
    if (tiff->tiff)
        TIFFCleanup(tiff->tiff);
    free(tiff->strip);
}

const AgEncoder ag_tiff_encoder = {
    .extensions = ".tif .tiff",
    .stored = AG_STORED_AS_OFFERED,
    .holds = AG_HOLDS_ALPHA | AG_HOLDS_DPI | AG_HOLDS_EXIF | AG_HOLDS_XMP | AG_HOLDS_IPTC,
    .max_with_exif = MAX_CLASSIC_SIZE,
    .seeks = true,
    .state_size = sizeof(Tiff),
    .begin = begin,
    .write = write_strip,
    .end = end,
    .release = release,
};
