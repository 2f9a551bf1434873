#include "base/fail.h"

#include <stdio.h>
#include <string.h>

void ag_set_error_list(AgError *error, AgStatus status, const char *format, va_list arguments) {
    if (!error)
        return;
    AgError fresh = {.status = status};
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    *error = fresh;
}

void ag_set_error(AgError *error, AgStatus status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    ag_set_error_list(error, status, format, arguments);
    va_end(arguments);
}

void ag_append_error(AgError *error, const char *format, ...) {
    if (!error)
        return;
    size_t used = strlen(error->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
    va_end(arguments);
}
