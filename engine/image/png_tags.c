#include "image/png_tags.h"

#include "image/bytes.h"
#include "image/cicp.h"
#include "image/pixels.h"
#include "image/primaries.h"

#include <zlib.h>

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

void ag_keep_png_tags(png_structp png) {
    static const uint8_t names[] = "iCCP\0sRGB\0gAMA\0cHRM\0cICP\0eXIf\0acTL";
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, names, sizeof names / 5);
}

/* NULL unless there is one of at least `size` bytes. */
static const png_unknown_chunk *find_chunk(png_structp png, png_infop info, const char *name,
                                           size_t size) {
    png_unknown_chunkp chunks;
    int count = png_get_unknown_chunks(png, info, &chunks);
    for (int i = 0; i < count; i++)
        if (memcmp(chunks[i].name, name, 4) == 0 && chunks[i].size >= size)
            return &chunks[i];
    return NULL;
}

static AgStatus read_profile(AgDecoding *decoding, const png_unknown_chunk *chunk) {
    size_t start = strnlen((const char *)chunk->data, chunk->size) + 2; /* its name and method */
    uLongf size = AG_MAX_PROFILE_SIZE; /* only what is used is touched */
    decoding->color.profile = malloc(size);
    if (!decoding->color.profile)
        return AG_OUT_OF_MEMORY(decoding->error);
    if (start >= chunk->size || uncompress(decoding->color.profile, &size, chunk->data + start,
                                           (uLong)(chunk->size - start)) != Z_OK)
        return AG_DAMAGED(decoding, "its colour profile does not unpack");
    decoding->color.profile_size = size;
    return AG_OK;
}

static void widen_range(const AgImage *image) {
    float unit = image->format == AG_FORMAT_SRGBA16 ? 256.0f / 65535 : 1.0f / 255;
    for (size_t i = 0; i < 4 * ag_pixel_count(image); i++)
        if (i % 4 != 3)
            ag_set_sample(image, i, (ag_get_sample(image, i) / unit - 16) / 219);
}

/* In the order of precedence that the specification gives. */
static AgStatus read_color(AgDecoding *decoding, png_structp png, png_infop info) {
    AgColorTags *color = &decoding->color;
    const png_unknown_chunk *chunk;
    if ((chunk = find_chunk(png, info, "cICP", 4))) {
        if (!chunk->data[3])
            widen_range(&decoding->image);
        return ag_set_cicp(decoding, chunk->data[0], chunk->data[1]);
    }
    if ((chunk = find_chunk(png, info, "iCCP", 1)))
        return read_profile(decoding, chunk);
    if (find_chunk(png, info, "sRGB", 1)) {
        memcpy(color->chromaticities, ag_srgb_chromaticities, sizeof color->chromaticities);
        return AG_OK;
    }
    chunk = find_chunk(png, info, "gAMA", 4);
    double gamma = chunk && ag_big_endian(chunk->data, 4) ? 1e5 / ag_big_endian(chunk->data, 4) : 0;
    /* Programs that write a gamma of 2.2 mean sRGB by it. */
    color->gamma = fabs(gamma - 2.2) < 0.03 ? 0 : gamma;
    chunk = find_chunk(png, info, "cHRM", 32);
    for (int i = 0; chunk && i < 8; i++)
        color->chromaticities[i] = ag_big_endian(chunk->data + 4 * i, 4) / 1e5;
    return AG_OK;
}

/* ImageMagick, GIMP and darktable store a block as text: its name, its size, and lines of hex. */
static void read_raw_profile(AgMetadata *metadata, const char *kind, const char *text) {
    for (int line = 0; line < 3 && text; line++)
        text = strchr(text + (line > 0), '\n');
    AgText block = {0};
    while (text && isxdigit((uint8_t) * (text += strspn(text, "\n"))) &&
           isxdigit((uint8_t)text[1])) {
        ag_text_append(&block, &(char){(char)strtol((char[]){text[0], text[1], 0}, NULL, 16)}, 1);
        text += 2;
    }
    size_t size = (size_t)block.length;
    if (strcmp(kind, "exif") == 0 || strcmp(kind, "APP1") == 0)
        ag_set_exif(metadata, block.chars, size);
    else if (size && strcmp(kind, "xmp") == 0)
        ag_set_xmp(metadata, block.chars, size);
    else if (strcmp(kind, "iptc") == 0 || strcmp(kind, "8bim") == 0)
        ag_set_iptc(metadata, block.chars, size);
    metadata->text.failed |= block.failed;
    free(block.chars);
}

static bool begins_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static void read_text(AgMetadata *metadata, const png_text *text) {
    static const char raw[] = "Raw profile type ";
    if (strcmp(text->key, AG_XMP_KEY) == 0)
        ag_set_xmp(metadata, text->text, strlen(text->text));
    else if (begins_with(text->key, raw))
        read_raw_profile(metadata, text->key + strlen(raw), text->text);
    /* ImageMagick repeats the file's dates and its EXIF under these. */
    else if (!begins_with(text->key, "date:") && !begins_with(text->key, "exif:"))
        ag_add_text(metadata, text->key, text->text, strlen(text->text));
}

bool ag_png_is_animated(png_structp png, png_infop info) {
    return find_chunk(png, info, "acTL", 0) != NULL;
}

AgStatus ag_read_png_tags(AgDecoding *decoding, png_structp png, png_infop info) {
    AgMetadata *metadata = &decoding->metadata;
    const png_unknown_chunk *chunk = find_chunk(png, info, "eXIf", 1);
    if (chunk)
        ag_set_exif(metadata, chunk->data, chunk->size);
    png_textp texts;
    int count = png_get_text(png, info, &texts, NULL);
    for (int i = 0; i < count; i++)
        read_text(metadata, &texts[i]);
    ag_set_dpi_per_metre(metadata, png_get_x_pixels_per_meter(png, info),
                         png_get_y_pixels_per_meter(png, info));
    return read_color(decoding, png, info);
}
