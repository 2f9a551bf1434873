/* Shared libraries that are too slow to load at every start. */
#ifndef AG_SYSTEM_LIBRARY_H
#define AG_SYSTEM_LIBRARY_H

#include <afterglow/error.h>

typedef struct AgSymbol {
    const char *name;
    void *pointer; /* to the function pointer that is to be set */
} AgSymbol;

/* The library stays loaded until the program ends. */
AgStatus ag_load_library(const char *name, const AgSymbol *symbols, int count, AgError *error);

#endif
