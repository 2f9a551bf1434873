#include "image/heif_library.h"

#include "base/fail.h"
#include "base/numbers.h"
#include "system/library.h"

#include <pthread.h>

static AgHeif library;
static AgError failure;

#define SYMBOL(name) {"heif_" #name, &library.name},

static void load(void) {
    static const AgSymbol symbols[] = {AG_HEIF_FUNCTIONS(SYMBOL)};
    /* A plug-in that fails to load is reported later, as a missing codec. */
    if (ag_load_library(AG_LIBRARY_FILE("heif", "1"), symbols, AG_COUNT(symbols), &failure) ==
        AG_OK)
        library.init(NULL);
}

AgStatus ag_load_heif(const AgHeif **heif, const char *path, AgError *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    *heif = &library;
    if (failure.status == AG_OK)
        return AG_OK;
    return AG_FAIL(error, AG_ERROR_UNSUPPORTED, "'%s' needs libheif 1.14 or later: %s", path,
                   failure.message);
}
