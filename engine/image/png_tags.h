/* A PNG's colour tags and metadata. */
#ifndef AG_IMAGE_PNG_TAGS_H
#define AG_IMAGE_PNG_TAGS_H

#include "image/decoder.h"

#include <png.h>

/* Has libpng keep the colour chunks as they are. It would drop a profile that other chunks
 * contradict, and only some of its versions know cICP. */
void ag_keep_png_tags(png_structp png);
/* Call after png_read_end. */
AgStatus ag_read_png_tags(AgDecoding *decoding, png_structp png, png_infop info);
bool ag_png_is_animated(png_structp png, png_infop info);

#endif
