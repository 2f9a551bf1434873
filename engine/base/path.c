#include "base/path.h"

#include "base/text.h"

#include <string.h>

static bool is_slash(char c) {
    return c == '/' || (AG_WINDOWS_PATHS && c == '\\');
}

static const char *skip_drive(const char *path) {
    return AG_WINDOWS_PATHS && path[0] && path[1] == ':' ? path + 2 : path;
}

bool ag_path_is_absolute(const char *path) {
    return is_slash(*path) || skip_drive(path) != path;
}

const char *ag_path_name(const char *path) {
    const char *name = skip_drive(path);
    for (const char *c = name; *c; c++)
        name = is_slash(*c) ? c + 1 : name;
    return name;
}

const char *ag_path_extension(const char *path) {
    const char *dot = strrchr(ag_path_name(path), '.');
    return dot ? dot : path + strlen(path);
}

bool ag_path_has_extension(const char *path, const char *list) {
    return ag_name_in(ag_path_extension(path), list);
}
