/* Preloaded into windowed programs. SDL unloads Mesa, whose globals would then look like leaks. */
#include <dlfcn.h>

int dlclose(void *handle) {
    (void)handle;
    return 0;
}
