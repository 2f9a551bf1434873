#include "video/foreign_still.h"

#include "base/fail.h"
#include "image/bytes.h"
#include "image/color_tags.h"
#include "image/metadata.h"
#include "system/input.h"

#include <stdlib.h>
#include <string.h>

enum { PSD_HEADER = 26, PSD_PROFILE = 1039, PSD_VERSION_INFO = 1057 };
enum { BOX_HEADER = 8, COLR_HEADER = 3, ENUMERATED = 1 };

typedef struct Span {
    const uint8_t *bytes;
    size_t size;
} Span;

/* What the first box of a type holds, or nothing. */
static Span find_box(Span rest, const char *type) {
    for (size_t size; rest.size >= BOX_HEADER; rest = (Span){rest.bytes + size, rest.size - size}) {
        size = ag_big_endian(rest.bytes, 4);
        if (size < BOX_HEADER || size > rest.size)
            break;
        if (memcmp(rest.bytes + 4, type, 4) == 0)
            return (Span){rest.bytes + BOX_HEADER, size - BOX_HEADER};
    }
    return (Span){0};
}

static Span jp2_profile(Span file) {
    Span colr = find_box(find_box(file, "jp2h"), "colr");
    return colr.size > COLR_HEADER && colr.bytes[0] != ENUMERATED
               ? (Span){colr.bytes + COLR_HEADER, colr.size - COLR_HEADER}
               : (Span){0};
}

/* The resources follow a palette, and each of the two follows its length. */
static Span psd_resource(Span file, unsigned number) {
    size_t start = PSD_HEADER + 8 + (size_t)ag_big_endian(file.bytes + PSD_HEADER, 4);
    Span found = {0};
    if (start < file.size)
        found.bytes =
            ag_photoshop_resource(file.bytes + start, file.size - start, number, &found.size);
    return found;
}

static AgStatus finish(const AgImage *image, Span file, const char *path, AgImageUse use,
                       AgError *error) {
    bool psd = file.size > PSD_HEADER + 4 && memcmp(file.bytes, "8BPS", 4) == 0;
    Span version = psd ? psd_resource(file, PSD_VERSION_INFO) : (Span){0};
    if (version.size > 4 && !version.bytes[4])
        return AG_FAIL(error, AG_ERROR_UNSUPPORTED,
                       "'%s' has only layers: save it with Maximize Compatibility on", path);
    Span profile = psd ? psd_resource(file, PSD_PROFILE) : jp2_profile(file);
    if (!profile.size || use != AG_USE_COLOR)
        return AG_OK;
    /* With AG_MODEL_GREY, the profile may be for either grey or RGB. */
    AgColorTags tags = {AG_MODEL_GREY, (uint8_t *)profile.bytes, profile.size};
    return ag_apply_color_tags(image, &tags, path, error);
}

AgStatus ag_finish_foreign_still(const AgImage *image, const char *path, AgImageUse use,
                                 AgError *error) {
    FILE *file;
    int64_t size;
    AG_TRY(ag_open_input(&file, &size, path, error));
    size_t room = size < 2 * AG_MAX_PROFILE_SIZE ? (size_t)size : 2 * AG_MAX_PROFILE_SIZE;
    uint8_t head[8] = {0}, *start = NULL;
    AgStatus status = AG_OK;
    if (ag_read_at(file, 0, head, sizeof head) &&
        (memcmp(head, "8BPS", 4) == 0 || memcmp(head + 4, "jP  ", 4) == 0)) {
        start = malloc(room);
        rewind(file);
        status = start ? finish(image, (Span){start, fread(start, 1, room, file)}, path, use, error)
                       : AG_OUT_OF_MEMORY(error);
    }
    free(start);
    fclose(file);
    return status;
}
