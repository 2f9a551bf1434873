#ifndef AG_BASE_FAIL_H
#define AG_BASE_FAIL_H

#include <afterglow/error.h>

#include <stdarg.h>

AG_PRINTF(3, 0)
void ag_set_error_list(AgError *error, AgStatus status, const char *format, va_list arguments);

/* Yields `status`. A macro, so that the analyser sees that the result is never AG_OK. */
#define AG_FAIL(error, status, ...) \
    (ag_set_error((error), (status), __VA_ARGS__), (AgStatus)(status))
#define AG_OUT_OF_MEMORY(error) AG_FAIL((error), AG_ERROR_MEMORY, "out of memory")

static inline const char *ag_label(const char *label) {
    return label ? label : "unlabelled";
}

#endif
