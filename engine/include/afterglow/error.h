/* A call that can fail returns a status and leaves a message that names the object, the cause and
 * the mend: in the renderer if it takes one, otherwise in the caller's AgError, which may be NULL.
 * The library never aborts or prints. */
#ifndef AFTERGLOW_ERROR_H
#define AFTERGLOW_ERROR_H

#include "api.h"

AG_API_BEGIN

typedef enum AgStatus {
    AG_OK,
    AG_ERROR_INVALID,       /* an argument or a field makes no sense */
    AG_ERROR_LIMIT,         /* past a limit of the engine or the driver */
    AG_ERROR_UNSUPPORTED,   /* the driver or the engine lacks a feature */
    AG_ERROR_INCOMPLETE,    /* the driver rejects a framebuffer */
    AG_ERROR_SELF_SAMPLING, /* a draw samples its own destination */
    AG_ERROR_SHADER,        /* a shader does not compile or link */
    AG_ERROR_UNIFORM,       /* a value's type differs from the shader's */
    AG_ERROR_NOT_FINITE,    /* a NaN or an infinity */
    AG_ERROR_MEMORY,        /* out of memory, on the CPU or the GPU */
    AG_ERROR_CONTEXT,       /* no GL context or window can be had, or it was lost */
    AG_ERROR_FILE,          /* a file or a program cannot be opened, read or written */
    AG_ERROR_MALFORMED,     /* a file is cut short, corrupt or of an unknown kind */
    AG_ERROR_BUSY,          /* not yet, or no room: try again later */
    AG_ERROR_CANCELLED,
} AgStatus;

typedef struct AgError {
    AgStatus status;
    char message[2048];
} AgError;

/* Fills in `error`, unless it is NULL, with a printf-style message. The values may point into its
 * old message. A callback that is given a renderer uses ag_fail instead. */
AG_PRINTF(3, 4) void ag_set_error(AgError *error, AgStatus status, const char *format, ...);
/* Adds to the end of the message. */
AG_PRINTF(2, 3) void ag_append_error(AgError *error, const char *format, ...);

/* Returns from the calling function if `call` fails. */
#define AG_TRY(call)                     \
    do {                                 \
        AgStatus ag_try_status = (call); \
        if (ag_try_status != AG_OK)      \
            return ag_try_status;        \
    } while (0)

AG_API_END

#endif
