/* The first frame of a GIF, through giflib. */
#include "image/decoder.h"

#include "base/numbers.h"

#include <gif_lib.h>

#include <stdlib.h>
#include <string.h>

static int read_bytes(GifFileType *gif, GifByteType *bytes, int size) {
    return (int)fread(bytes, 1, (size_t)size, ((AgDecoding *)gif->UserData)->file);
}

static AgStatus explain(const AgDecoding *decoding, int cause) {
    if (cause == D_GIF_ERR_NOT_ENOUGH_MEM)
        return AG_OUT_OF_MEMORY(decoding->error);
    const char *message = GifErrorString(cause);
    return feof(decoding->file) ? AG_CUT_SHORT(decoding)
                                : AG_DAMAGED(decoding, message ? message : "it has no picture");
}

static bool read_extension(GifFileType *gif, GraphicsControlBlock *control) {
    int kind;
    GifByteType *block;
    if (!DGifGetExtension(gif, &kind, &block))
        return false;
    if (block && kind == GRAPHICS_EXT_FUNC_CODE)
        DGifExtensionToGCB(block[0], block + 1, control);
    if (block && kind == COMMENT_EXT_FUNC_CODE)
        ag_add_text(&((AgDecoding *)gif->UserData)->metadata, "Comment", (char *)block + 1, *block);
    while (block)
        if (!DGifGetExtensionNext(gif, &block))
            return false;
    return true;
}

/* False if the file ends first. */
static bool find_frame(GifFileType *gif, GraphicsControlBlock *control) {
    GifRecordType record = UNDEFINED_RECORD_TYPE;
    while (DGifGetRecordType(gif, &record) && record == EXTENSION_RECORD_TYPE)
        if (!read_extension(gif, control))
            return false;
    return record == IMAGE_DESC_RECORD_TYPE;
}

static void paint_row(uint8_t *pixel, const GifPixelType *indexes, int count,
                      const ColorMapObject *palette, int transparent) {
    for (int x = 0; x < count; x++, pixel += 4) {
        GifColorType color =
            indexes[x] < palette->ColorCount ? palette->Colors[indexes[x]] : (GifColorType){0};
        if (indexes[x] != transparent)
            memcpy(pixel, (uint8_t[]){color.Red, color.Green, color.Blue, 255}, 4);
    }
}

/* What the frame does not cover is transparent, as in a browser. */
static AgStatus read_frame(AgDecoding *decoding, GifFileType *gif, int transparent) {
    const GifImageDesc *frame = &gif->Image;
    const ColorMapObject *palette = frame->ColorMap ? frame->ColorMap : gif->SColorMap;
    if (!palette)
        return AG_DAMAGED(decoding, "it has no palette");
    AG_TRY(ag_begin_image(decoding, ag_max(gif->SWidth, frame->Left + frame->Width),
                          ag_max(gif->SHeight, frame->Top + frame->Height), AG_FORMAT_SRGBA8));
    GifPixelType *indexes = decoding->bytes = malloc((size_t)decoding->image.width);
    if (!indexes)
        return AG_OUT_OF_MEMORY(decoding->error);
    /* The first row and the step of each pass: four for an interlaced frame, and one for another.
     */
    static const int passes[5][2] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}, {0, 1}};
    for (int pass = frame->Interlace ? 0 : 4; pass < (frame->Interlace ? 4 : 5); pass++)
        for (int y = passes[pass][0]; y < frame->Height; y += passes[pass][1]) {
            if (!DGifGetLine(gif, indexes, frame->Width))
                return explain(decoding, gif->Error);
            paint_row((uint8_t *)ag_image_row(&decoding->image, frame->Top + y) + 4 * frame->Left,
                      indexes, frame->Width, palette, transparent);
        }
    return AG_OK;
}

static AgStatus read_file(AgDecoding *decoding, GifFileType *gif) {
    GraphicsControlBlock control = {.TransparentColor = NO_TRANSPARENT_COLOR};
    if (!find_frame(gif, &control) || !DGifGetImageDesc(gif))
        return explain(decoding, gif->Error);
    AG_TRY(read_frame(decoding, gif, control.TransparentColor));
    decoding->traits.animated = find_frame(gif, &control);
    return AG_OK;
}

static AgStatus decode_gif(AgDecoding *decoding) {
    int cause = 0;
    GifFileType *gif = DGifOpen(decoding, read_bytes, &cause);
    if (!gif)
        return explain(decoding, cause);
    AgStatus status = read_file(decoding, gif);
    DGifCloseFile(gif, NULL);
    return status;
}

static bool is_gif(const uint8_t head[AG_HEAD_SIZE]) {
    return memcmp(head, "GIF8", 4) == 0;
}

const AgDecoder ag_gif_decoder = {"GIF", is_gif, decode_gif};
