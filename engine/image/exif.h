/* EXIF, through libexif. */
#ifndef AG_IMAGE_EXIF_H
#define AG_IMAGE_EXIF_H

#include "image/decoder.h"

/* Takes the orientation, the dpi and the colour space from a decoded file's EXIF, each only where
 * the file gave none in its own way. */
AgStatus ag_read_exif(AgDecoding *decoding);

/* A TIFF keeps EXIF among its own tags. This gathers them into the metadata. */
AgStatus ag_gather_exif_of_tiff(AgDecoding *decoding);

/* Updates the EXIF for a new picture, which is upright, in sRGB and of this size. Previews are
 * removed, since they show the source. `add_dpi` and `add_text` store those in EXIF, for a format
 * that has no other place for them. */
AgStatus ag_update_exif(AgMetadata *metadata, int width, int height, bool add_dpi, bool add_text,
                        AgError *error);
/* Whether EXIF has a tag for text with this key. */
bool ag_exif_holds_text(const char *key);

#endif
