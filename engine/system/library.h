/* Shared libraries that are too slow to load at every start. */
#ifndef AG_SYSTEM_LIBRARY_H
#define AG_SYSTEM_LIBRARY_H

#include <afterglow/error.h>

/* The usual name of a library's file, from its own name and the version of its interface. */
#if defined _WIN32
#define AG_LIBRARY_FILE(name, version) "lib" name ".dll"
#elif defined __APPLE__
#define AG_LIBRARY_FILE(name, version) "lib" name "." version ".dylib"
#else
#define AG_LIBRARY_FILE(name, version) "lib" name ".so." version
#endif

typedef struct AgSymbol {
    const char *name;
    void *pointer; /* to the function pointer that is to be set */
} AgSymbol;

/* The library stays loaded until the program ends. */
AgStatus ag_load_library(const char *name, const AgSymbol *symbols, int count, AgError *error);

#endif
