/* The directories of tags that TIFF files and EXIF blocks are made of. libexif cannot read them
 * from a whole TIFF, and libtiff gives only the tags that it knows, converted. */
#ifndef AG_IMAGE_IFD_H
#define AG_IMAGE_IFD_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct AgIfd {
    FILE *file;
    bool big_endian;
    int word;      /* the size of an offset: 4, or 8 in a BigTIFF */
    int64_t next;  /* where the next entry is */
    uint64_t left; /* entries */
} AgIfd;

typedef struct AgIfdEntry {
    unsigned tag, type;
    uint64_t count, size; /* of its values, and of their bytes */
    int64_t place;        /* of those bytes */
} AgIfdEntry;

/* The file's first directory. One that cannot be read has no entries. */
AgIfd ag_first_ifd(FILE *file);
/* The directory that the tag in `parent` points to. */
AgIfd ag_child_ifd(AgIfd parent, unsigned tag);
/* False after the last. */
bool ag_next_ifd_entry(AgIfd *ifd, AgIfdEntry *entry);
bool ag_find_ifd_entry(AgIfd ifd, unsigned tag, AgIfdEntry *entry);
/* The one integer of a tag; 0 if it is missing. */
uint64_t ag_ifd_number(AgIfd ifd, unsigned tag);

#endif
