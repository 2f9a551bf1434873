/* PFM and NumPy files, in which datasets keep depth: a line of text, and then plain numbers. */
#include "image/decoder.h"

#include "image/bytes.h"
#include "image/orientation.h"
#include "image/samples.h"
#include "system/input.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct Array {
    double width, height, channels;
    AgSampleType type;
    bool big_endian;
    int64_t start;
} Array;

static AgStatus read_array(AgDecoding *decoding, Array array, AgFormat format) {
    int64_t width = llround(array.width), height = llround(array.height);
    AG_TRY(ag_check_source_size(decoding->path, width, height, decoding->error));
    size_t channels = (size_t)array.channels, sample_size = (size_t)array.type.bits / 8;
    size_t row_size = (size_t)width * channels * sample_size;
    if (array.start + (int64_t)row_size * height > decoding->size)
        return AG_CUT_SHORT(decoding);
    AG_TRY(ag_begin_image(decoding, width, height, format));
    uint8_t *row = decoding->bytes = malloc(row_size);
    if (!row)
        return AG_OUT_OF_MEMORY(decoding->error);
    for (int y = 0; y < height; y++) {
        if (!ag_read_at(decoding->file, array.start + (int64_t)row_size * y, row, row_size))
            return AG_CUT_SHORT(decoding);
        if (array.big_endian != ag_machine_is_big_endian())
            ag_swap_bytes(row, row_size, sample_size);
        for (size_t c = 0; c < channels; c++)
            ag_unpack_samples(ag_image_row(&decoding->image, y), format, (int)c,
                              (AgSampleRun){array.type, row, c, channels, (size_t)width});
    }
    ag_complete_pixels(&decoding->image, channels == 1, channels < 4);
    decoding->premultiplied = format == AG_FORMAT_RGBA32F;
    return AG_OK;
}

static bool next_number(const char **text, const char *separators, double *number) {
    *text += strspn(*text, separators);
    return ag_parse_number(text, number);
}

static AgStatus decode_pfm(AgDecoding *decoding) {
    char header[AG_HEAD_SIZE + 1] = {0};
    memcpy(header, decoding->head, AG_HEAD_SIZE);
    Array array = {.channels = header[1] == 'F' ? 3 : 1, .type = {AG_SAMPLE_FLOAT, 32}};
    const char *at = header + 2, *spaces = " \t\r\n";
    double scale;
    if (!next_number(&at, spaces, &array.width) || !next_number(&at, spaces, &array.height) ||
        !next_number(&at, spaces, &scale))
        return AG_DAMAGED(decoding, "its PFM header is incomplete");
    array.start = at - header + (strncmp(at, "\r\n", 2) == 0 ? 2 : 1);
    array.big_endian = scale > 0;
    decoding->orientation = AG_UPSIDE_DOWN;
    return read_array(decoding, array, AG_FORMAT_RGBA32F);
}

static bool is_pfm(const uint8_t head[AG_HEAD_SIZE]) {
    return head[0] == 'P' && (head[1] == 'F' || head[1] == 'f') && isspace(head[2]);
}

const AgDecoder ag_pfm_decoder = {"PFM", is_pfm, decode_pfm};

/* The value in a Python dictionary, without its opening quote or bracket. */
static const char *value_of(const char *header, const char *key) {
    const char *at = strstr(header, key);
    return at ? at + strlen(key) + strspn(at + strlen(key), "'\": (") : "";
}

/* From text such as <f4. */
static bool read_type(const char *text, Array *array) {
    if (strlen(text) < 4 || !strchr("fiu", text[1]) || !strchr("1248", text[2]) || isdigit(text[3]))
        return false;
    array->big_endian = text[0] == '>';
    array->type = (AgSampleType){text[1] == 'f'   ? AG_SAMPLE_FLOAT
                                 : text[1] == 'i' ? AG_SAMPLE_SIGNED
                                                  : AG_SAMPLE_UNSIGNED,
                                 8 * (text[2] - '0')};
    return ag_format_for_samples(array->type) != AG_FORMAT_NONE;
}

static bool read_shape(const char *text, Array *array) {
    if (!next_number(&text, "", &array->height) || !next_number(&text, "L, ", &array->width))
        return false;
    if (!next_number(&text, "L, ", &array->channels))
        array->channels = 1;
    return (array->channels == 1 || array->channels == 3 || array->channels == 4) &&
           text[strspn(text, "L, ")] == ')';
}

static AgStatus decode_npy(AgDecoding *decoding) {
    char header[1024] = {0};
    int length_size = decoding->head[6] == 1 ? 2 : 4;
    uint32_t length = ag_little_endian(decoding->head + 8, length_size);
    if (!ag_read_at(decoding->file, 8 + length_size, header,
                    length < sizeof header ? length : sizeof header - 1))
        return AG_CUT_SHORT(decoding);
    Array array = {.start = 8 + length_size + (int64_t)length};
    if (!read_type(value_of(header, "descr"), &array))
        return AG_NOT_READ(decoding, "a NumPy array of neither integers nor floats");
    if (!read_shape(value_of(header, "shape"), &array))
        return AG_NOT_READ(decoding, "a NumPy array of a shape other than (height, width) or "
                                     "(height, width, 1, 3 or 4)");
    if (*value_of(header, "fortran_order") == 'T') {
        if (array.channels > 1)
            return AG_NOT_READ(decoding, "a NumPy array of several channels in Fortran order");
        array = (Array){array.height, array.width, 1, array.type, array.big_endian, array.start};
        decoding->orientation = AG_FIRST_TURNED;
    }
    /* Wide and signed integers are counts or ids, and keep their values. */
    bool codes = array.type.kind == AG_SAMPLE_UNSIGNED && array.type.bits <= 16;
    return read_array(decoding, array,
                      codes ? ag_format_for_samples(array.type) : AG_FORMAT_RGBA32F);
}

static bool is_npy(const uint8_t head[AG_HEAD_SIZE]) {
    return memcmp(head, "\x93NUMPY", 6) == 0;
}

const AgDecoder ag_npy_decoder = {"NumPy", is_npy, decode_npy};
