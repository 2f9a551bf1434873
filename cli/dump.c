#include "dump.h"

#include "fail.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

AgStatus name_dump(char name[PATH_MAX], const char *output, int number, const char *label,
                   AgError *error) {
    /* A label may hold a shader file's name, so only its letters and digits are taken. */
    char words[64] = "";
    size_t length = 0;
    for (const char *c = label; *c && length + 1 < sizeof words; c++) {
        if (isalnum((unsigned char)*c))
            words[length++] = *c;
        else if (length && words[length - 1] != '-')
            words[length++] = '-';
    }
    const char *extension = strrchr(output, '.');
    if (snprintf(name, PATH_MAX, "%.*s.%02d-%s%s", (int)(extension - output), output, number, words,
                 extension) >= PATH_MAX)
        return WRONG_USAGE(error, "%.60s...: the name is too long", output);
    return AG_OK;
}
