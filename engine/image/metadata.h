/* A file's metadata, in the forms that most formats store. */
#ifndef AG_IMAGE_METADATA_H
#define AG_IMAGE_METADATA_H

#include "base/text.h"

#include <afterglow/image.h>

/* Each part is a run of bytes, and empty if the file has none. */
struct AgMetadata {
    AgText exif; /* from its TIFF header on, with no "Exif" before it */
    AgText xmp, iptc;
    AgText text; /* keys and values in turn, in UTF-8, each ended by a zero; the keys are PNG's */
    AgText numbers; /* an EXR's timecode and the like, each an AgExrNumbers */
    float dpi[2];   /* across and down; 0 if unknown */
};

enum { AG_MAX_METADATA_SIZE = 32 << 20 };

/* What comes before EXIF, XMP and IPTC in a JPEG's markers, and XMP's key in a PNG. */
#define AG_EXIF_PREFIX "Exif\0"
#define AG_XMP_PREFIX "http://ns.adobe.com/xap/1.0/"
#define AG_PHOTOSHOP_PREFIX "Photoshop 3.0"
#define AG_XMP_KEY "XML:com.adobe.xmp"

/* These keep the first of each part that they are given. Running out of memory is found later, by
 * ag_check_metadata. */
void ag_set_exif(AgMetadata *metadata, const void *bytes, size_t size);
void ag_set_xmp(AgMetadata *metadata, const void *bytes, size_t size);
/* From IPTC records, or from Photoshop's resources with those among them. */
void ag_set_iptc(AgMetadata *metadata, const void *bytes, size_t size);
/* A value that is not UTF-8 is taken to be Latin-1. */
void ag_add_text(AgMetadata *metadata, const char *key, const char *value, size_t length);
void ag_set_dpi(AgMetadata *metadata, double across, double down);
void ag_set_dpi_per_metre(AgMetadata *metadata, uint32_t across, uint32_t down);
AgStatus ag_check_metadata(const AgMetadata *metadata, AgError *error);

/* Finds one of Photoshop's resources by its number; NULL if it is not among these. */
const uint8_t *ag_photoshop_resource(const uint8_t *bytes, size_t size, unsigned wanted,
                                     size_t *found_size);

typedef struct AgTextEntry {
    const char *key, *value;
} AgTextEntry;

/* Steps through the text, from an entry of zeros. False after the last. */
bool ag_next_text(const AgMetadata *metadata, AgTextEntry *entry);

/* Adds the names of the parts that it has, but for dpi, each after a comma and a space. */
void ag_name_metadata(AgText *names, const AgMetadata *metadata);

/* `to` must be empty, and is cleared by the caller even if this fails. */
AgStatus ag_copy_metadata(AgMetadata *to, const AgMetadata *from, AgError *error);
void ag_clear_metadata(AgMetadata *metadata);

#endif
