/* A private copy of stb_image, which a host's own copy and its flip flag cannot reach. */
#include "image/stb.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define STB_IMAGE_STATIC
#define STBI_ONLY_BMP
#define STBI_ONLY_HDR
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_ASSERT(condition) ((void)0)
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image.h>

typedef struct Source {
    const uint8_t *start; /* what is left of it */
    size_t start_size;
    FILE *file;
    const char *lookahead; /* stb_image's own buffer, which it fills first and need not use up */
    bool ran_out;
} Source;

static size_t take_from_start(Source *source, size_t wanted) {
    size_t count = wanted < source->start_size ? wanted : source->start_size;
    source->start += count;
    source->start_size -= count;
    return count;
}

/* stb_image keeps reading past the end of a file, and on zeros a run-length row would never end. So
 * the source records the overrun, and supplies ones. */
static int read_bytes(void *user, char *bytes, int size) {
    Source *source = user;
    if (!source->lookahead)
        source->lookahead = bytes;
    size_t count = take_from_start(source, (size_t)size);
    memcpy(bytes, source->start - count, count);
    count += fread(bytes + count, 1, (size_t)size - count, source->file);
    if (count >= (bytes == source->lookahead ? 1 : (size_t)size))
        return (int)count;
    source->ran_out = true;
    memset(bytes, 1, (size_t)size);
    return size;
}

static void skip_bytes(void *user, int count) {
    Source *source = user;
    count -= (int)take_from_start(source, (size_t)count);
    source->ran_out |= fseek(source->file, count, SEEK_CUR) != 0;
}

static int is_at_end(void *user) {
    return ((const Source *)user)->ran_out;
}

AgStatus ag_decode_with_stb(AgDecoding *decoding, const void *start, size_t start_size,
                            AgFormat format) {
    static const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, is_at_end};
    Source source = {start, start_size, decoding->file};
    int width = 0, height = 0, channels;
    errno = 0;
    void *pixels =
        format == AG_FORMAT_RGBA32F
            ? (void *)stbi_loadf_from_callbacks(&callbacks, &source, &width, &height, &channels, 4)
            : stbi_load_from_callbacks(&callbacks, &source, &width, &height, &channels, 4);
    decoding->image = (AgImage){width, height, format, pixels};
    if (source.ran_out)
        return AG_CUT_SHORT(decoding);
    if (pixels)
        return AG_OK;
    if (errno == ENOMEM)
        return AG_OUT_OF_MEMORY(decoding->error);
    const char *reason = stbi_failure_reason();
    return AG_DAMAGED(decoding, reason ? reason : "it cannot be decoded");
}
