#define _XOPEN_SOURCE 700
#include "system/folder.h"

#include "base/fail.h"
#include "base/numbers.h"
#include "base/text.h"
#include "system/input.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

void ag_folder_of(const char *path, char folder[AG_PATH_SIZE]) {
    int length = (int)(ag_path_name(path) - path);
    snprintf(folder, AG_PATH_SIZE, "%.*s%s", length, path, length ? "" : "./");
}

bool ag_find_vertex_file(const char *path, char vertex[AG_PATH_SIZE]) {
    static const char *const extensions[] = {".vs", ".VS", ".vert"};
    int stem = (int)(ag_path_extension(path) - path);
    for (int i = 0; i < AG_COUNT(extensions); i++) {
        snprintf(vertex, AG_PATH_SIZE, "%.*s%s", stem, path, extensions[i]);
        if (ag_file_exists(vertex))
            return true;
    }
    return false;
}

static bool is_below(const char *file, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(file, folder, length) == 0 && (file[length] == '/' || folder[length - 1] == '/');
}

AgStatus ag_check_within(const char *path, const char *folder, AgError *error) {
    char *real_folder = realpath(folder, NULL);
    char *real_file = real_folder ? realpath(path, NULL) : NULL;
    AgStatus status = AG_OK;
    struct stat info;
    if (!real_file || stat(real_file, &info) != 0)
        status = AG_FAIL(error, AG_ERROR_FILE, "cannot read '%s': %s", path, strerror(errno));
    else if (!is_below(real_file, real_folder))
        status = AG_FAIL(error, AG_ERROR_FILE,
                         "'%s' is outside the shader's folder; copy it there to use it", path);
    else if (!S_ISREG(info.st_mode))
        status = AG_FAIL(error, AG_ERROR_FILE, "'%s' is not a plain file", path);
    free(real_folder);
    free(real_file);
    return status;
}

/* With its links followed, and a slash at its end. */
static AgStatus real_folder_of(const char *path, char real[AG_PATH_SIZE], AgError *error) {
    char folder[AG_PATH_SIZE];
    ag_folder_of(path, folder);
    char *found = realpath(folder, NULL);
    if (!found)
        return AG_FAIL(error, AG_ERROR_FILE, "cannot find '%s': %s", folder, strerror(errno));
    snprintf(real, AG_PATH_SIZE, "%s%s", found, *ag_path_name(found) ? "/" : "");
    free(found);
    return AG_OK;
}

AgStatus ag_relative_path(const char *path, const char *from, char relative[AG_PATH_SIZE],
                          AgError *error) {
    char start[AG_PATH_SIZE], end[AG_PATH_SIZE];
    AG_TRY(real_folder_of(from, start, error));
    AG_TRY(real_folder_of(path, end, error));
    size_t shared = 0;
    for (size_t i = 0; start[i] && start[i] == end[i]; i++)
        shared = start[i] == '/' ? i + 1 : shared;
    bool climbs = start[shared] != '\0';
    /* On Windows, no number of steps up leads to another drive or server. */
    if (climbs && (shared == 0 || start[1] == '/'))
        start[shared = 0] = '\0';
    AgText text = {0};
    for (const char *c = start + shared; *c; c++)
        ag_text_add(&text, *c == '/' ? "../" : "");
    ag_text_printf(&text, "%s%s", end + shared, ag_path_name(path));
    if (text.failed) {
        free(text.chars);
        return AG_OUT_OF_MEMORY(error);
    }
    int length = snprintf(relative, AG_PATH_SIZE, "%s",
                          ag_path_is_absolute(path) && climbs ? path : text.chars);
    free(text.chars);
    return length < AG_PATH_SIZE
               ? AG_OK
               : AG_FAIL(error, AG_ERROR_LIMIT, "the path to '%.100s' is too long", path);
}
