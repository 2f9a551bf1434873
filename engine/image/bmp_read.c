/* Not through stb_image, which lacks run-length files, misreads the 56-byte header that GIMP and
 * Photoshop write, and loses the last colours of an OS/2 palette. */
#include "image/bytes.h"
#include "image/decoder.h"
#include "image/pixels.h"
#include "system/input.h"

#include <stdlib.h>
#include <string.h>

enum { FILE_HEADER = 14, OS2_HEADER = 12, V1_HEADER = 40, V3_HEADER = 56, V5_HEADER = 124 };
enum { PLAIN, RLE8, RLE4, MASKS, ALPHA_MASKS = 6 };
enum { END_OF_ROW, END_OF_PICTURE, JUMP };

typedef struct Bmp {
    AgDecoding *decoding;
    uint8_t header[V5_HEADER];
    uint32_t header_size, compression, bits, masks[4];
    int64_t width, height; /* a negative height runs from the top */
    int64_t start;         /* of the pixels */
    uint8_t palette[256][4];
    AgImage rows; /* in the file's order */
} Bmp;

static uint32_t field(const Bmp *bmp, int offset, int size) {
    return ag_little_endian(bmp->header + offset, size);
}

static void read_masks(Bmp *bmp) {
    static const uint32_t plain16[4] = {0x7c00, 0x3e0, 0x1f, 0};
    static const uint32_t plain32[4] = {0xff0000, 0xff00, 0xff, 0xff000000};
    memcpy(bmp->masks, bmp->bits == 16 ? plain16 : plain32, sizeof bmp->masks);
    bool given = bmp->compression == MASKS || bmp->compression == ALPHA_MASKS;
    for (int c = 0; c < 4 && given; c++)
        bmp->masks[c] = field(bmp, V1_HEADER + 4 * c, 4);
    if (bmp->bits == 24 || (bmp->compression == MASKS && bmp->header_size < V3_HEADER))
        bmp->masks[3] = 0;
}

static AgStatus read_header(Bmp *bmp) {
    AgDecoding *decoding = bmp->decoding;
    int64_t left = decoding->size - FILE_HEADER;
    if (left < OS2_HEADER || !ag_read_at(decoding->file, FILE_HEADER, bmp->header,
                                         left < V5_HEADER ? (size_t)left : V5_HEADER))
        return AG_CUT_SHORT(decoding);
    bmp->start = ag_little_endian(decoding->head + 10, 4);
    bmp->header_size = field(bmp, 0, 4);
    bool os2 = bmp->header_size == OS2_HEADER;
    if (!os2 && (bmp->header_size < V1_HEADER || bmp->header_size > V5_HEADER))
        return AG_DAMAGED(decoding, "it has no BMP header");
    if (left < bmp->header_size)
        return AG_CUT_SHORT(decoding);
    bmp->width = os2 ? (int32_t)field(bmp, 4, 2) : (int32_t)field(bmp, 4, 4);
    bmp->height = os2 ? (int32_t)field(bmp, 6, 2) : (int32_t)field(bmp, 8, 4);
    uint32_t bits = bmp->bits = field(bmp, os2 ? 10 : 14, 2);
    uint32_t method = bmp->compression = os2 ? PLAIN : field(bmp, 16, 4);
    bool masked = bits == 16 || bits == 32;
    bool plain = masked || bits == 1 || bits == 2 || bits == 4 || bits == 8 || bits == 24;
    if (!((method == PLAIN && plain) || (method == RLE8 && bits == 8) ||
          (method == RLE4 && bits == 4) || ((method == MASKS || method == ALPHA_MASKS) && masked)))
        return AG_FAIL(decoding->error, AG_ERROR_UNSUPPORTED,
                       "'%s' is a BMP of %u bits with compression %u, which cannot be read",
                       decoding->path, bits, method);
    read_masks(bmp);
    return ag_check_source_size(decoding->path, bmp->width, llabs(bmp->height), decoding->error);
}

static AgStatus read_palette(Bmp *bmp) {
    size_t entry_size = bmp->header_size == OS2_HEADER ? 3 : 4;
    for (int i = 0; i < 256 && bmp->bits <= 8; i++) {
        uint8_t entry[4] = {0};
        int64_t at = FILE_HEADER + bmp->header_size + i * (int64_t)entry_size;
        if (at + (int64_t)entry_size <= bmp->start &&
            !ag_read_at(bmp->decoding->file, at, entry, entry_size))
            return AG_CUT_SHORT(bmp->decoding);
        memcpy(bmp->palette[i], (uint8_t[]){entry[2], entry[1], entry[0], 255}, 4);
    }
    return AG_OK;
}

static AgStatus read_profile(const Bmp *bmp) {
    AgColorTags *color = &bmp->decoding->color;
    if (bmp->header_size != V5_HEADER || memcmp(bmp->header + 56, "DEBM", 4) != 0)
        return AG_OK;
    color->profile_size = field(bmp, 116, 4);
    if (color->profile_size == 0 || color->profile_size > AG_MAX_PROFILE_SIZE)
        return AG_DAMAGED(bmp->decoding, "its colour profile has an impossible size");
    color->profile = malloc(color->profile_size);
    if (!color->profile)
        return AG_OUT_OF_MEMORY(bmp->decoding->error);
    if (!ag_read_at(bmp->decoding->file, (int64_t)field(bmp, 112, 4) + FILE_HEADER, color->profile,
                    color->profile_size))
        return AG_CUT_SHORT(bmp->decoding);
    return AG_OK;
}

static uint8_t channel(uint32_t pixel, uint32_t mask, uint8_t absent) {
    if (!mask)
        return absent;
    int shift = __builtin_ctz(mask);
    uint64_t value = (pixel & mask) >> shift, most = mask >> shift;
    return (uint8_t)(most == 255 ? value : (value * 255 + most / 2) / most);
}

/* From the right, so that a row can grow in place. */
static void unpack_row(const Bmp *bmp, uint8_t *row) {
    size_t bits = bmp->bits;
    for (size_t x = (size_t)bmp->width; x-- > 0;) {
        const uint8_t *in = row + x * bits / 8;
        if (bits <= 8) {
            memcpy(row + 4 * x, bmp->palette[*in >> (8 - bits - x * bits % 8) & ((1 << bits) - 1)],
                   4);
            continue;
        }
        uint32_t pixel = ag_little_endian(in, (int)bits / 8);
        for (size_t c = 0; c < 4; c++)
            row[4 * x + c] = channel(pixel, bmp->masks[c], c == 3 ? 255 : 0);
    }
}

static int64_t stored_row_size(const Bmp *bmp) {
    return (bmp->width * bmp->bits + 31) / 32 * 4;
}

static AgStatus read_rows(const Bmp *bmp) {
    for (int y = 0; y < bmp->rows.height; y++) {
        uint8_t *row = ag_image_row(&bmp->rows, y);
        if (!ag_read_at(bmp->decoding->file, bmp->start + stored_row_size(bmp) * y, row,
                        (size_t)(bmp->width * bmp->bits + 7) / 8))
            return AG_CUT_SHORT(bmp->decoding);
        unpack_row(bmp, row);
    }
    ag_fill_unused_alpha(&bmp->decoding->image);
    return AG_OK;
}

/* `count` pixels from `bytes`, or from its first byte over and over. */
static void paint(const Bmp *bmp, int64_t x, int y, int count, const uint8_t *bytes, bool repeat) {
    uint8_t *row = ag_image_row(&bmp->rows, y);
    for (int i = 0; i < count && x + i < bmp->width; i++) {
        int index = bytes[repeat ? 0 : i * (int)bmp->bits / 8];
        if (bmp->bits == 4)
            index = i % 2 ? index & 15 : index >> 4;
        memcpy(row + 4 * (x + i), bmp->palette[index], 4);
    }
}

/* Pixels that the runs jump over stay transparent. */
static AgStatus read_runs(const Bmp *bmp) {
    FILE *file = bmp->decoding->file;
    bool whole = fseeko(file, bmp->start, SEEK_SET) == 0;
    uint8_t code[2], bytes[256] = {0};
    int64_t x = 0;
    for (int y = 0; whole && y < bmp->rows.height;) {
        whole = fread(code, 2, 1, file) == 1;
        if (!whole || (code[0] == 0 && code[1] == END_OF_PICTURE))
            break;
        if (code[0] > 0) {
            paint(bmp, x, y, code[0], code + 1, true);
            x += code[0];
        } else if (code[1] == END_OF_ROW) {
            x = 0;
            y++;
        } else if (code[1] == JUMP) {
            whole = fread(bytes, 2, 1, file) == 1;
            x += bytes[0];
            y += bytes[1];
        } else {
            whole = fread(bytes, (code[1] * (size_t)bmp->bits + 15) / 16 * 2, 1, file) == 1;
            paint(bmp, x, y, code[1], bytes, false);
            x += code[1];
        }
    }
    return whole ? AG_OK : AG_CUT_SHORT(bmp->decoding);
}

static AgStatus decode_bmp(AgDecoding *decoding) {
    Bmp bmp = {decoding};
    AG_TRY(read_header(&bmp));
    AG_TRY(read_palette(&bmp));
    AG_TRY(read_profile(&bmp));
    int height = (int)llabs(bmp.height);
    bool runs = bmp.compression == RLE8 || bmp.compression == RLE4;
    if (!runs && bmp.start + stored_row_size(&bmp) * (height - 1) > decoding->size)
        return AG_CUT_SHORT(decoding);
    AG_TRY(ag_image_create(&decoding->image, (int)bmp.width, height, AG_FORMAT_SRGBA8,
                           decoding->error));
    bmp.rows = decoding->image;
    if (bmp.height > 0) {
        bmp.rows.pixels = ag_image_row(&decoding->image, height - 1);
        bmp.rows.stride = -4 * bmp.width;
    }
    return runs ? read_runs(&bmp) : read_rows(&bmp);
}

static bool is_bmp(const uint8_t head[AG_HEAD_SIZE]) {
    return memcmp(head, "BM", 2) == 0;
}

const AgDecoder ag_bmp_decoder = {"BMP", is_bmp, decode_bmp};
