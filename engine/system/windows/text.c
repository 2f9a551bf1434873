/* The calls of posix.h that concern text. */
#include "base/numbers.h"

#include <ctype.h>

void *ag_posix_memmem(const void *bytes, size_t size, const void *wanted, size_t length) {
    for (size_t i = 0; i + length <= size; i++)
        if (memcmp((const char *)bytes + i, wanted, length) == 0)
            return (char *)bytes + i;
    return NULL;
}

static const char *read_field(const char *text, char letter, struct tm *parts) {
    const struct {
        char letter;
        int *field, digits, least, most, origin;
    } fields[] = {
        {'Y', &parts->tm_year, 4, 0, 9999, 1900}, {'m', &parts->tm_mon, 2, 1, 12, 1},
        {'d', &parts->tm_mday, 2, 1, 31},         {'H', &parts->tm_hour, 2, 0, 23},
        {'M', &parts->tm_min, 2, 0, 59},          {'S', &parts->tm_sec, 2, 0, 60},
    };
    for (int i = 0; i < AG_COUNT(fields); i++) {
        if (fields[i].letter != letter)
            continue;
        int value = 0, digits = 0;
        for (; digits < fields[i].digits && isdigit((unsigned char)text[digits]); digits++)
            value = value * 10 + text[digits] - '0';
        *fields[i].field = value - fields[i].origin;
        return digits && value >= fields[i].least && value <= fields[i].most ? text + digits : NULL;
    }
    return NULL;
}

char *ag_posix_strptime(const char *text, const char *format, struct tm *parts) {
    for (; text && *format; format++)
        if (*format == '%')
            text = read_field(text, *++format, parts);
        else
            text = *text == *format ? text + 1 : NULL;
    return (char *)text;
}

/* What a thread is to change to. NULL is no change. */
struct AgPosixLocale {
    int scope; /* for _configthreadlocale */
    char numbers[256];
};

/* Changing is slow, so it is done only where numbers are written differently. */
locale_t ag_posix_c_locale(void) {
    locale_t locale = strcmp(localeconv()->decimal_point, ".") ? malloc(sizeof *locale) : NULL;
    if (locale)
        *locale = (struct AgPosixLocale){_ENABLE_PER_THREAD_LOCALE, "C"};
    return locale;
}

/* The locale is swapped for the thread's old one, in place. */
locale_t ag_posix_uselocale(locale_t locale) {
    if (!locale)
        return NULL;
    struct AgPosixLocale old = {_configthreadlocale(_ENABLE_PER_THREAD_LOCALE)};
    snprintf(old.numbers, sizeof old.numbers, "%s", setlocale(LC_NUMERIC, NULL));
    setlocale(LC_NUMERIC, locale->numbers);
    _configthreadlocale(locale->scope);
    *locale = old;
    return locale;
}
