/* What the readers of LUTs in text share: lines of keywords and numbers. */
#ifndef AG_IMPORT_LUT_TEXT_H
#define AG_IMPORT_LUT_TEXT_H

#include "base/fail.h"

#include <afterglow/lut.h>

typedef struct AgLutText {
    char *rest; /* what has not been read; reading cuts it into lines */
    const char *path;
    AgError *error;
    int line;
} AgLutText;

#define AG_FAIL_IN_LUT(text, status, format, ...)                  \
    AG_FAIL((text)->error, status, "%s:%d: " format, (text)->path, \
            (text)->line ? (text)->line : 1, __VA_ARGS__)
#define AG_MALFORMED_LUT(text, ...) AG_FAIL_IN_LUT(text, AG_ERROR_MALFORMED, __VA_ARGS__)

/* Reads a .3dl file if the path says so, and otherwise a .cube. `text` has a zero after its `size`
 * bytes, and is overwritten. */
AgStatus ag_parse_lut(AgTexture *lut, char *text, size_t size, const char *path, AgError *error);
AgStatus ag_parse_cube(AgTexture *lut, AgLutText text);
AgStatus ag_parse_3dl(AgTexture *lut, AgLutText text);

/* The next line that has a word, from that word to any comment; NULL at the end. */
const char *ag_next_lut_line(AgLutText *text);
int ag_lut_word_length(const char *line);
int ag_count_lut_words(const char *line);
/* Whether that is the line's first word, in any case. */
bool ag_is_lut_keyword(const char *line, const char *keyword);
/* The rest of a line, which must be just `count` numbers. */
AgStatus ag_read_lut_numbers(const AgLutText *text, const char *line, float *numbers, int count);

#endif
