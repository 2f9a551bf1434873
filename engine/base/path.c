#include "base/path.h"

#include "base/text.h"

#include <string.h>

const char *ag_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *ag_path_extension(const char *path) {
    const char *dot = strrchr(ag_path_name(path), '.');
    return dot ? dot : path + strlen(path);
}

bool ag_path_has_extension(const char *path, const char *list) {
    return ag_name_in(ag_path_extension(path), list);
}
