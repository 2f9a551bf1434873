#include "image/maker_note.h"

#include "image/ifd.h"
#include "system/input.h"

#include <libexif/exif-data.h>

#include <string.h>

enum { HEADER_SIZE = 8, ENTRY_SIZE = 12, LATEST_END = 60000 };

AgStatus ag_set_maker_note_aside(AgText *start, size_t *note_size, const AgText *exif,
                                 AgError *error) {
    if (!exif->length)
        return AG_OK;
    FILE *block;
    AG_TRY(ag_open_memory(&block, exif->chars, (size_t)exif->length, error));
    AgIfdEntry note;
    bool found = ag_find_ifd_entry(ag_child_ifd(ag_first_ifd(block), EXIF_TAG_EXIF_IFD_POINTER),
                                   EXIF_TAG_MAKER_NOTE, &note);
    fclose(block);
    uint64_t end = found ? (uint64_t)note.place + note.size : 0;
    if (!found || note.size <= 4 || note.place < HEADER_SIZE || end > LATEST_END ||
        end > (uint64_t)exif->length)
        return AG_OK;
    *note_size = note.size;
    ag_text_append(start, exif->chars, (size_t)end);
    if (!start->failed)
        memset(start->chars, 0, (size_t)note.place);
    return AG_OK;
}

typedef struct Move {
    uint8_t *block;
    ExifByteOrder order;
    ExifLong distance, note_place, note_size;
} Move;

static ExifLong move_offset(const Move *move, uint8_t *offset) {
    ExifLong moved = exif_get_long(offset, move->order) + move->distance;
    exif_set_long(offset, move->order, moved);
    return moved;
}

static void move_ifd(const Move *move, uint8_t *offset) {
    uint8_t *ifd = move->block + move_offset(move, offset), *entry = ifd + 2;
    for (int count = exif_get_short(ifd, move->order); count > 0; count--, entry += ENTRY_SIZE) {
        ExifTag tag = exif_get_short(entry, move->order);
        ExifFormat format = exif_get_short(entry + 2, move->order);
        if (tag == EXIF_TAG_EXIF_IFD_POINTER || tag == EXIF_TAG_GPS_INFO_IFD_POINTER ||
            tag == EXIF_TAG_INTEROPERABILITY_IFD_POINTER) {
            move_ifd(move, entry + 8);
        } else if (tag == EXIF_TAG_MAKER_NOTE) {
            exif_set_long(entry + 4, move->order, move->note_size);
            exif_set_long(entry + 8, move->order, move->note_place);
        } else if (exif_format_get_size(format) * exif_get_long(entry + 4, move->order) > 4) {
            move_offset(move, entry + 8);
        }
    }
}

void ag_join_maker_note(AgText *start, size_t note_size, const AgText *saved) {
    ExifLong note_place = (ExifLong)((size_t)start->length - note_size);
    ag_text_append(start, "", (size_t)start->length % 2);
    ExifLong distance = (ExifLong)start->length - HEADER_SIZE;
    ag_text_append(start, saved->chars + HEADER_SIZE, (size_t)saved->length - HEADER_SIZE);
    if (start->failed)
        return;
    uint8_t *block = memcpy(start->chars, saved->chars, HEADER_SIZE);
    move_ifd(&(Move){block, block[0] == 'M' ? EXIF_BYTE_ORDER_MOTOROLA : EXIF_BYTE_ORDER_INTEL,
                     distance, note_place, (ExifLong)note_size},
             block + 4);
}
