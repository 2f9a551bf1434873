#include "image/tiff_library.h"

#include <afterglow/api.h>

#include <string.h>

AG_PRINTF(4, 0)
static int on_error(TIFF *tiff, void *user, const char *module, const char *format,
                    va_list arguments) {
    (void)tiff, (void)module;
    AgTiffStream *stream = user;
    if (!stream->complaint[0])
        vsnprintf(stream->complaint, sizeof stream->complaint, format, arguments);
    return true;
}

/* Most warnings are about tags. Those that come from libjpeg mean that it made pixels up. */
AG_PRINTF(4, 0)
static int on_warning(TIFF *tiff, void *user, const char *module, const char *format,
                      va_list arguments) {
    return !module || strcmp(module, "JPEGLib") != 0 ||
           on_error(tiff, user, module, format, arguments);
}

static tmsize_t transfer_nothing(thandle_t stream, void *bytes, tmsize_t size) {
    (void)stream, (void)bytes, (void)size;
    return 0;
}

static int leave_open(thandle_t stream) {
    (void)stream;
    return 0;
}

TIFF *ag_open_tiff(AgTiffStream *stream, const char *mode) {
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options)
        return NULL;
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, stream);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_warning, stream);
    TIFF *tiff =
        TIFFClientOpenExt("TIFF", mode, stream, stream->read ? stream->read : transfer_nothing,
                          stream->write ? stream->write : transfer_nothing, stream->seek,
                          leave_open, stream->size, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    return tiff;
}
