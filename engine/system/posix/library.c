#include "system/library.h"

#include "base/fail.h"

#include <dlfcn.h>
#include <string.h>

AgStatus ag_load_library(const char *name, const AgSymbol *symbols, int count, AgError *error) {
    void *found = dlopen(name, RTLD_LAZY), *library = found;
    for (int i = 0; found && i < count; i++) {
        found = dlsym(library, symbols[i].name);
        memcpy(symbols[i].pointer, &found, sizeof found);
    }
    return found ? AG_OK : AG_FAIL(error, AG_ERROR_UNSUPPORTED, "%s", dlerror());
}
