/* The files beside a shader, which are the only ones that it may name. */
#ifndef AG_SYSTEM_FOLDER_H
#define AG_SYSTEM_FOLDER_H

#include "base/path.h"

#include <afterglow/error.h>

/* With a slash at its end. */
void ag_folder_of(const char *path, char folder[AG_PATH_SIZE]);
/* The .vs file of the same name, if there is one. */
bool ag_find_vertex_file(const char *path, char vertex[AG_PATH_SIZE]);
/* Fails unless the path, with its links followed, is a plain file in the folder or below. */
AgStatus ag_check_within(const char *path, const char *folder, AgError *error);
/* Makes `path` relative to the folder that holds `from`. An absolute path stays absolute, unless it
 * is inside that folder. */
AgStatus ag_relative_path(const char *path, const char *from, char relative[AG_PATH_SIZE],
                          AgError *error);

#endif
