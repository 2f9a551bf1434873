/* Formulas with C's operators: the values of looks, the sizes of ISF buffers, and #if. */
#ifndef AG_BASE_ARITHMETIC_H
#define AG_BASE_ARITHMETIC_H

#include "base/glsl.h"

typedef struct AgVariables {
    /* Gives the value of $name. With none, this is #if: numbers are whole, and names are 0. */
    bool (*find)(const void *context, AgToken name, double *value);
    const void *context;
    /* For a look: names need no $, and what is probably a slip is refused, such as 2t or t^2. */
    bool strict;
} AgVariables;

/* False if the text is not a formula. It allocates nothing. */
bool ag_evaluate(const char *text, AgVariables variables, double *result);

#endif
