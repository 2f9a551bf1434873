#include "import/lut_text.h"

#include "base/numbers.h"
#include "base/path.h"
#include "base/text.h"
#include "system/input.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The largest cube, at 64 bytes a row. */
static const size_t max_file_size = (size_t)1 << 30;
static const char blanks[] = " \t\f\v";

int ag_lut_word_length(const char *line) {
    return (int)strcspn(line, blanks);
}

int ag_count_lut_words(const char *line) {
    int count = 0;
    for (; *(line += strspn(line, blanks)); line += ag_lut_word_length(line))
        count++;
    return count;
}

bool ag_is_lut_keyword(const char *line, const char *keyword) {
    size_t length = strlen(keyword);
    return strncasecmp(line, keyword, length) == 0 && !ag_lut_word_length(line + length);
}

AgStatus ag_read_lut_numbers(const AgLutText *text, const char *line, float *numbers, int count) {
    int found = 0;
    for (; *(line += strspn(line, blanks)); found++) {
        const char *word = line;
        int length = ag_lut_word_length(word);
        double number;
        if (!ag_parse_number(&line, &number) || line != word + length || fabs(number) > FLT_MAX)
            return AG_MALFORMED_LUT(
                text, "'%.*s' is not a finite number%s", ag_min(length, 40), word,
                memchr(word, ',', (size_t)length)
                    ? "; write decimals with a point, and spaces between numbers"
                    : "");
        if (found < count)
            numbers[found] = (float)number;
    }
    if (found != count)
        return AG_MALFORMED_LUT(text, "expected %d number%s, but found %d", count,
                                count > 1 ? "s" : "", found);
    return AG_OK;
}

/* A # within a word starts no comment: 1.#INF is how some programs print an infinity. */
static void cut_comment(char *line) {
    for (char *mark = line; (mark = strchr(mark, '#')); mark++) {
        if (mark == line || strchr(blanks, mark[-1])) {
            *mark = '\0';
            return;
        }
    }
}

const char *ag_next_lut_line(AgLutText *text) {
    while (*text->rest) {
        char *line = text->rest, *end = line + strcspn(line, "\r\n");
        text->rest = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
        text->line++;
        *end = '\0';
        cut_comment(line);
        line += strspn(line, blanks);
        if (*line)
            return line;
    }
    return NULL;
}

AgStatus ag_parse_lut(AgTexture *lut, char *text, size_t size, const char *path, AgError *error) {
    *lut = (AgTexture){0};
    bool is_3dl = ag_path_has_extension(path, ".3dl");
    if (strlen(text) != size)
        return AG_FAIL(error, AG_ERROR_MALFORMED,
                       "'%s' is not a %s file: it is binary, or UTF-16 (save that as UTF-8)", path,
                       is_3dl ? ".3dl" : ".cube");
    AgLutText lines = {text + (ag_skip_bom(text) - text), path, error};
    AG_TRY(is_3dl ? ag_parse_3dl(lut, lines) : ag_parse_cube(lut, lines));
    lut->label = path;
    return AG_OK;
}

AgStatus ag_lut_load(AgTexture *lut, const char *path, AgError *error) {
    *lut = (AgTexture){0};
    char *text;
    size_t size;
    AG_TRY(ag_read_file(&text, &size, path, max_file_size, error));
    AgStatus status = ag_parse_lut(lut, text, size, path, error);
    free(text);
    return status;
}
