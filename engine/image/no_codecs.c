/* For builds with -Dcodecs=false, which lack libexif and lcms2. Their only decoder is the
 * browser's, which applies the orientation and the colour profile itself. */
#include "image/exif.h"

AgStatus ag_read_exif(AgDecoding *decoding) {
    (void)decoding;
    return AG_OK;
}

AgStatus ag_update_exif(AgMetadata *metadata, int width, int height, bool add_dpi, bool add_text,
                        AgError *error) {
    (void)metadata, (void)width, (void)height, (void)add_dpi, (void)add_text, (void)error;
    return AG_OK;
}

bool ag_exif_holds_text(const char *key) {
    (void)key;
    return false;
}

AgStatus ag_apply_color_tags(const AgImage *image, const AgColorTags *tags, const char *path,
                             AgError *error) {
    (void)image, (void)tags, (void)path, (void)error;
    return AG_OK;
}
