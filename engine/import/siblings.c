#include "import/siblings.h"

#include "base/fail.h"
#include "base/text.h"
#include "system/folder.h"
#include "system/input.h"

#include <afterglow/shader_file.h>

#include <stdlib.h>
#include <string.h>

enum { MAX_FILES = 1024, MAX_BYTES = 4 << 20 };

/* Appends a relative name part by part, following . and .. as written. False if it would leave the
 * path's first `root` characters, or be too long. */
static bool follow(char path[AG_PATH_SIZE], size_t root, const char *name) {
    size_t end = strlen(path);
    if (ag_path_is_absolute(name))
        return false;
    while (*name) {
        size_t length = strcspn(name, "/\\");
        if (length == 2 && strncmp(name, "..", 2) == 0) {
            if (end == root)
                return false;
            while (--end > root && path[end - 1] != '/')
                continue;
        } else if (length > 1 || (length == 1 && *name != '.')) {
            if (end + length + 2 > AG_PATH_SIZE)
                return false;
            memcpy(path + end, name, length);
            end += length;
            path[end++] = '/';
        }
        name += length + (name[length] != '\0');
    }
    path[end - (end > root)] = '\0';
    return true;
}

static const AgSibling *find(const AgSiblings *siblings, const char *path) {
    for (int i = 0; i < siblings->files.count; i++)
        if (strcmp(siblings->files.items[i].path, path) == 0)
            return &siblings->files.items[i];
    return NULL;
}

/* A file that cannot be read is listed too, so that mending it is noticed. */
static AgStatus add(AgSiblings *siblings, const char *path, AgError *error) {
    if (siblings->files.count == MAX_FILES)
        return AG_FAIL(error, AG_ERROR_LIMIT, "included files are past the limit of %d", MAX_FILES);
    AgSibling file = {strdup(path), NULL, ag_file_stamp(path)};
    if (!file.path || !AG_PUSH(siblings->files, file)) {
        free(file.path);
        return AG_OUT_OF_MEMORY(error);
    }
    size_t size;
    AG_TRY(ag_check_within(path, siblings->folder, error));
    AG_TRY(ag_read_file(&siblings->files.items[siblings->files.count - 1].text, &size, path,
                        AG_MAX_SHADER_BYTES, error));
    siblings->bytes += size;
    if (siblings->bytes > MAX_BYTES)
        return AG_FAIL(error, AG_ERROR_LIMIT, "included files are past the limit of %d bytes",
                       MAX_BYTES);
    return AG_OK;
}

AgStatus ag_read_sibling(AgSiblings *siblings, const char *from, const char *name, AgShader *found,
                         AgError *error) {
    char path[AG_PATH_SIZE];
    ag_folder_of(find(siblings, from) ? from : siblings->folder, path);
    if (!follow(path, strlen(siblings->folder), name))
        return AG_FAIL(error, AG_ERROR_FILE,
                       "'%.200s' is outside the shader's folder; copy it there to use it", name);
    if (!find(siblings, path))
        AG_TRY(add(siblings, path, error));
    const AgSibling *file = find(siblings, path);
    *found = (AgShader){ag_skip_bom(file->text), file->path, 1};
    return ag_check_utf8(file->text, file->path, error);
}

bool ag_siblings_changed(const AgSiblings *siblings) {
    for (int i = 0; i < siblings->files.count; i++)
        if (ag_file_stamp(siblings->files.items[i].path) != siblings->files.items[i].stamp)
            return true;
    return false;
}

void ag_siblings_clear(AgSiblings *siblings) {
    for (int i = 0; i < siblings->files.count; i++) {
        free(siblings->files.items[i].path);
        free(siblings->files.items[i].text);
    }
    free(siblings->files.items);
    *siblings = (AgSiblings){0};
}

AgStatus ag_check_utf8(const char *text, const char *path, AgError *error) {
    if (strncmp(text, "\xff\xfe", 2) == 0 || strncmp(text, "\xfe\xff", 2) == 0)
        return AG_FAIL(error, AG_ERROR_MALFORMED, "%s: it is UTF-16; save it as UTF-8", path);
    return AG_OK;
}
