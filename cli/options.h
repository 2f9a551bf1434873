/* The table of options, which drives the parser and the help. Tests hold the manuals to it. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "request.h"

typedef struct Option {
    const char *name;
    const char *value; /* as the help shows it; NULL if it takes none */
    const char *meaning;
    unsigned commands; /* that take it: a bit for each */
    bool per_output;
    /* Returns NULL, or what the text should have been. */
    const char *(*set)(Request *request, Output *output, const char *text);
} Option;

/* A NULL name ends them. */
extern const Option options[];

static inline bool takes_option(Command command, const Option *option) {
    return option->commands >> command & 1;
}

#endif
