/* Which of a source's metadata go into a new file. */
#include "image/encoder.h"

#include "image/exif.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_KEY_LENGTH = 79 }; /* PNG's limit */

static bool fits(const AgEncoder *encoder, size_t size) {
    return !encoder->max_block || size <= (size_t)encoder->max_block;
}

static void keep_or_name(AgText *part, bool held, const AgEncoder *encoder, const char *name,
                         AgText *lost) {
    if (!part->length || (held && fits(encoder, (size_t)part->length)))
        return;
    ag_text_printf(lost, ", %s", name);
    part->length = 0;
}

static bool has_own_place(const AgEncoder *encoder, AgTextEntry entry) {
    if (encoder->holds & AG_HOLDS_TEXT)
        return *entry.key && strlen(entry.key) <= MAX_KEY_LENGTH;
    return encoder->holds & AG_HOLDS_COMMENT && strcmp(entry.key, "Comment") == 0 &&
           fits(encoder, strlen(entry.value));
}

static void fit_text(AgMetadata *metadata, const AgEncoder *encoder, bool in_exif, AgText *lost) {
    AgMetadata kept = {.text.failed = metadata->text.failed};
    for (AgTextEntry entry = {0}; ag_next_text(metadata, &entry);)
        if (has_own_place(encoder, entry))
            ag_add_text(&kept, entry.key, entry.value, strlen(entry.value));
        else if (!in_exif || !ag_exif_holds_text(entry.key))
            ag_text_printf(lost, ", text '%.80s'", entry.key);
    free(metadata->text.chars);
    metadata->text = kept.text;
}

AgStatus ag_fit_metadata(AgImageFile *file, const AgEncoder *encoder, AgText *lost,
                         AgError *error) {
    AgMetadata *metadata = &file->metadata;
    if (file->options.metadata)
        AG_TRY(ag_copy_metadata(metadata, file->options.metadata, error));
    ag_set_dpi(metadata, file->options.dpi, file->options.dpi);
    unsigned holds = encoder->holds;
    uint64_t size = (uint64_t)file->width * (uint64_t)file->height * ag_format_size(file->format);
    bool exif =
        holds & AG_HOLDS_EXIF && (!encoder->max_with_exif || size <= encoder->max_with_exif);
    bool text_in_exif = exif && !(holds & AG_HOLDS_TEXT);
    if (exif)
        AG_TRY(ag_update_exif(metadata, file->width, file->height, !(holds & AG_HOLDS_DPI),
                              text_in_exif, error));
    keep_or_name(&metadata->exif, exif, encoder, "EXIF", lost);
    keep_or_name(&metadata->xmp, holds & AG_HOLDS_XMP, encoder, "XMP", lost);
    keep_or_name(&metadata->iptc, holds & AG_HOLDS_IPTC, encoder, "IPTC", lost);
    keep_or_name(&metadata->numbers, holds & AG_HOLDS_NUMBERS, encoder, "EXR attributes", lost);
    fit_text(metadata, encoder, text_in_exif, lost);
    if (metadata->dpi[0] > 0 && !exif && !(holds & AG_HOLDS_DPI))
        ag_text_add(lost, ", dpi");
    return ag_check_metadata(metadata, error);
}
