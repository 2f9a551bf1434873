/* Building strings, and numbers that ignore the host program's locale. */
#ifndef AG_BASE_TEXT_H
#define AG_BASE_TEXT_H

#include <afterglow/api.h>

#include <stdbool.h>
#include <stddef.h>

/* All zeros is empty; free(text.chars) frees it. Once memory runs out, `failed` stays set and
 * appending does nothing, so one check at the end is enough. */
typedef struct AgText {
    char *chars; /* terminated, once anything has been appended */
    int length, capacity;
    bool failed;
} AgText;

void ag_text_append(AgText *text, const char *chars, size_t length);
void ag_text_add(AgText *text, const char *string);
AG_PRINTF(2, 3) void ag_text_printf(AgText *text, const char *format, ...);

/* Steps over a UTF-8 byte order mark. */
const char *ag_skip_bom(const char *text);
/* The line that a place in a text is on, counted from 1. */
int ag_line_at(const char *text, const char *place);

/* Whether a word is in a space-separated list, ignoring case. */
bool ag_name_in(const char *word, const char *list);

/* Reads a finite number and moves `*text` past it, or returns false. */
bool ag_parse_number(const char **text, double *number);
/* The shortest text that reads back as the same float. */
void ag_format_number(float number, char text[32]);

#endif
