/* Autodesk's .3dl files: a line of inputs, then rows of three codes in which blue varies fastest.
 * The format has no specification, so this follows OpenColorIO's account of it. */
#include "base/list.h"
#include "base/numbers.h"
#include "import/lut_text.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SIZE = AG_MAX_LUT_CUBE_SIZE, MAX_INPUTS = 4096 };

typedef struct Reader {
    AgLutText text;
    int bits;        /* of the rows, if the file says */
    int first_count; /* how many numbers the first line of them has */
    AG_LIST(float) values;
} Reader;

static AgStatus read_line(Reader *reader, const char *line) {
    if (ag_is_lut_keyword(line, "Mesh")) {
        float bits[2];
        AG_TRY(ag_read_lut_numbers(&reader->text, line + strlen("Mesh"), bits, 2));
        if (bits[1] < 1 || bits[1] > 24)
            return AG_MALFORMED_LUT(&reader->text, "%s", "the output must have from 1 to 24 bits");
        reader->bits = (int)bits[1];
        return AG_OK;
    }
    /* Other words, such as 3DMESH, LUT8 and gamma, say nothing about the table. */
    if (ag_is_lut_keyword(line, "3DMESH") || !strchr("0123456789+-.", *line))
        return AG_OK;
    int count = reader->first_count ? 3 : ag_count_lut_words(line);
    if (count > MAX_INPUTS ||
        reader->values.count - reader->first_count >= 3 * MAX_SIZE * MAX_SIZE * MAX_SIZE)
        return AG_FAIL_IN_LUT(&reader->text, AG_ERROR_LIMIT, "the size is past the limit of %d",
                              MAX_SIZE);
    if (!AG_RESERVE(reader->values, count))
        return AG_OUT_OF_MEMORY(reader->text.error);
    reader->first_count = reader->first_count ? reader->first_count : count;
    reader->values.count += count;
    return ag_read_lut_numbers(&reader->text, line,
                               reader->values.items + reader->values.count - count, count);
}

/* The code for 1, going by the largest code, which may overshoot it. Small numbers are fractions.
 */
static float guess_white(const float *codes, int count) {
    float most = 0;
    for (int i = 0; i < count; i++)
        most = fmaxf(most, codes[i]);
    return most < 16 ? 1 : most < 512 ? 255 : most < 2048 ? 1023 : most < 8192 ? 4095 : 65535;
}

/* 0 unless it is a cube. */
static int side_of(int rows) {
    int side = (int)lround(cbrt(rows));
    return side >= 2 && side * side * side == rows ? side : 0;
}

/* Turns the inputs into curves. False if they are evenly spaced but for rounding, as is usual. */
static bool make_curves(float *rgb, const float *inputs, int count) {
    float white = guess_white(inputs, count);
    bool bends = false;
    for (int i = 0; i < count; i++) {
        bends |=
            fabsf(inputs[i] - white * (float)i / (float)(count - 1)) >= (white > 1 ? 2 : 2e-3f);
        rgb[3 * i] = rgb[3 * i + 1] = rgb[3 * i + 2] = inputs[i] / white;
    }
    return bends;
}

static AgStatus build(Reader *reader, AgTexture *lut) {
    bool is_all_rows = reader->first_count == 3 && side_of(reader->values.count / 3);
    int inputs = is_all_rows ? 0 : reader->first_count;
    int rows = (reader->values.count - inputs) / 3, side = side_of(rows);
    /* A file that is cut short may happen to end on a smaller cube. */
    if (!side || inputs == 1 || (inputs > side && inputs < MAX_SIZE))
        return AG_MALFORMED_LUT(&reader->text,
                                "the file ends after %d rows, which are not a whole cube", rows);
    const float *codes = reader->values.items + inputs;
    float white = reader->bits ? exp2f((float)reader->bits) - 1 : guess_white(codes, 3 * rows);
    float *rgb = malloc(sizeof(float[3]) * (size_t)(rows + inputs));
    if (!rgb)
        return AG_OUT_OF_MEMORY(reader->text.error);
    for (int i = 0; i < rows; i++) {
        int place = i / (side * side) + i / side % side * side + i % side * side * side;
        for (int c = 0; c < 3; c++)
            rgb[3 * place + c] = codes[3 * i + c] / white;
    }
    AgLutTable cube = ag_lut_table(side, rgb), curves = ag_lut_table(inputs, rgb + 3 * rows);
    bool bends = make_curves(rgb + 3 * rows, reader->values.items, inputs);
    AgStatus status = ag_lut_create(lut, bends ? &curves : NULL, &cube, reader->text.error);
    free(rgb);
    return status;
}

AgStatus ag_parse_3dl(AgTexture *lut, AgLutText text) {
    Reader reader = {text};
    AgStatus status = AG_OK;
    for (const char *line; status == AG_OK && (line = ag_next_lut_line(&reader.text));)
        status = read_line(&reader, line);
    if (status == AG_OK)
        status = build(&reader, lut);
    free(reader.values.items);
    return status;
}
