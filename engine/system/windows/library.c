#include "system/library.h"

#include "base/fail.h"

#include <windows.h>

AgStatus ag_load_library(const char *name, const AgSymbol *symbols, int count, AgError *error) {
    /* This looks beside the program and among the system's, but never in the current folder. */
    HMODULE library = LoadLibraryExA(name, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    if (!library)
        return AG_FAIL(error, AG_ERROR_UNSUPPORTED,
                       "%s, or a library that it needs, is not beside the program", name);
    for (int i = 0; i < count; i++) {
        FARPROC found = GetProcAddress(library, symbols[i].name);
        if (!found)
            return AG_FAIL(error, AG_ERROR_UNSUPPORTED, "%s lacks %s", name, symbols[i].name);
        memcpy(symbols[i].pointer, &found, sizeof found);
    }
    return AG_OK;
}
