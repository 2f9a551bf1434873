/* The first page of a TIFF, through libtiff. */
#include "image/exif.h"
#include "image/ifd.h"
#include "image/tiff_pixels.h"
#include "system/input.h"

#include <stdlib.h>
#include <string.h>

static tmsize_t read_bytes(thandle_t handle, void *bytes, tmsize_t size) {
    AgTiffReader *reader = handle;
    size_t count = fread(bytes, 1, (size_t)size, reader->decoding->file);
    reader->ran_out |= count < (size_t)size;
    return (tmsize_t)count;
}

static toff_t seek(thandle_t handle, toff_t offset, int origin) {
    AgTiffReader *reader = handle;
    FILE *file = reader->decoding->file;
    reader->ran_out |= origin == SEEK_SET && offset > (toff_t)reader->decoding->size;
    return (toff_t)(fseeko(file, (off_t)offset, origin) == 0 ? ftello(file) : -1);
}

static toff_t file_size(thandle_t handle) {
    return (toff_t)((AgTiffReader *)handle)->decoding->size;
}

/* Raw files are TIFFs too, whose first picture is a small preview. */
static bool is_raw_file(const AgDecoding *decoding) {
    AgIfd first = ag_first_ifd(decoding->file);
    AgIfdEntry entry;
    return memcmp(decoding->head + 8, "CR\2", 3) == 0 ||
           ag_find_ifd_entry(first, TIFFTAG_DNGVERSION, &entry) ||
           (ag_ifd_number(first, TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE &&
            ag_find_ifd_entry(first, TIFFTAG_SUBIFD, &entry));
}

/* Some programs put a preview before the picture. A file of nothing else gives its first. */
static bool skip_previews(TIFF *tiff) {
    uint32_t kind = 0;
    while (TIFFGetField(tiff, TIFFTAG_SUBFILETYPE, &kind) && kind & FILETYPE_REDUCEDIMAGE)
        if (!TIFFReadDirectory(tiff))
            return TIFFSetDirectory(tiff, 0);
    return true;
}

static bool has_another_page(TIFF *tiff) {
    uint32_t kind = FILETYPE_REDUCEDIMAGE;
    while (kind & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) {
        if (!TIFFReadDirectory(tiff))
            return false;
        TIFFGetFieldDefaulted(tiff, TIFFTAG_SUBFILETYPE, &kind);
    }
    return true;
}

/* Programs disagree on the types of these tags, so they are read as plain bytes. */
static AgStatus read_block(AgDecoding *decoding, unsigned tag,
                           void (*set)(AgMetadata *, const void *, size_t)) {
    AgIfdEntry entry;
    if (!ag_find_ifd_entry(ag_first_ifd(decoding->file), tag, &entry) || !entry.size ||
        entry.size > AG_MAX_METADATA_SIZE)
        return AG_OK;
    void *bytes = malloc(entry.size);
    if (!bytes)
        return AG_OUT_OF_MEMORY(decoding->error);
    if (ag_read_at(decoding->file, entry.place, bytes, entry.size))
        set(&decoding->metadata, bytes, entry.size);
    free(bytes);
    return AG_OK;
}

/* A fax has half as many rows to the inch as columns. */
static void read_resolution(const AgTiffReader *reader) {
    float across = 0, down = 0;
    TIFFGetField(reader->tiff, TIFFTAG_XRESOLUTION, &across);
    TIFFGetField(reader->tiff, TIFFTAG_YRESOLUTION, &down);
    int unit = ag_tiff_short(reader, TIFFTAG_RESOLUTIONUNIT);
    double scale = unit == RESUNIT_CENTIMETER ? 2.54 : unit == RESUNIT_INCH;
    /* Programs with no resolution to give write 1. */
    if (across > 1)
        ag_set_dpi(&reader->decoding->metadata, scale * across, scale * down);
    if (across > 0 && down < 5 * across && across < 5 * down)
        reader->decoding->pixel_aspect = (double)down / across;
}

static AgStatus read_tags(const AgTiffReader *reader) {
    AgDecoding *decoding = reader->decoding;
    uint32_t size;
    void *profile;
    if (TIFFGetField(reader->tiff, TIFFTAG_ICCPROFILE, &size, &profile))
        AG_TRY(ag_keep_profile(decoding, profile, size));
    decoding->orientation = ag_tiff_short(reader, TIFFTAG_ORIENTATION);
    read_resolution(reader);
    AG_TRY(read_block(decoding, TIFFTAG_XMLPACKET, ag_set_xmp));
    AG_TRY(read_block(decoding, TIFFTAG_RICHTIFFIPTC, ag_set_iptc));
    AG_TRY(read_block(decoding, TIFFTAG_PHOTOSHOP, ag_set_iptc));
    return ag_gather_exif_of_tiff(decoding);
}

static AgStatus read_page(AgTiffReader *reader) {
    /* libtiff silently skips a tag that lies past the end of the file, even a palette or a
     * profile. */
    if (!skip_previews(reader->tiff) || reader->ran_out)
        return ag_tiff_failure(reader);
    int compression = ag_tiff_short(reader, TIFFTAG_COMPRESSION);
    if (!TIFFIsCODECConfigured((uint16_t)compression))
        return AG_FAIL(reader->decoding->error, AG_ERROR_UNSUPPORTED,
                       "'%s' is a TIFF with compression %d, which this libtiff does not read",
                       reader->decoding->path, compression);
    AG_TRY(ag_read_tiff_pixels(reader));
    AG_TRY(read_tags(reader));
    if (has_another_page(reader->tiff))
        reader->decoding->traits.unread = "other pages: it has the first";
    return AG_OK;
}

static AgStatus decode_tiff(AgDecoding *decoding) {
    if (is_raw_file(decoding))
        return AG_NOT_READ(decoding, "a camera's raw file");
    rewind(decoding->file);
    AgTiffReader reader = {{read_bytes, NULL, seek, file_size}, decoding};
    reader.tiff = ag_open_tiff(&reader.stream, "rm");
    if (!reader.tiff)
        return ag_tiff_failure(&reader);
    AgStatus status = read_page(&reader);
    TIFFClose(reader.tiff);
    return status;
}

static bool is_tiff(const uint8_t head[AG_HEAD_SIZE]) {
    return memcmp(head, "II*\0", 4) == 0 || memcmp(head, "MM\0*", 4) == 0 ||
           memcmp(head, "II+\0", 4) == 0 || memcmp(head, "MM\0+", 4) == 0;
}

const AgDecoder ag_tiff_decoder = {"TIFF", is_tiff, decode_tiff};
