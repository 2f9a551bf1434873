#ifndef CLI_VIEW_RECIPE_H
#define CLI_VIEW_RECIPE_H

#include "project.h"

/* Prints the render command that draws this view of the project, quoted for a shell. Without
 * `at_its_size`, the picture keeps the size that the source and the options give it. */
void print_recipe(const Project *project, const AgView *view, bool at_its_size);

enum { NEW_NAME_SIZE = 64 };
/* The first of out.png, out-2.png... that is not in the current folder. */
void choose_new_name(char name[NEW_NAME_SIZE], const char *stem, const char *extension);

#endif
