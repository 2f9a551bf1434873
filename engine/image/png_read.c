/* libpng reads the file. For 8-bit colour, which most files are, it hands over the compressed
 * pixels as they come, since ISA-L and png_filter.c decode those three times as fast. */
#include "image/bytes.h"
#include "image/pixels.h"
#include "image/png_filter.h"
#include "image/png_tags.h"
#include "image/samples.h"

#include <isa-l/igzip_lib.h>

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Places in the file's head. */
enum { HEADER_NAME = 12, WIDTH = 16, HEIGHT = 20, BITS = 24, COLOR_TYPE = 25, INTERLACE = 28 };
enum { BATCH_SIZE = 1 << 18 };

typedef struct Inflater {
    struct inflate_state state;
    AgPngLayout layout;
    int rows_done;
    size_t held, room; /* bytes in `stored` */
    uint8_t *zeros;    /* the row above the first */
    uint8_t stored[];
} Inflater;

typedef struct Png {
    AgDecoding *decoding;
    png_structp png;
    png_infop info;
    Inflater *inflater; /* NULL if libpng decodes the pixels */
    bool out_of_memory;
    AgStatus status;
} Png;

static void on_error(png_structp library, const char *message) {
    Png *png = png_get_error_ptr(library);
    AgDecoding *decoding = png->decoding;
    png->status = png->out_of_memory     ? AG_OUT_OF_MEMORY(decoding->error)
                  : feof(decoding->file) ? AG_CUT_SHORT(decoding)
                                         : AG_DAMAGED(decoding, message);
    png_longjmp(library, 1);
}

static void stay_quiet(png_structp library, const char *message) {
    (void)library, (void)message;
}

static void *allocate(png_structp library, size_t size) {
    void *memory = malloc(size);
    ((Png *)png_get_mem_ptr(library))->out_of_memory |= !memory;
    return memory;
}

static void unfilter_held_rows(const Png *png) {
    Inflater *inflater = png->inflater;
    const AgImage *image = &png->decoding->image;
    size_t row_size = ag_png_row_size(inflater->layout), used = 0;
    for (; used + row_size <= inflater->held; used += row_size) {
        int y = inflater->rows_done++;
        if (y >= image->height)
            png_error(png->png, "it holds more rows than its size calls for");
        if (!ag_png_unfilter_row(inflater->layout, ag_image_row(image, y), inflater->stored + used,
                                 y ? ag_image_row(image, y - 1) : inflater->zeros))
            png_error(png->png, "a row has an unknown filter");
    }
    inflater->held -= used;
    memmove(inflater->stored, inflater->stored + used, inflater->held);
}

static void inflate_chunk(const Png *png, const png_unknown_chunk *chunk) {
    Inflater *inflater = png->inflater;
    struct inflate_state *state = &inflater->state;
    state->next_in = chunk->data;
    state->avail_in = (uint32_t)chunk->size;
    for (bool more = chunk->size; more && state->block_state != ISAL_BLOCK_FINISH;) {
        state->next_out = inflater->stored + inflater->held;
        state->avail_out = (uint32_t)(inflater->room - inflater->held);
        if (isal_inflate(state) != ISAL_DECOMP_OK)
            png_error(png->png, "its pixels do not unpack");
        inflater->held = inflater->room - state->avail_out;
        more = state->avail_out == 0;
        unfilter_held_rows(png);
    }
}

/* Returns 1 for a chunk that libpng need not keep. */
static int take_chunk(png_structp library, png_unknown_chunkp chunk) {
    const Png *png = png_get_user_chunk_ptr(library);
    if (memcmp(chunk->name, "IDAT", 4) != 0)
        return isupper(chunk->name[0]) ? -1 : !png_handle_as_unknown(library, chunk->name);
    inflate_chunk(png, chunk);
    return 1;
}

static AgStatus start_inflater(Png *png) {
    AgPngLayout layout = {(size_t)png->decoding->image.width, 1,
                          png->decoding->head[COLOR_TYPE] == PNG_COLOR_TYPE_RGBA};
    size_t room = ag_png_row_size(layout) + BATCH_SIZE;
    Inflater *inflater = png->inflater = calloc(1, sizeof *inflater + room + 4 * layout.width);
    if (!inflater)
        return AG_OUT_OF_MEMORY(png->decoding->error);
    isal_inflate_init(&inflater->state);
    inflater->state.crc_flag = ISAL_ZLIB;
    inflater->layout = layout;
    inflater->room = room;
    inflater->zeros = inflater->stored + room;
    png_set_keep_unknown_chunks(png->png, PNG_HANDLE_CHUNK_ALWAYS, (const uint8_t *)"IDAT", 1);
    png_set_read_user_chunk_fn(png->png, png, take_chunk);
    return AG_OK;
}

static AgStatus finish_inflater(const Png *png) {
    const AgImage *image = &png->decoding->image;
    if (png->inflater->rows_done < image->height)
        return AG_DAMAGED(png->decoding, "it holds fewer rows than its size calls for");
    png_color_16p key;
    if (!png_get_tRNS(png->png, png->info, NULL, NULL, &key))
        return AG_OK;
    uint8_t *pixel = image->pixels;
    for (size_t i = 0; i < ag_pixel_count(image); i++, pixel += 4)
        if (pixel[0] == key->red && pixel[1] == key->green && pixel[2] == key->blue)
            pixel[3] = 0;
    return AG_OK;
}

static void read_rows(const Png *png) {
    const AgImage *image = &png->decoding->image;
    png_set_expand(png->png);
    png_set_gray_to_rgb(png->png);
    png_set_add_alpha(png->png, 0xffff, PNG_FILLER_AFTER);
    if (!ag_machine_is_big_endian())
        png_set_swap(png->png);
    for (int pass = png_set_interlace_handling(png->png); pass > 0; pass--)
        for (int y = 0; y < image->height; y++)
            png_read_row(png->png, ag_image_row(image, y), NULL);
}

static AgStatus read_file(Png *png) {
    AgDecoding *decoding = png->decoding;
    const uint8_t *head = decoding->head;
    png_init_io(png->png, decoding->file);
    png_set_crc_action(png->png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_set_chunk_malloc_max(png->png, (size_t)decoding->size + AG_MAX_METADATA_SIZE);
    ag_keep_png_tags(png->png);
    decoding->color.model = head[COLOR_TYPE] & PNG_COLOR_MASK_COLOR ? AG_MODEL_RGB : AG_MODEL_GREY;
    if (head[BITS] == 8 && !head[INTERLACE] &&
        (head[COLOR_TYPE] & ~PNG_COLOR_MASK_ALPHA) == PNG_COLOR_TYPE_RGB)
        AG_TRY(start_inflater(png));
    png_read_info(png->png, png->info);
    decoding->traits.animated = ag_png_is_animated(png->png, png->info);
    if (!png->inflater)
        read_rows(png);
    png_read_end(png->png, png->info);
    if (png->inflater)
        AG_TRY(finish_inflater(png));
    /* libpng only warns when it has no memory for an optional chunk, such as a colour profile. */
    if (png->out_of_memory)
        return AG_OUT_OF_MEMORY(decoding->error);
    return ag_read_png_tags(decoding, png->png, png->info);
}

/* Apart from its caller, whose variables a jump could otherwise clobber. */
static void read_or_escape(Png *png) {
    if (setjmp(png_jmpbuf(png->png)) == 0)
        png->status = read_file(png);
}

static AgStatus decode_png(AgDecoding *decoding) {
    const uint8_t *head = decoding->head;
    if (decoding->size <= INTERLACE)
        return AG_CUT_SHORT(decoding);
    if (memcmp(head + HEADER_NAME, "CgBI", 4) == 0)
        return AG_NOT_READ(decoding, "a PNG in Apple's own variant for iOS apps");
    if (memcmp(head + HEADER_NAME, "IHDR", 4) != 0)
        return AG_DAMAGED(decoding, "it does not begin with a PNG header");
    AG_TRY(ag_begin_image(decoding, ag_big_endian(head + WIDTH, 4), ag_big_endian(head + HEIGHT, 4),
                          head[BITS] == 16 ? AG_FORMAT_SRGBA16 : AG_FORMAT_SRGBA8));
    Png png = {decoding};
    png.png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &png, on_error, stay_quiet, &png,
                                       allocate, NULL);
    png.info = png_create_info_struct(png.png);
    if (png.info)
        read_or_escape(&png);
    else
        png.status = AG_OUT_OF_MEMORY(decoding->error);
    png_destroy_read_struct(&png.png, &png.info, NULL);
    free(png.inflater);
    return png.status;
}

static bool is_png(const uint8_t head[AG_HEAD_SIZE]) {
    return memcmp(head, "\x89PNG", 4) == 0;
}

const AgDecoder ag_png_decoder = {"PNG", is_png, decode_png};
