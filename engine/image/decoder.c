#include "image/decoder.h"

#include "system/input.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

AgStatus ag_check_source_size(const char *path, int64_t width, int64_t height, AgError *error) {
    if (width < 1 || height < 1)
        return AG_FAIL(error, AG_ERROR_MALFORMED,
                       "'%s' is damaged: it gives its size as %" PRId64 "x%" PRId64, path, width,
                       height);
    if (width > AG_MAX_IMAGE_SIDE || height > AG_MAX_IMAGE_SIDE ||
        width * height > AG_MAX_SOURCE_PIXELS)
        return AG_FAIL(error, AG_ERROR_LIMIT,
                       "'%s' is %" PRId64 "x%" PRId64
                       ", past the limit of %d megapixels or %d pixels a side",
                       path, width, height, AG_MAX_SOURCE_PIXELS / 1000000, AG_MAX_IMAGE_SIDE);
    return AG_OK;
}

AgStatus ag_begin_image(AgDecoding *decoding, int64_t width, int64_t height, AgFormat format) {
    AG_TRY(ag_check_source_size(decoding->path, width, height, decoding->error));
    return ag_image_create(&decoding->image, (int)width, (int)height, format, decoding->error);
}

AgStatus ag_read_whole_file(AgDecoding *decoding) {
    decoding->bytes = malloc((size_t)decoding->size);
    if (!decoding->bytes)
        return AG_OUT_OF_MEMORY(decoding->error);
    bool whole = ag_read_at(decoding->file, 0, decoding->bytes, (size_t)decoding->size);
    return whole ? AG_OK : AG_CUT_SHORT(decoding);
}

AgStatus ag_keep_profile(AgDecoding *decoding, const void *bytes, size_t size) {
    AgColorTags *color = &decoding->color;
    if (size > AG_MAX_PROFILE_SIZE)
        return AG_FAIL(decoding->error, AG_ERROR_LIMIT,
                       "the colour profile in '%s' is past the limit of %d MiB", decoding->path,
                       AG_MAX_PROFILE_SIZE >> 20);
    if (!size || color->profile)
        return AG_OK;
    color->profile = malloc(size);
    if (!color->profile)
        return AG_OUT_OF_MEMORY(decoding->error);
    memcpy(color->profile, bytes, size);
    color->profile_size = size;
    return AG_OK;
}
