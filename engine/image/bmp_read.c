/* stb_image decodes the pixels. It misreads the headers of OS/2, GIMP and Photoshop, and has no
 * run-length decoding. So it is always given one plain kind of header, with any runs already
 * expanded. */
#include "image/bytes.h"
#include "image/stb.h"
#include "system/input.h"

#include <stdlib.h>
#include <string.h>

/* Places in the file. */
enum { START = 10, INFO = 14, WIDTH = 18, HEIGHT = 22, PLANES = 26, BITS = 28, METHOD = 30 };
enum { DENSITY = 38, MASKS = 54, ALPHA_MASK = 66, SPACE = 70, PROFILE = 126, PROFILE_SIZE = 130 };
/* The sizes of the headers that begin at INFO. */
enum { OS2 = 12, V1 = 40, V3 = 56, V4 = 108, V5 = 124 };
enum { PLAIN, RLE8, RLE4, MASKED, MASKED_WITH_ALPHA = 6 };
enum { END_OF_ROW, END_OF_PICTURE, JUMP };
enum { PALETTE = INFO + V4, PIXELS = PALETTE + 4 * 256 };

typedef struct Bmp {
    AgDecoding *decoding;
    uint8_t given[INFO + V5 + 4 * 256]; /* the start of the file */
    uint32_t info_size, method, bits, start;
    int32_t width, height; /* a negative height runs from the top */
} Bmp;

static uint32_t field(const Bmp *bmp, int place, int size) {
    return ag_little_endian(bmp->given + place, size);
}

static AgStatus read_header(Bmp *bmp) {
    AgDecoding *decoding = bmp->decoding;
    size_t size = fread(bmp->given, 1, sizeof bmp->given, decoding->file);
    bmp->start = field(bmp, START, 4);
    bmp->info_size = field(bmp, INFO, 4);
    if (size < INFO + OS2 || (bmp->info_size <= V5 && size < INFO + bmp->info_size))
        return AG_CUT_SHORT(decoding);
    bool os2 = bmp->info_size == OS2;
    if (!os2 && (bmp->info_size < V1 || bmp->info_size > V5))
        return AG_NOT_READ(decoding, "a BMP with a rare kind of header");
    bmp->width = (int32_t)field(bmp, WIDTH, os2 ? 2 : 4);
    bmp->height = (int32_t)(os2 ? field(bmp, WIDTH + 2, 2) : field(bmp, HEIGHT, 4));
    bmp->bits = field(bmp, os2 ? BITS - 4 : BITS, 2);
    bmp->method = os2 ? PLAIN : field(bmp, METHOD, 4);
    AG_TRY(ag_check_source_size(decoding->path, bmp->width, llabs(bmp->height), decoding->error));
    bool masked = bmp->method == MASKED || bmp->method == MASKED_WITH_ALPHA;
    uint32_t bits = bmp->bits;
    if (!((bits == 16 || bits == 32) && masked) && !(bits == 8 && bmp->method == RLE8) &&
        !(bits == 4 && bmp->method == RLE4) &&
        !(bmp->method == PLAIN && (bits == 1 || bits == 4 || (bits && bits <= 32 && !(bits % 8)))))
        return AG_NOT_READ(decoding, "a BMP of a rare depth or compression");
    for (int place = MASKS; masked && place < ALPHA_MASK; place += 4)
        if (__builtin_popcount(field(bmp, place, 4)) > 8)
            return AG_NOT_READ(decoding, "a BMP with more than 8 bits in a channel");
    if (!os2)
        ag_set_dpi_per_metre(&decoding->metadata, field(bmp, DENSITY, 4),
                             field(bmp, DENSITY + 4, 4));
    return AG_OK;
}

static AgStatus read_profile(const Bmp *bmp) {
    AgColorTags *color = &bmp->decoding->color;
    if (bmp->info_size != V5 || memcmp(bmp->given + SPACE, "DEBM", 4) != 0)
        return AG_OK;
    color->profile_size = field(bmp, PROFILE_SIZE, 4);
    if (color->profile_size == 0 || color->profile_size > AG_MAX_PROFILE_SIZE)
        return AG_DAMAGED(bmp->decoding, "its colour profile has an impossible size");
    color->profile = malloc(color->profile_size);
    if (!color->profile)
        return AG_OUT_OF_MEMORY(bmp->decoding->error);
    return ag_read_at(bmp->decoding->file, (int64_t)field(bmp, PROFILE, 4) + INFO, color->profile,
                      color->profile_size)
               ? AG_OK
               : AG_CUT_SHORT(bmp->decoding);
}

static void put_field(uint8_t *header, int place, uint32_t value) {
    for (int i = 0; i < 4; i++)
        header[place + i] = (uint8_t)(value >> 8 * i);
}

/* Returns the size of the header with its palette. */
static size_t write_plain_header(uint8_t *header, const Bmp *bmp, uint32_t bits) {
    uint32_t size = bits <= 8 ? PIXELS : PALETTE;
    put_field(header, 0, 'B' | 'M' << 8);
    put_field(header, START, size);
    put_field(header, INFO, V4);
    put_field(header, WIDTH, (uint32_t)bmp->width);
    put_field(header, HEIGHT, (uint32_t)bmp->height);
    put_field(header, PLANES, 1 | bits << 16);
    if (bmp->method >= MASKED) {
        bool alpha = bmp->method == MASKED_WITH_ALPHA || bmp->info_size >= V3;
        put_field(header, METHOD, MASKED);
        memcpy(header + MASKS, bmp->given + MASKS, alpha ? 16 : 12);
    }
    size_t step = bmp->info_size == OS2 ? 3 : 4, from = INFO + bmp->info_size;
    for (size_t to = PALETTE; to < size && from + step <= bmp->start; to += 4, from += step)
        memcpy(header + to, bmp->given + from, 3);
    return size;
}

/* `count` pixels from `bytes`, or from its first byte over and over. */
static void put_run(uint8_t *out, size_t count, uint32_t bits, const uint8_t *bytes, bool repeat) {
    for (size_t i = 0; i < count; i++) {
        uint8_t byte = bytes[repeat ? 0 : i * bits / 8];
        out[i] = bits == 8 ? byte : i % 2 ? byte & 15 : byte >> 4;
    }
}

/* Into one byte for each pixel. False if the file ends first. */
static bool spell_out_runs(const Bmp *bmp, uint8_t *rows, size_t row_size) {
    FILE *file = bmp->decoding->file;
    uint8_t code[2], bytes[256] = {0};
    for (size_t x = 0, y = 0; y < (size_t)llabs(bmp->height);) {
        if (fread(code, 2, 1, file) != 1)
            return false;
        bool repeat = code[0] > 0;
        if (repeat || code[1] > JUMP) {
            size_t count = code[!repeat], room = x < row_size ? row_size - x : 0;
            if (!repeat && fread(bytes, (count * bmp->bits + 15) / 16 * 2, 1, file) != 1)
                return false;
            put_run(rows + (y + 1) * row_size - room, count < room ? count : room, bmp->bits,
                    repeat ? code + 1 : bytes, repeat);
            x += count;
        } else if (code[1] == END_OF_ROW) {
            x = 0;
            y++;
        } else if (code[1] == JUMP && fread(bytes, 2, 1, file) == 1) {
            x += bytes[0];
            y += bytes[1];
        } else {
            return code[1] == END_OF_PICTURE;
        }
    }
    return true;
}

static AgStatus decode_bmp(AgDecoding *decoding) {
    Bmp bmp = {decoding};
    AG_TRY(read_header(&bmp));
    AG_TRY(read_profile(&bmp));
    bool runs = bmp.method == RLE8 || bmp.method == RLE4;
    uint32_t bits = runs ? 8 : bmp.bits;
    size_t row_size = ((size_t)bmp.width * bits + 31) / 32 * 4;
    size_t size = row_size * (size_t)llabs(bmp.height);
    if ((int64_t)(bmp.start + (runs ? 0 : size - row_size)) > decoding->size ||
        fseeko(decoding->file, bmp.start, SEEK_SET) != 0)
        return AG_CUT_SHORT(decoding);
    uint8_t *start = decoding->bytes = calloc(1, PIXELS + (runs ? size : 0));
    if (!start)
        return AG_OUT_OF_MEMORY(decoding->error);
    size_t header_size = write_plain_header(start, &bmp, bits);
    if (runs && !spell_out_runs(&bmp, start + PIXELS, row_size))
        return AG_CUT_SHORT(decoding);
    return ag_decode_with_stb(decoding, start, header_size + (runs ? size : 0), AG_FORMAT_SRGBA8);
}

static bool is_bmp(const uint8_t head[AG_HEAD_SIZE]) {
    return memcmp(head, "BM", 2) == 0;
}

const AgDecoder ag_bmp_decoder = {"BMP", is_bmp, decode_bmp};
