/* The text files that one shader file brings in from its own folder: includes and tabs. */
#ifndef AG_IMPORT_SIBLINGS_H
#define AG_IMPORT_SIBLINGS_H

#include "base/list.h"
#include "base/path.h"

#include <afterglow/basics.h>
#include <afterglow/error.h>

typedef struct AgSibling {
    char *path;     /* the folder, and then a name with no . or .. in it */
    char *text;     /* NULL if it could not be read */
    uint64_t stamp; /* from before it was read */
} AgSibling;

typedef struct AgSiblings {
    char folder[AG_PATH_SIZE]; /* with a slash at its end */
    AG_LIST(AgSibling) files;
    size_t bytes;
} AgSiblings;

/* Reads `name`, which is relative to the file `from`. Asking for a file again gives the same
 * pointers. Anything outside the folder is refused. */
AgStatus ag_read_sibling(AgSiblings *siblings, const char *from, const char *name, AgShader *found,
                         AgError *error);
/* Whether any file that was asked for has since been saved, made or removed. */
bool ag_siblings_changed(const AgSiblings *siblings);
/* Frees the files, and leaves an empty set. */
void ag_siblings_clear(AgSiblings *siblings);

/* Refuses text that starts with the byte order mark of UTF-16. */
AgStatus ag_check_utf8(const char *text, const char *path, AgError *error);

#endif
