/* EXIF, through libexif. */
#ifndef AG_IMAGE_EXIF_H
#define AG_IMAGE_EXIF_H

#include "image/decoder.h"

/* Takes the orientation, the dpi and the colour space from a decoded file's EXIF, each only where
 * the file gave none in its own way. */
AgStatus ag_read_exif(AgDecoding *decoding);

/* A TIFF keeps EXIF among its own tags. This gathers them into the metadata. */
AgStatus ag_gather_exif_of_tiff(AgDecoding *decoding);

/* Makes the EXIF true of a new picture, which is upright, in sRGB and of this size. Previews go,
 * since they show the source. With `add_dpi` or `add_text`, it also takes on what the format has
 * no other place for. */
AgStatus ag_update_exif(AgMetadata *metadata, int width, int height, bool add_dpi, bool add_text,
                        AgError *error);
/* Whether EXIF has a tag for text with this key. */
bool ag_exif_holds_text(const char *key);

#endif
