/* The parts of a file's name. Results point into the path. */
#ifndef AG_BASE_PATH_H
#define AG_BASE_PATH_H

#include <stdbool.h>

enum { AG_PATH_SIZE = 4096 };

/* Whether it starts from a root or a drive, so that no folder can be put before it. */
bool ag_path_is_absolute(const char *path);
/* What follows the last slash, or on Windows the last backslash too. */
const char *ag_path_name(const char *path);
/* With its dot; empty if there is none. */
const char *ag_path_extension(const char *path);
/* Whether the extension, in any case, is in a list such as ".jpg .jpeg". */
bool ag_path_has_extension(const char *path, const char *list);

#endif
