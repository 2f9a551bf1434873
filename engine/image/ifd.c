#include "image/ifd.h"

#include "base/numbers.h"
#include "system/input.h"

enum { BIG_TIFF = 43, MAX_ENTRIES = 4096 };

/* Yields 0 past the end of the file. */
static uint64_t number_at(const AgIfd *ifd, int64_t place, int size) {
    uint8_t bytes[8];
    uint64_t number = 0;
    if (ag_read_at(ifd->file, place, bytes, (size_t)size))
        for (int i = 0; i < size; i++)
            number = number << 8 | bytes[ifd->big_endian ? i : size - 1 - i];
    return number;
}

static int64_t offset_at(const AgIfd *ifd, int64_t place, int size) {
    uint64_t offset = number_at(ifd, place, size);
    return offset < INT64_MAX / 2 ? (int64_t)offset : 0;
}

static AgIfd ifd_at(AgIfd ifd, int64_t place) {
    int count_size = ifd.word == 8 ? 8 : 2;
    uint64_t count = place ? number_at(&ifd, place, count_size) : 0;
    ifd.left = count <= MAX_ENTRIES ? count : 0;
    ifd.next = place + count_size;
    return ifd;
}

AgIfd ag_first_ifd(FILE *file) {
    AgIfd ifd = {file};
    ifd.big_endian = number_at(&ifd, 0, 1) == 'M';
    ifd.word = number_at(&ifd, 2, 2) == BIG_TIFF ? 8 : 4;
    return ifd_at(ifd, offset_at(&ifd, ifd.word, ifd.word));
}

AgIfd ag_child_ifd(AgIfd parent, unsigned tag) {
    return ifd_at(parent, (int64_t)(ag_ifd_number(parent, tag) % (INT64_MAX / 2)));
}

bool ag_next_ifd_entry(AgIfd *ifd, AgIfdEntry *entry) {
    static const uint8_t type_sizes[] = {0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4, 0, 0, 8, 8, 8};
    if (!ifd->left)
        return false;
    entry->tag = (unsigned)number_at(ifd, ifd->next, 2);
    entry->type = (unsigned)number_at(ifd, ifd->next + 2, 2);
    entry->count = number_at(ifd, ifd->next + 4, ifd->word) & UINT32_MAX;
    entry->size = entry->type < AG_COUNT(type_sizes) ? entry->count * type_sizes[entry->type] : 0;
    entry->place = ifd->next + 4 + ifd->word;
    if (entry->size > (uint64_t)ifd->word)
        entry->place = offset_at(ifd, entry->place, ifd->word);
    ifd->next += 4 + 2 * ifd->word;
    ifd->left--;
    return true;
}

bool ag_find_ifd_entry(AgIfd ifd, unsigned tag, AgIfdEntry *entry) {
    while (ag_next_ifd_entry(&ifd, entry))
        if (entry->tag == tag)
            return true;
    return false;
}

uint64_t ag_ifd_number(AgIfd ifd, unsigned tag) {
    AgIfdEntry entry;
    bool found = ag_find_ifd_entry(ifd, tag, &entry) && entry.count == 1;
    return found ? number_at(&ifd, entry.place, (int)entry.size) : 0;
}
