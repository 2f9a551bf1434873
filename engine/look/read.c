/* Cuts a look's text into lines and words. */
#include "base/fail.h"
#include "base/numbers.h"
#include "base/text.h"
#include "look/look.h"

#include <stdlib.h>
#include <string.h>

/* Word processors and phones type the curly quotes and the space that does not break. */
static const char *const quotes[][2] = {
    {"\"", "\""}, {"'", "'"}, {"\xe2\x80\x9c", "\xe2\x80\x9d"}, {"\xe2\x80\x98", "\xe2\x80\x99"}};
static const char no_break_space[] = "\xc2\xa0";

typedef struct Reader {
    AgLook *look;
    const char *cursor;
    char *key, *value; /* each has room for the whole text */
    bool began;        /* a line that is not blank has been read */
    AgError *error;
} Reader;

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool ends_line(char c) {
    return !c || c == '\n' || c == '\r';
}

static const char *skip_blanks(const char *text) {
    while (*text == ' ' || *text == '\t' || starts_with(text, no_break_space))
        text += *text == *no_break_space ? 2 : 1;
    return text;
}

static bool has_word(Reader *reader) {
    reader->cursor = skip_blanks(reader->cursor);
    return !ends_line(*reader->cursor) && *reader->cursor != '#';
}

/* Copies what is in quotes, if the cursor is at one. */
static AgStatus copy_quoted(Reader *reader, char **end) {
    for (int i = 0; i < AG_COUNT(quotes); i++) {
        if (!starts_with(reader->cursor, quotes[i][0]))
            continue;
        const char *c = reader->cursor + strlen(quotes[i][0]);
        for (; !starts_with(c, quotes[i][1]); *(*end)++ = *c++)
            if (ends_line(*c))
                return AG_FAIL(reader->error, AG_ERROR_INVALID, "the quote %s is not closed",
                               quotes[i][0]);
        reader->cursor = c + strlen(quotes[i][1]);
        break;
    }
    return AG_OK;
}

/* A space beside a comma or two dots does not end a value. */
static bool value_goes_on(const char *space, const char *next) {
    return space[-1] == ',' || starts_with(space - 2, "..") || *next == ',' ||
           starts_with(next, "..");
}

typedef enum WordKind { NAME, KEY, VALUE } WordKind;

static AgStatus read_word(Reader *reader, WordKind kind, char *word) {
    char *end = word;
    int depth = 0;
    while (!ends_line(*reader->cursor) && !(kind == KEY && *reader->cursor == '=')) {
        const char *c = reader->cursor, *next = skip_blanks(c);
        if (next > c && depth <= 0 && !(kind == VALUE && value_goes_on(c, next)))
            break;
        AG_TRY(copy_quoted(reader, &end));
        if (reader->cursor > c)
            continue;
        depth += (*c == '(') - (*c == ')');
        *end++ = next > c ? (char)' ' : *c;
        reader->cursor = next > c ? next : c + 1;
    }
    *end = '\0';
    return depth > 0 ? AG_FAIL(reader->error, AG_ERROR_INVALID, "a bracket is not closed") : AG_OK;
}

static AgStatus read_setting(Reader *reader) {
    AG_TRY(read_word(reader, KEY, reader->key));
    reader->cursor = skip_blanks(reader->cursor);
    if (*reader->cursor != '=')
        return AG_FAIL(reader->error, AG_ERROR_INVALID,
                       "\"%.200s\" is not KEY=VALUE: each effect needs a line of its own, a name "
                       "with spaces needs quotes, and a formula needs brackets round it",
                       reader->key);
    reader->cursor = skip_blanks(reader->cursor + 1);
    AG_TRY(read_word(reader, VALUE, reader->value));
    return ag_look_set(reader->look, ag_look_count(reader->look) - 1, reader->key, reader->value,
                       reader->error);
}

static AgStatus read_version(Reader *reader) {
    has_word(reader);
    AG_TRY(read_word(reader, NAME, reader->value));
    const char *rest = reader->value;
    double version = 0;
    if (ag_parse_number(&rest, &version) && version > AG_LOOK_VERSION)
        return AG_FAIL(reader->error, AG_ERROR_UNSUPPORTED,
                       "this look is version %.20s, and this Afterglow reads only up to version %d",
                       reader->value, AG_LOOK_VERSION);
    if (version != AG_LOOK_VERSION || *rest || has_word(reader) || reader->began)
        return AG_FAIL(reader->error, AG_ERROR_INVALID,
                       "the version goes on a line before the effects, as in \"version 1\"");
    return AG_OK;
}

static AgStatus read_line(Reader *reader, int line) {
    AgLook *look = reader->look;
    AG_TRY(read_word(reader, NAME, reader->key));
    if (strcmp(reader->key, "version") == 0)
        return read_version(reader);
    AgStatus status = ag_look_add(look, reader->key, reader->error);
    if (status != AG_OK && strchr(reader->key, '='))
        return AG_FAIL(reader->error, AG_ERROR_INVALID,
                       "\"%.200s\" is no effect: a setting goes on its effect's line", reader->key);
    AG_TRY(status);
    look->entries.items[look->entries.count - 1].line = line;
    for (int count = 0; has_word(reader); count++) {
        if (count == AG_MAX_LOOK_SETTINGS)
            return AG_FAIL(reader->error, AG_ERROR_LIMIT, "it is past the limit of %d settings",
                           AG_MAX_LOOK_SETTINGS);
        AG_TRY(read_setting(reader));
    }
    return AG_OK;
}

AgStatus ag_look_blame(const AgLookFile *file, int line, AgStatus status, AgError *error) {
    if (status != AG_OK && error)
        ag_set_error(error, status, "%s%s%d: %s", file ? file->path : "", file ? ":" : "line ",
                     line, error->message);
    return status;
}

static AgStatus read_lines(Reader *reader) {
    for (int line = 1; *reader->cursor; line++) {
        if (has_word(reader)) {
            AG_TRY(
                ag_look_blame(reader->look->reading, line, read_line(reader, line), reader->error));
            reader->began = true;
        }
        reader->cursor += strcspn(reader->cursor, "\r\n");
        reader->cursor += starts_with(reader->cursor, "\r\n") ? 2 : *reader->cursor != '\0';
    }
    return AG_OK;
}

AgStatus ag_look_read(AgLook *look, const char *text, AgLookFile *file, AgError *error) {
    size_t size = strnlen(text, AG_MAX_LOOK_BYTES + 1) + 1;
    if (size > AG_MAX_LOOK_BYTES + 1)
        return AG_FAIL(error, AG_ERROR_LIMIT, "the look is past the limit of %d bytes",
                       AG_MAX_LOOK_BYTES);
    char *words = malloc(2 * size);
    if (!words)
        return AG_OUT_OF_MEMORY(error);
    int count = ag_look_count(look);
    look->reading = file;
    AgStatus status =
        read_lines(&(Reader){look, ag_skip_bom(text), words, words + size, .error = error});
    look->reading = NULL;
    free(words);
    if (status != AG_OK)
        ag_look_truncate(look, count);
    return status;
}
