#ifndef CLI_RECIPE_H
#define CLI_RECIPE_H

#include "project.h"

/* Prints the render command that draws this view of the project, quoted for a shell. */
void print_recipe(const Project *project, const AgView *view);

#endif
