#include "image/bytes.h"
#include "image/decoder.h"
#include "image/orientation.h"
#include "image/pixels.h"
#include "image/stb.h"

#include <stdlib.h>
#include <string.h>

enum { PALETTE = 1, TRUE_COLOR = 2, GREY = 3, RUN_LENGTH = 8, RIGHT_TO_LEFT = 16, HEADER = 18 };

/* TGA has no signature, so this asks whether the header makes sense. */
static bool is_tga(const uint8_t head[AG_HEAD_SIZE]) {
    int type = head[2] & ~RUN_LENGTH, bits = head[16];
    return (type == PALETTE ? head[1] == 1
                            : head[1] <= 1 && (type == TRUE_COLOR || type == GREY)) &&
           (bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32);
}

/* stb_image handles a palette correctly only if it is used and begins at entry 0, so the header is
 * rewritten to be so. */
static AgStatus decode_pixels(AgDecoding *decoding) {
    const uint8_t *head = decoding->head;
    bool used = (head[2] & ~RUN_LENGTH) == PALETTE;
    size_t entry_size = head[1] ? (head[7] + 7U) / 8 : 0, count = ag_little_endian(head + 5, 2);
    size_t first = used ? ag_little_endian(head + 3, 2) : 0, size = HEADER + first * entry_size;
    uint8_t *start = decoding->bytes = calloc(1, size);
    if (!start)
        return AG_OUT_OF_MEMORY(decoding->error);
    memcpy(start, head, HEADER);
    memcpy(start,
           (uint8_t[]){0, used, head[2], 0, 0, (uint8_t)(first + count),
                       (uint8_t)((first + count) >> 8)},
           7);
    if (fseek(decoding->file, HEADER + head[0] + (long)(used ? 0 : count * entry_size), SEEK_SET) !=
        0)
        return AG_CUT_SHORT(decoding);
    return ag_decode_with_stb(decoding, start, size, AG_FORMAT_SRGBA8);
}

static AgStatus decode_tga(AgDecoding *decoding) {
    const uint8_t *head = decoding->head;
    uint32_t width = ag_little_endian(head + 12, 2), height = ag_little_endian(head + 14, 2);
    AG_TRY(ag_check_source_size(decoding->path, width, height, decoding->error));
    /* At best, a run of 128 pixels takes two bytes. */
    if (decoding->size < width * height / 64)
        return AG_CUT_SHORT(decoding);
    AG_TRY(decode_pixels(decoding));
    int alpha_bits = head[17] & 15;
    if (alpha_bits == 0)
        ag_fill_unused_alpha(&decoding->image);
    if (head[17] & RIGHT_TO_LEFT)
        decoding->orientation = AG_MIRRORED;
    return AG_OK;
}

const AgDecoder ag_tga_decoder = {"TGA", is_tga, decode_tga};
