#define _GNU_SOURCE /* memmem */
#include "image/exif.h"

#include "base/numbers.h"
#include "image/ifd.h"
#include "image/maker_note.h"
#include "image/orientation.h"
#include "system/input.h"

#include <libexif/exif-data.h>

#include <stdlib.h>
#include <string.h>

enum { SRGB = 1, ADOBE_RGB = 2, PER_INCH = 2, PER_CM = 3, DEFAULT_DPI = 72 };
enum { RATING = 0x4746, RATING_PERCENT = 0x4749, MAX_TAG_SIZE = 65000 };

typedef struct Exif {
    ExifData *data;
    ExifByteOrder order;
    bool failed; /* memory ran out */
} Exif;

static const struct {
    const char *key;
    ExifTag tag;
} text_tags[] = {
    {"Title", EXIF_TAG_DOCUMENT_NAME}, {"Description", EXIF_TAG_IMAGE_DESCRIPTION},
    {"Author", EXIF_TAG_ARTIST},       {"Copyright", EXIF_TAG_COPYRIGHT},
    {"Software", EXIF_TAG_SOFTWARE},
};

static AgStatus parse(Exif *exif, const AgText *block, AgError *error) {
    AgText prefixed = {0};
    ag_text_append(&prefixed, AG_EXIF_PREFIX, sizeof AG_EXIF_PREFIX);
    if (block->length)
        ag_text_append(&prefixed, block->chars, (size_t)block->length);
    *exif = (Exif){prefixed.failed ? NULL : exif_data_new()};
    if (exif->data) {
        /* By default libexif drops tags that it does not know, and makes up those that it misses.
         */
        exif_data_unset_option(exif->data, EXIF_DATA_OPTION_IGNORE_UNKNOWN_TAGS);
        exif_data_unset_option(exif->data, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
        exif_data_set_option(exif->data, EXIF_DATA_OPTION_DONT_CHANGE_MAKER_NOTE);
        exif_data_load_data(exif->data, (uint8_t *)prefixed.chars, (unsigned)prefixed.length);
        exif->order = exif_data_get_byte_order(exif->data);
    }
    free(prefixed.chars);
    return exif->data ? AG_OK : AG_OUT_OF_MEMORY(error);
}

/* Replaces the metadata's EXIF, and frees `exif`. */
static AgStatus store(Exif *exif, AgMetadata *metadata, AgError *error) {
    uint8_t *bytes = NULL;
    unsigned size = 0, count = 0;
    for (int ifd = 0; ifd < EXIF_IFD_COUNT; ifd++)
        count += exif->data->ifd[ifd]->count;
    if (count)
        exif_data_save_data(exif->data, &bytes, &size);
    metadata->exif.length = 0;
    ag_set_exif(metadata, bytes, size);
    free(bytes);
    exif_data_unref(exif->data);
    return exif->failed || (count && !size) ? AG_OUT_OF_MEMORY(error)
                                            : ag_check_metadata(metadata, error);
}

static ExifEntry *find(const Exif *exif, ExifIfd ifd, ExifTag tag) {
    return exif_content_get_entry(exif->data->ifd[ifd], tag);
}

/* Value `index` of a tag of any unsigned type; 0 if there is none. */
static double number(const Exif *exif, ExifIfd ifd, ExifTag tag, size_t index) {
    const ExifEntry *entry = find(exif, ifd, tag);
    size_t size = entry ? exif_format_get_size(entry->format) : 0;
    if (!size || (index + 1) * size > entry->size)
        return 0;
    const uint8_t *bytes = entry->data + index * size;
    if (entry->format == EXIF_FORMAT_RATIONAL) {
        ExifRational ratio = exif_get_rational(bytes, exif->order);
        return ratio.denominator ? (double)ratio.numerator / ratio.denominator : 0;
    }
    return size == 1   ? *bytes
           : size == 2 ? exif_get_short(bytes, exif->order)
                       : exif_get_long(bytes, exif->order);
}

static void drop(const Exif *exif, ExifIfd ifd, ExifTag tag) {
    ExifEntry *entry = find(exif, ifd, tag);
    if (entry)
        exif_content_remove_entry(exif->data->ifd[ifd], entry);
}

static void put(Exif *exif, ExifIfd ifd, ExifTag tag, ExifFormat format, const void *bytes,
                size_t size) {
    drop(exif, ifd, tag);
    ExifEntry *entry = exif_entry_new();
    if (entry && (entry->data = malloc(size))) {
        memcpy(entry->data, bytes, size);
        entry->tag = tag;
        entry->format = format;
        entry->size = (unsigned)size;
        entry->components = entry->size / exif_format_get_size(format);
        exif_content_add_entry(exif->data->ifd[ifd], entry);
    }
    exif->failed |= !find(exif, ifd, tag);
    exif_entry_unref(entry);
}

static void put_short(Exif *exif, ExifIfd ifd, ExifTag tag, int value) {
    uint8_t bytes[2];
    exif_set_short(bytes, exif->order, (ExifShort)value);
    put(exif, ifd, tag, EXIF_FORMAT_SHORT, bytes, sizeof bytes);
}

static void replace_short(Exif *exif, ExifIfd ifd, ExifTag tag, int value) {
    if (find(exif, ifd, tag))
        put_short(exif, ifd, tag, value);
}

static bool is_option_file(const Exif *exif) {
    const ExifEntry *index = find(exif, EXIF_IFD_INTEROPERABILITY, EXIF_TAG_INTEROPERABILITY_INDEX);
    return index && index->size >= 3 && memcmp(index->data, "R03", 3) == 0;
}

/* A camera set to Adobe RGB embeds no profile. It calls its colour space uncalibrated, and marks
 * the file as a DCF option file or gives the primaries. */
static void read_color_space(const Exif *exif, AgColorTags *color) {
    static const double adobe_rgb[8] = {0.3127, 0.329, 0.64, 0.33, 0.21, 0.71, 0.15, 0.06};
    double space = number(exif, EXIF_IFD_EXIF, EXIF_TAG_COLOR_SPACE, 0);
    if (space == SRGB || color->model != AG_MODEL_RGB || ag_has_color_tags(color))
        return;
    if (space == ADOBE_RGB || is_option_file(exif)) {
        memcpy(color->chromaticities, adobe_rgb, sizeof adobe_rgb);
        color->gamma = 563.0 / 256;
    } else if (space > 0 && number(exif, EXIF_IFD_0, EXIF_TAG_PRIMARY_CHROMATICITIES, 5) > 0) {
        for (size_t i = 0; i < 8; i++)
            color->chromaticities[i] =
                i < 2 ? number(exif, EXIF_IFD_0, EXIF_TAG_WHITE_POINT, i)
                      : number(exif, EXIF_IFD_0, EXIF_TAG_PRIMARY_CHROMATICITIES, i - 2);
        color->gamma = number(exif, EXIF_IFD_EXIF, EXIF_TAG_GAMMA, 0);
    }
}

/* If the file's own dpi is 72, that is probably a default, so EXIF's figure is preferred. */
static void read_dpi(const Exif *exif, AgMetadata *metadata) {
    double unit = number(exif, EXIF_IFD_0, EXIF_TAG_RESOLUTION_UNIT, 0);
    double scale = unit == PER_CM ? 2.54 : unit == PER_INCH || unit == 0;
    if (metadata->dpi[0] == 0 || lrintf(metadata->dpi[0]) == DEFAULT_DPI)
        ag_set_dpi(metadata, scale * number(exif, EXIF_IFD_0, EXIF_TAG_X_RESOLUTION, 0),
                   scale * number(exif, EXIF_IFD_0, EXIF_TAG_Y_RESOLUTION, 0));
}

AgStatus ag_read_exif(AgDecoding *decoding) {
    if (!decoding->metadata.exif.length)
        return AG_OK;
    Exif exif;
    AG_TRY(parse(&exif, &decoding->metadata.exif, decoding->error));
    double orientation = number(&exif, EXIF_IFD_0, EXIF_TAG_ORIENTATION, 0);
    if (!decoding->orientation && orientation <= AG_LAST_ORIENTATION)
        decoding->orientation = (int)orientation;
    read_dpi(&exif, &decoding->metadata);
    if (decoding->image.format != AG_FORMAT_RGBA32F)
        read_color_space(&exif, &decoding->color);
    exif_data_unref(exif.data);
    return AG_OK;
}

/* Most tags in a TIFF's first directory say how its pixels are stored. */
static bool describes_picture(const AgIfdEntry *entry) {
    return entry->type == EXIF_FORMAT_ASCII || entry->tag == RATING ||
           entry->tag == RATING_PERCENT ||
           (entry->tag >= EXIF_TAG_XP_TITLE && entry->tag <= EXIF_TAG_XP_SUBJECT);
}

static void gather(Exif *exif, ExifIfd into, AgIfd ifd) {
    uint8_t *bytes = malloc(MAX_TAG_SIZE);
    exif->failed |= !bytes;
    for (AgIfdEntry entry; bytes && ag_next_ifd_entry(&ifd, &entry);) {
        bool wanted = into == EXIF_IFD_0 ? describes_picture(&entry)
                                         : entry.tag != EXIF_TAG_INTEROPERABILITY_IFD_POINTER;
        if (wanted && entry.type <= EXIF_FORMAT_DOUBLE && entry.size > 0 &&
            entry.size <= MAX_TAG_SIZE && ag_read_at(ifd.file, entry.place, bytes, entry.size))
            put(exif, into, (ExifTag)entry.tag, (ExifFormat)entry.type, bytes, entry.size);
    }
    free(bytes);
}

AgStatus ag_gather_exif_of_tiff(AgDecoding *decoding) {
    Exif exif;
    AG_TRY(parse(&exif, &(AgText){0}, decoding->error));
    AgIfd first = ag_first_ifd(decoding->file);
    AgIfd camera = ag_child_ifd(first, EXIF_TAG_EXIF_IFD_POINTER);
    exif.order = first.big_endian ? EXIF_BYTE_ORDER_MOTOROLA : EXIF_BYTE_ORDER_INTEL;
    exif_data_set_byte_order(exif.data, exif.order);
    gather(&exif, EXIF_IFD_0, first);
    gather(&exif, EXIF_IFD_EXIF, camera);
    gather(&exif, EXIF_IFD_GPS, ag_child_ifd(first, EXIF_TAG_GPS_INFO_IFD_POINTER));
    gather(&exif, EXIF_IFD_INTEROPERABILITY,
           ag_child_ifd(camera, EXIF_TAG_INTEROPERABILITY_IFD_POINTER));
    return store(&exif, &decoding->metadata, decoding->error);
}

static void drop_previews(Exif *exif) {
    ExifContent *thumbnail = exif->data->ifd[EXIF_IFD_1];
    while (thumbnail->count)
        drop(exif, EXIF_IFD_1, thumbnail->entries[0]->tag);
    free(exif->data->data);
    exif->data->data = NULL;
    exif->data->size = 0;
    const ExifEntry *note = find(exif, EXIF_IFD_EXIF, EXIF_TAG_MAKER_NOTE);
    if (note && note->data && memmem(note->data, note->size, "\xff\xd8\xff\xdb", 4))
        drop(exif, EXIF_IFD_EXIF, EXIF_TAG_MAKER_NOTE);
}

static void describe_pixels(Exif *exif, int width, int height) {
    static const ExifTag outdated[] = {
        EXIF_TAG_BITS_PER_SAMPLE,   EXIF_TAG_COMPRESSION,
        EXIF_TAG_STRIP_OFFSETS,     EXIF_TAG_PHOTOMETRIC_INTERPRETATION,
        EXIF_TAG_SAMPLES_PER_PIXEL, EXIF_TAG_STRIP_BYTE_COUNTS,
        EXIF_TAG_TRANSFER_FUNCTION, EXIF_TAG_PRIMARY_CHROMATICITIES,
        EXIF_TAG_WHITE_POINT,       EXIF_TAG_YCBCR_COEFFICIENTS,
        EXIF_TAG_SUB_IFDS,          EXIF_TAG_IMAGE_RESOURCES};
    for (int i = 0; i < AG_COUNT(outdated); i++)
        drop(exif, EXIF_IFD_0, outdated[i]);
    drop(exif, EXIF_IFD_EXIF, EXIF_TAG_GAMMA);
    replace_short(exif, EXIF_IFD_0, EXIF_TAG_ORIENTATION, AG_UPRIGHT);
    replace_short(exif, EXIF_IFD_0, EXIF_TAG_IMAGE_WIDTH, width);
    replace_short(exif, EXIF_IFD_0, EXIF_TAG_IMAGE_LENGTH, height);
    replace_short(exif, EXIF_IFD_EXIF, EXIF_TAG_PIXEL_X_DIMENSION, width);
    replace_short(exif, EXIF_IFD_EXIF, EXIF_TAG_PIXEL_Y_DIMENSION, height);
    replace_short(exif, EXIF_IFD_EXIF, EXIF_TAG_COLOR_SPACE, SRGB);
    if (is_option_file(exif))
        put(exif, EXIF_IFD_INTEROPERABILITY, EXIF_TAG_INTEROPERABILITY_INDEX, EXIF_FORMAT_ASCII,
            "R98", 4);
}

static void put_dpi(Exif *exif, const float dpi[2]) {
    for (int i = 0; i < 2; i++) {
        uint8_t bytes[8];
        exif_set_rational(bytes, exif->order, (ExifRational){(ExifLong)lrintf(dpi[i] * 100), 100});
        put(exif, EXIF_IFD_0, i ? EXIF_TAG_Y_RESOLUTION : EXIF_TAG_X_RESOLUTION,
            EXIF_FORMAT_RATIONAL, bytes, sizeof bytes);
    }
    put_short(exif, EXIF_IFD_0, EXIF_TAG_RESOLUTION_UNIT, PER_INCH);
}

static ExifTag tag_for_text(const char *key) {
    for (int i = 0; i < AG_COUNT(text_tags); i++)
        if (strcmp(key, text_tags[i].key) == 0)
            return text_tags[i].tag;
    return 0;
}

bool ag_exif_holds_text(const char *key) {
    return tag_for_text(key) != 0;
}

static AgStatus store_around_note(Exif *exif, AgMetadata *metadata, AgError *error) {
    AgText block = {0};
    size_t note_size = 0;
    if (find(exif, EXIF_IFD_EXIF, EXIF_TAG_MAKER_NOTE))
        exif->failed |=
            ag_set_maker_note_aside(&block, &note_size, &metadata->exif, error) != AG_OK;
    if (note_size)
        put(exif, EXIF_IFD_EXIF, EXIF_TAG_MAKER_NOTE, EXIF_FORMAT_UNDEFINED, "note", 4);
    AgStatus status = store(exif, metadata, error);
    if (status != AG_OK || !note_size || !metadata->exif.length) {
        free(block.chars);
        return status;
    }
    ag_join_maker_note(&block, note_size, &metadata->exif);
    free(metadata->exif.chars);
    metadata->exif = block;
    return ag_check_metadata(metadata, error);
}

AgStatus ag_update_exif(AgMetadata *metadata, int width, int height, bool add_dpi, bool add_text,
                        AgError *error) {
    Exif exif;
    AG_TRY(parse(&exif, &metadata->exif, error));
    drop_previews(&exif);
    describe_pixels(&exif, width, height);
    if (metadata->dpi[0] > 0 && (add_dpi || find(&exif, EXIF_IFD_0, EXIF_TAG_X_RESOLUTION)))
        put_dpi(&exif, metadata->dpi);
    for (AgTextEntry text = {0}; add_text && ag_next_text(metadata, &text);) {
        ExifTag tag = tag_for_text(text.key);
        if (tag && !find(&exif, EXIF_IFD_0, tag))
            put(&exif, EXIF_IFD_0, tag, EXIF_FORMAT_ASCII, text.value, strlen(text.value) + 1);
    }
    return store_around_note(&exif, metadata, error);
}
