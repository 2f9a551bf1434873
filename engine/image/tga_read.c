#include "image/bytes.h"
#include "image/decoder.h"
#include "image/orientation.h"
#include "image/pixels.h"
#include "image/stb.h"

enum { PALETTE = 1, TRUE_COLOR = 2, GREY = 3, RUN_LENGTH = 8, RIGHT_TO_LEFT = 16 };

/* TGA has no signature, so this asks whether the header makes sense. */
static bool is_tga(const uint8_t head[AG_HEAD_SIZE]) {
    int type = head[2] & ~RUN_LENGTH, bits = head[16];
    return (head[1] == 1 ? type == PALETTE
                         : head[1] == 0 && (type == TRUE_COLOR || type == GREY)) &&
           (bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32);
}

static AgStatus decode_tga(AgDecoding *decoding) {
    const uint8_t *head = decoding->head;
    uint32_t width = ag_little_endian(head + 12, 2), height = ag_little_endian(head + 14, 2);
    AG_TRY(ag_check_source_size(decoding->path, width, height, decoding->error));
    /* At best, a run of 128 pixels takes two bytes. */
    if (decoding->size < width * height / 64)
        return AG_CUT_SHORT(decoding);
    AG_TRY(ag_decode_with_stb(decoding, "", 0, AG_FORMAT_SRGBA8));
    int alpha_bits = head[17] & 15;
    if (alpha_bits == 0)
        ag_fill_unused_alpha(&decoding->image);
    if (head[17] & RIGHT_TO_LEFT)
        decoding->orientation = AG_MIRRORED;
    return AG_OK;
}

const AgDecoder ag_tga_decoder = {"TGA", is_tga, decode_tga};
