/* A camera's maker note has a private layout, which may hold offsets from the start of the EXIF
 * block. So when the block is rewritten, the note must stay at the same offset. */
#ifndef AG_IMAGE_MAKER_NOTE_H
#define AG_IMAGE_MAKER_NOTE_H

#include "base/text.h"

#include <afterglow/error.h>

/* Appends to `start` a block's bytes up to the end of its note, with zeros for all but the note.
 * Appends nothing if there is none, or if it ends too late for a JPEG to hold the rest after it. */
AgStatus ag_set_maker_note_aside(AgText *start, size_t *note_size, const AgText *exif,
                                 AgError *error);
/* Appends a block that libexif saved, with a note of four bytes, to what was set aside. The result
 * is one block, whose note is the one that was set aside. */
void ag_join_maker_note(AgText *start, size_t note_size, const AgText *saved);

#endif
