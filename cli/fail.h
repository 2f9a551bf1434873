#ifndef CLI_FAIL_H
#define CLI_FAIL_H

#include <afterglow/error.h>

#define FAIL(error, status, ...) (ag_set_error((error), (status), __VA_ARGS__), (AgStatus)(status))
/* AG_ERROR_INVALID, from here or from the library, is exit status 2. */
#define WRONG_USAGE(error, ...) FAIL((error), AG_ERROR_INVALID, __VA_ARGS__)
#define OUT_OF_MEMORY(error) FAIL((error), AG_ERROR_MEMORY, "out of memory")

#endif
