/* libpng reads the file. For 8-bit samples, which most files have, it hands over the compressed
 * pixels as they come, since ISA-L and png_filter.c decode those several times as fast. */
#include "base/numbers.h"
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
enum { BATCH_SIZE = 1 << 17 };

typedef struct Inflater {
    struct inflate_state state;
    size_t pixel_size, row_size; /* as stored */
    int rows_done;
    size_t held, room; /* bytes in `stored` */
    uint32_t *scratch;
    uint8_t colors[256][4];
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

/* The RGBA pixel for each index, or for each grey. */
static void list_colors(const Png *png, uint8_t colors[256][4]) {
    png_colorp palette = NULL;
    png_bytep alphas = NULL;
    png_color_16p key = NULL;
    int count = 0, alpha_count = 0;
    bool indexed = png->decoding->head[COLOR_TYPE] == PNG_COLOR_TYPE_PALETTE;
    png_get_PLTE(png->png, png->info, &palette, &count);
    png_get_tRNS(png->png, png->info, &alphas, &alpha_count, &key);
    for (int i = 0; i < 256; i++) {
        png_color color = !indexed    ? (png_color){(uint8_t)i, (uint8_t)i, (uint8_t)i}
                          : i < count ? palette[i]
                                      : (png_color){0};
        uint8_t alpha = indexed                 ? (i < alpha_count ? alphas[i] : 255)
                        : key && key->gray == i ? 0
                                                : 255;
        memcpy(colors[i], (uint8_t[]){color.red, color.green, color.blue, alpha}, 4);
    }
}

static void put_row(uint32_t *restrict out, const uint32_t *restrict in, size_t width,
                    size_t pixel_size, uint8_t colors[256][4]) {
    uint32_t opaque;
    memcpy(&opaque, (uint8_t[]){0, 0, 0, pixel_size == 3 ? 255 : 0}, 4);
    for (size_t x = 0; pixel_size >= 3 && x < width; x++)
        out[x] = in[x] | opaque;
    for (size_t x = 0; pixel_size < 3 && x < width; x++)
        memcpy(out + x, colors[*(const uint8_t *)(in + x)], 4);
    for (size_t x = 0; pixel_size == 2 && x < width; x++)
        ((uint8_t *)(out + x))[3] = ((const uint8_t *)(in + x))[1];
}

static void unfilter_held_rows(const Png *png) {
    Inflater *inflater = png->inflater;
    const AgImage *image = &png->decoding->image;
    size_t width = (size_t)image->width, used = 0;
    while (inflater->rows_done < image->height) {
        int count = ag_min(AG_PNG_BAND, image->height - inflater->rows_done);
        if (used + inflater->row_size * (size_t)count > inflater->held)
            break;
        if (inflater->rows_done == 0)
            list_colors(png, inflater->colors);
        const uint32_t *rows[AG_PNG_BAND];
        if (!ag_png_unfilter_band(inflater->stored + used, count, width, inflater->pixel_size,
                                  inflater->scratch, rows))
            png_error(png->png, "a row has an unknown filter");
        for (int r = 0; r < count; r++)
            put_row(ag_image_row(image, inflater->rows_done++), rows[r], width,
                    inflater->pixel_size, inflater->colors);
        used += inflater->row_size * (size_t)count;
    }
    inflater->held -= used;
    if (inflater->rows_done == image->height && inflater->held >= inflater->row_size)
        png_error(png->png, "it holds more rows than its size calls for");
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
    int type = png->decoding->head[COLOR_TYPE];
    size_t width = (size_t)png->decoding->image.width;
    size_t pixel_size =
        type == PNG_COLOR_TYPE_PALETTE
            ? 1
            : (type & PNG_COLOR_MASK_COLOR ? 3U : 1U) + (type & PNG_COLOR_MASK_ALPHA ? 1U : 0U);
    size_t row_size = 1 + width * pixel_size, room = AG_PNG_BAND * row_size + BATCH_SIZE;
    Inflater *inflater = png->inflater =
        calloc(1, sizeof *inflater + room + ag_png_scratch_size(width));
    if (!inflater)
        return AG_OUT_OF_MEMORY(png->decoding->error);
    isal_inflate_init(&inflater->state);
    inflater->state.crc_flag = ISAL_ZLIB;
    inflater->pixel_size = pixel_size;
    inflater->row_size = row_size;
    inflater->room = room;
    inflater->scratch = (void *)(inflater->stored + room);
    png_set_keep_unknown_chunks(png->png, PNG_HANDLE_CHUNK_ALWAYS, (const uint8_t *)"IDAT", 1);
    png_set_read_user_chunk_fn(png->png, png, take_chunk);
    return AG_OK;
}

static AgStatus finish_inflater(const Png *png) {
    const AgImage *image = &png->decoding->image;
    if (png->inflater->rows_done < image->height)
        return AG_DAMAGED(png->decoding, "it holds fewer rows than its size calls for");
    png_color_16p key;
    if (png->inflater->pixel_size != 3 || !png_get_tRNS(png->png, png->info, NULL, NULL, &key))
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
    if (head[BITS] == 8 && !head[INTERLACE])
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

/* A separate function, so that longjmp cannot clobber the caller's variables. */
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
