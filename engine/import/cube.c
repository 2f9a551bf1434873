/* .cube files: keywords, then rows of three numbers. A 1D table comes before a 3D one. */
#include "import/lut_text.h"

#include "base/list.h"
#include "base/numbers.h"
#include "scene/lut.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct Domain {
    float min[3], max[3];
    int line; /* where it was last set; 0 if never */
} Domain;

typedef struct Reader {
    AgLutText text;
    int size_1d, size_3d;
    Domain domain, range_1d, range_3d; /* Adobe's, and Resolve's two */
    bool video_in, video_out;
    AG_LIST(float) values;
} Reader;

static AgStatus read_size(Reader *reader, const char *text, int *size, int limit) {
    float number;
    AG_TRY(ag_read_lut_numbers(&reader->text, text, &number, 1));
    if (number > (float)limit)
        return AG_FAIL_IN_LUT(&reader->text, AG_ERROR_LIMIT, "the size is past the limit of %d",
                              limit);
    if (number < 2 || number != floorf(number))
        return AG_MALFORMED_LUT(&reader->text, "the size must be a whole number from 2 to %d",
                                limit);
    if (*size && *size != (int)number)
        return AG_MALFORMED_LUT(&reader->text, "the size was already given, as %d", *size);
    *size = (int)number;
    return AG_OK;
}

static AgStatus read_range(Reader *reader, const char *text, Domain *domain) {
    float ends[2];
    AG_TRY(ag_read_lut_numbers(&reader->text, text, ends, 2));
    *domain = (Domain){{ends[0], ends[0], ends[0]}, {ends[1], ends[1], ends[1]}, reader->text.line};
    return AG_OK;
}

static AgStatus read_bound(Reader *reader, const char *text, float bound[3]) {
    reader->domain.line = reader->text.line;
    return ag_read_lut_numbers(&reader->text, text, bound, 3);
}

static int expected_rows(const Reader *reader) {
    return reader->size_1d + reader->size_3d * reader->size_3d * reader->size_3d;
}

/* The list grows with the rows, so a short file that claims a large size costs nothing. */
static AgStatus read_row(Reader *reader, const char *text) {
    if (!expected_rows(reader))
        return AG_MALFORMED_LUT(&reader->text, "expected LUT_3D_SIZE or LUT_1D_SIZE before '%.40s'",
                                text);
    if (!AG_RESERVE(reader->values, 3))
        return AG_OUT_OF_MEMORY(reader->text.error);
    AG_TRY(
        ag_read_lut_numbers(&reader->text, text, reader->values.items + reader->values.count, 3));
    reader->values.count += 3;
    if (reader->values.count > 3 * expected_rows(reader))
        return AG_MALFORMED_LUT(&reader->text, "more rows than the %d that the size calls for",
                                expected_rows(reader));
    return AG_OK;
}

static AgStatus read_line(Reader *reader, const char *text) {
    const char *rest = text + ag_lut_word_length(text);
    if (strncasecmp(text, "TITLE", 5) == 0)
        return AG_OK;
    if (strchr("0123456789+-.", *text))
        return read_row(reader, text);
    if (ag_is_lut_keyword(text, "LUT_1D_SIZE"))
        return read_size(reader, rest, &reader->size_1d, AG_MAX_LUT_CURVE_SIZE);
    if (ag_is_lut_keyword(text, "LUT_3D_SIZE"))
        return read_size(reader, rest, &reader->size_3d, AG_MAX_LUT_CUBE_SIZE);
    if (ag_is_lut_keyword(text, "DOMAIN_MIN"))
        return read_bound(reader, rest, reader->domain.min);
    if (ag_is_lut_keyword(text, "DOMAIN_MAX"))
        return read_bound(reader, rest, reader->domain.max);
    if (ag_is_lut_keyword(text, "LUT_1D_INPUT_RANGE"))
        return read_range(reader, rest, &reader->range_1d);
    if (ag_is_lut_keyword(text, "LUT_3D_INPUT_RANGE"))
        return read_range(reader, rest, &reader->range_3d);
    if (ag_is_lut_keyword(text, "LUT_IN_VIDEO_RANGE"))
        reader->video_in = true;
    else if (ag_is_lut_keyword(text, "LUT_OUT_VIDEO_RANGE"))
        reader->video_out = true;
    else
        return AG_MALFORMED_LUT(&reader->text,
                                "'%.*s' is neither a .cube keyword nor a finite number",
                                ag_min(ag_lut_word_length(text), 40), text);
    return AG_OK;
}

/* Video levels put black at 64 and white at 940, of 1023. */
static void expand_video_range(float *values, int count) {
    for (int i = 0; i < count; i++)
        values[i] = (values[i] - 64.0f / 1023) * (1023.0f / 876);
}

/* Adobe's domain belongs to whichever table the input meets first. */
static AgStatus set_domain(Reader *reader, AgLutTable *table, Domain domain, bool first) {
    if (first && !domain.line)
        domain = reader->domain;
    if (first && reader->video_in) {
        expand_video_range(domain.min, 3);
        expand_video_range(domain.max, 3);
    }
    reader->text.line = domain.line;
    if (!ag_is_lut_domain(domain.min, domain.max))
        return AG_MALFORMED_LUT(&reader->text, "%s",
                                "the domain is empty: each maximum must exceed its minimum");
    memcpy(table->min, domain.min, sizeof table->min);
    memcpy(table->max, domain.max, sizeof table->max);
    return AG_OK;
}

static AgStatus build(Reader *reader, AgTexture *lut) {
    if (!expected_rows(reader))
        return AG_MALFORMED_LUT(&reader->text, "%s", "there is no LUT_3D_SIZE or LUT_1D_SIZE");
    if (reader->values.count != 3 * expected_rows(reader))
        return AG_MALFORMED_LUT(&reader->text, "the file ends after %d of its %d rows",
                                reader->values.count / 3, expected_rows(reader));
    float *values = reader->values.items;
    int cube_start = 3 * reader->size_1d;
    AgLutTable curves = ag_lut_table(reader->size_1d, values);
    AgLutTable cube = ag_lut_table(reader->size_3d, values + cube_start);
    if (curves.size)
        AG_TRY(set_domain(reader, &curves, reader->range_1d, true));
    if (cube.size)
        AG_TRY(set_domain(reader, &cube, reader->range_3d, !curves.size));
    if (reader->video_out) {
        int last_table = cube.size ? cube_start : 0;
        expand_video_range(values + last_table, reader->values.count - last_table);
    }
    return ag_lut_create(lut, curves.size ? &curves : NULL, cube.size ? &cube : NULL,
                         reader->text.error);
}

AgStatus ag_parse_cube(AgTexture *lut, AgLutText text) {
    const Domain unit = {.max = {1, 1, 1}};
    Reader reader = {text, .domain = unit, .range_1d = unit, .range_3d = unit};
    AgStatus status = AG_OK;
    for (const char *line; status == AG_OK && (line = ag_next_lut_line(&reader.text));)
        status = read_line(&reader, line);
    if (status == AG_OK)
        status = build(&reader, lut);
    free(reader.values.items);
    return status;
}
