/* How failures are reported. A call that can fail returns an AgStatus, and leaves a message that
 * says what failed, why, and how to fix it.
 *
 * If the call takes a renderer, or an object made with one, get the message from ag_renderer_error.
 * Otherwise it goes to the AgError that you pass, which may be NULL. The library never aborts, and
 * only ag_window_main and ag_window_main_loop print. */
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
    AG_ERROR_CONTEXT,       /* a GL context or window cannot be created, or was lost */
    AG_ERROR_FILE,          /* a file or a program cannot be opened, read or written */
    AG_ERROR_MALFORMED,     /* a file is cut short, corrupt or of an unknown kind */
    AG_ERROR_BUSY,          /* a queue is full: try again later */
    AG_ERROR_CANCELLED,     /* a progress callback or the user stopped the work */
} AgStatus;

typedef struct AgError {
    AgStatus status;
    char message[2048];
} AgError;

/* Sets `error` to a status and a printf-style message, unless `error` is NULL. The arguments may
 * point into its old message. In a callback that is given a renderer, use ag_fail instead. */
AG_PRINTF(3, 4) void ag_set_error(AgError *error, AgStatus status, const char *format, ...);
/* Appends printf-style text to the message. */
AG_PRINTF(2, 3) void ag_append_error(AgError *error, const char *format, ...);

/* Runs `call`, and if it fails, returns its status from the calling function. */
#define AG_TRY(call)                     \
    do {                                 \
        AgStatus ag_try_status = (call); \
        if (ag_try_status != AG_OK)      \
            return ag_try_status;        \
    } while (0)

AG_API_END

#endif
