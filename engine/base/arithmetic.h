/* Formulas with C's operators: the values of looks, the sizes of ISF buffers, and #if. */
#ifndef AG_BASE_ARITHMETIC_H
#define AG_BASE_ARITHMETIC_H

#include "base/glsl.h"

typedef struct AgVariables {
    /* Looks up a variable. If it is NULL, #if's rules apply: numbers are integers, and names are
     * 0. */
    bool (*find)(const void *context, AgToken name, double *value);
    const void *context;
    /* For looks: variables need no $, and likely mistakes such as 2t or t^2 are refused. */
    bool strict;
} AgVariables;

/* False if the text is not a formula. It allocates nothing. */
bool ag_evaluate(const char *text, AgVariables variables, double *result);

#endif
