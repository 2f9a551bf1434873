#define _GNU_SOURCE /* memmem */
#include "image/metadata.h"

#include "base/fail.h"
#include "image/bytes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { IPTC_RECORD = 0x1c, IPTC_RESOURCE = 0x404, MAX_DPI = 65535 };

static bool set_once(AgText *part, const void *bytes, size_t size) {
    if (part->length || !size || size > AG_MAX_METADATA_SIZE)
        return false;
    ag_text_append(part, bytes, size);
    return !part->failed;
}

void ag_set_exif(AgMetadata *metadata, const void *bytes, size_t size) {
    const char *start = bytes;
    if (size > sizeof AG_EXIF_PREFIX && memcmp(start, AG_EXIF_PREFIX, 5) == 0) {
        start += sizeof AG_EXIF_PREFIX;
        size -= sizeof AG_EXIF_PREFIX;
    }
    if (size >= 8 && (memcmp(start, "II*\0", 4) == 0 || memcmp(start, "MM\0*", 4) == 0))
        set_once(&metadata->exif, start, size);
}

static char *find(const AgText *text, const char *from, const char *words) {
    return memmem(from, (size_t)(text->chars + text->length - from), words, strlen(words));
}

static void erase_element(const AgText *xmp, const char *opening, const char *closing) {
    char *start = find(xmp, xmp->chars, opening), *end = start ? find(xmp, start, closing) : NULL;
    if (end)
        memset(start, ' ', (size_t)(end - start) + strlen(closing));
}

/* The loaded picture is upright, and a preview would show it as it was before any effect. */
void ag_set_xmp(AgMetadata *metadata, const void *bytes, size_t size) {
    const AgText *xmp = &metadata->xmp;
    if (!set_once(&metadata->xmp, bytes, size ? strnlen(bytes, size) : 0))
        return;
    static const char key[] = "tiff:Orientation";
    for (char *at = xmp->chars; (at = find(xmp, at, key));) {
        at += strlen(key);
        at += strspn(at, "=>'\" \t\r\n");
        if (*at >= '2' && *at <= '8')
            *at = '1';
    }
    erase_element(xmp, "<xmp:Thumbnails>", "</xmp:Thumbnails>");
    erase_element(xmp, "<xap:Thumbnails>", "</xap:Thumbnails>");
}

/* A resource is "8BIM", a number, a counted name and counted data, the last two of even length. */
const uint8_t *ag_photoshop_resource(const uint8_t *bytes, size_t size, unsigned wanted,
                                     size_t *found_size) {
    *found_size = 0;
    for (size_t at = 0; at + 12 <= size && memcmp(bytes + at, "8BIM", 4) == 0;) {
        uint32_t number = ag_big_endian(bytes + at + 4, 2);
        at += 6 + (bytes[at + 6] + 2U) / 2 * 2 + 4;
        size_t length = at <= size ? ag_big_endian(bytes + at - 4, 4) : 0;
        if (at > size || length > size - at)
            break;
        if (number == wanted) {
            *found_size = length;
            return bytes + at;
        }
        at += length + length % 2;
    }
    return NULL;
}

void ag_set_iptc(AgMetadata *metadata, const void *bytes, size_t size) {
    if (size && *(const uint8_t *)bytes != IPTC_RECORD)
        bytes = ag_photoshop_resource(bytes, size, IPTC_RESOURCE, &size);
    set_once(&metadata->iptc, bytes, size);
}

static bool is_utf8(const uint8_t *bytes, size_t length) {
    int owed = 0;
    for (size_t i = 0; i < length; i++) {
        if (((bytes[i] & 0xc0) == 0x80) != (owed > 0))
            return false;
        owed = owed ? owed - 1 : (bytes[i] >= 0xc0) + (bytes[i] >= 0xe0) + (bytes[i] >= 0xf0);
    }
    return owed == 0;
}

void ag_add_text(AgMetadata *metadata, const char *key, const char *value, size_t length) {
    AgText *text = &metadata->text;
    length = strnlen(value, length);
    if (!length || length + (size_t)text->length > AG_MAX_METADATA_SIZE)
        return;
    ag_text_append(text, key, strlen(key) + 1);
    const uint8_t *bytes = (const uint8_t *)value;
    bool latin1 = !is_utf8(bytes, length);
    for (size_t i = 0; i < length; i++)
        if (latin1 && bytes[i] >= 0x80)
            ag_text_printf(text, "%c%c", 0xc0 | bytes[i] >> 6, bytes[i] & 0xbf);
        else
            ag_text_append(text, value + i, 1);
    ag_text_append(text, "", 1);
}

void ag_set_dpi(AgMetadata *metadata, double across, double down) {
    if (across >= 1 && across <= MAX_DPI && down >= 1 && down <= MAX_DPI) {
        metadata->dpi[0] = (float)across;
        metadata->dpi[1] = (float)down;
    }
}

/* Pixels per metre cannot say 300 dpi exactly. */
static double to_dpi(uint32_t per_metre) {
    double dpi = per_metre * 0.0254;
    return fabs(dpi - round(dpi)) < 0.0254 ? round(dpi) : dpi;
}

void ag_set_dpi_per_metre(AgMetadata *metadata, uint32_t across, uint32_t down) {
    ag_set_dpi(metadata, to_dpi(across), to_dpi(down));
}

AgStatus ag_check_metadata(const AgMetadata *metadata, AgError *error) {
    bool failed = metadata->exif.failed || metadata->xmp.failed || metadata->iptc.failed ||
                  metadata->text.failed || metadata->numbers.failed;
    return failed ? AG_OUT_OF_MEMORY(error) : AG_OK;
}

bool ag_next_text(const AgMetadata *metadata, AgTextEntry *entry) {
    const AgText *text = &metadata->text;
    entry->key = entry->key ? strchr(entry->value, '\0') + 1 : text->chars;
    if (!text->length || entry->key == text->chars + text->length)
        return false;
    entry->value = strchr(entry->key, '\0') + 1;
    return true;
}

void ag_name_metadata(AgText *names, const AgMetadata *metadata) {
    ag_text_printf(names, "%s%s%s%s%s", metadata->exif.length ? ", EXIF" : "",
                   metadata->xmp.length ? ", XMP" : "", metadata->iptc.length ? ", IPTC" : "",
                   metadata->text.length ? ", text" : "",
                   metadata->numbers.length ? ", EXR attributes" : "");
}

AgStatus ag_copy_metadata(AgMetadata *to, const AgMetadata *from, AgError *error) {
    set_once(&to->exif, from->exif.chars, (size_t)from->exif.length);
    set_once(&to->xmp, from->xmp.chars, (size_t)from->xmp.length);
    set_once(&to->iptc, from->iptc.chars, (size_t)from->iptc.length);
    set_once(&to->numbers, from->numbers.chars, (size_t)from->numbers.length);
    if (from->text.length)
        ag_text_append(&to->text, from->text.chars, (size_t)from->text.length);
    memcpy(to->dpi, from->dpi, sizeof to->dpi);
    return ag_check_metadata(to, error);
}

void ag_clear_metadata(AgMetadata *metadata) {
    free(metadata->exif.chars);
    free(metadata->xmp.chars);
    free(metadata->iptc.chars);
    free(metadata->text.chars);
    free(metadata->numbers.chars);
    *metadata = (AgMetadata){0};
}

void ag_metadata_free(AgMetadata *metadata) {
    if (metadata)
        ag_clear_metadata(metadata);
    free(metadata);
}
