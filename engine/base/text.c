#include "base/text.h"

#include "base/list.h"

#include <locale.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool make_room(AgText *text, size_t more) {
    text->failed = text->failed ||
                   !ag_reserve(&text->chars, &text->capacity, (size_t)text->length + more + 1, 1);
    return !text->failed;
}

void ag_text_append(AgText *text, const char *chars, size_t length) {
    if (!make_room(text, length))
        return;
    memcpy(text->chars + text->length, chars, length);
    text->length += (int)length;
    text->chars[text->length] = '\0';
}

void ag_text_add(AgText *text, const char *string) {
    ag_text_append(text, string, strlen(string));
}

void ag_text_printf(AgText *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (!make_room(text, length))
        return;
    va_start(arguments, format);
    text->length += vsnprintf(text->chars + text->length, length + 1, format, arguments);
    va_end(arguments);
}

bool ag_name_in(const char *word, const char *list) {
    size_t length = strlen(word);
    for (; length && *list; list += strspn(list, " ")) {
        size_t size = strcspn(list, " ");
        if (size == length && strncasecmp(list, word, length) == 0)
            return true;
        list += size;
    }
    return false;
}

const char *ag_skip_bom(const char *text) {
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
}

/* Switches this thread alone to the C locale, and returns the one to go back to. */
static locale_t enter_c_locale(void) {
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

static void leave_c_locale(locale_t previous) {
    freelocale(uselocale(previous));
}

bool ag_parse_number(const char **text, double *number) {
    locale_t previous = enter_c_locale();
    char *end;
    *number = strtod(*text, &end);
    leave_c_locale(previous);
    if (end == *text || !isfinite(*number))
        return false;
    *text = end;
    return true;
}

void ag_format_number(float number, char text[32]) {
    locale_t previous = enter_c_locale();
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(text, 32, "%.*g", digits, (double)number);
        if (strtof(text, NULL) == number)
            break;
    }
    leave_c_locale(previous);
}

int ag_line_at(const char *text, const char *place) {
    int line = 1;
    for (const char *c = text; c < place && *c; c++)
        line += *c == '\n' || (*c == '\r' && c[1] != '\n');
    return line;
}
