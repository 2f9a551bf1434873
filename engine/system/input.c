#include "system/input.h"

#include "base/fail.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const int64_t max_piped_bytes = INT64_C(1) << 32;

static AgStatus cannot_read(const char *path, int cause, AgError *error) {
    AgStatus status = cause == ENOMEM ? AG_ERROR_MEMORY : AG_ERROR_FILE;
    return AG_FAIL(error, status, "cannot read '%s': %s", path, strerror(cause));
}

/* Swaps a pipe for a nameless file with the same contents. Returns an errno, or 0. */
static int spool(FILE **file, int64_t *size) {
    FILE *copy = tmpfile();
    if (!copy)
        return errno;
    char bytes[16384];
    int cause = 0;
    for (size_t count; !cause && (count = fread(bytes, 1, sizeof bytes, *file));) {
        *size += (int64_t)count;
        if (*size > max_piped_bytes)
            cause = EFBIG;
        else if (fwrite(bytes, 1, count, copy) != count)
            cause = errno;
    }
    if (!cause && (ferror(*file) || fseeko(copy, 0, SEEK_SET) != 0))
        cause = errno;
    fclose(*file);
    *file = copy;
    return cause;
}

static int measure(FILE **file, int64_t *size) {
    struct stat info;
    if (fstat(fileno(*file), &info) != 0)
        return errno;
    if (S_ISDIR(info.st_mode))
        return EISDIR;
    if (S_ISFIFO(info.st_mode))
        return spool(file, size);
    *size = info.st_size;
    return 0;
}

AgStatus ag_open_input(FILE **file, int64_t *size, const char *path, AgError *error) {
    *file = fopen(path, "rbe");
    *size = 0;
    if (!*file)
        return cannot_read(path, errno, error);
    int cause = measure(file, size);
    if (!cause)
        return AG_OK;
    fclose(*file);
    *file = NULL;
    return cannot_read(path, cause, error);
}

AgStatus ag_open_memory(FILE **file, const void *bytes, size_t size, AgError *error) {
    *file = fmemopen((void *)bytes, size, "rb");
    return *file ? AG_OK : cannot_read("the bytes in memory", errno, error);
}

bool ag_read_at(FILE *file, int64_t offset, void *bytes, size_t size) {
    return fseeko(file, offset, SEEK_SET) == 0 && fread(bytes, 1, size, file) == size;
}

static AgStatus read_all(FILE *file, char **contents, size_t *size, const char *path,
                         AgError *error) {
    char *bytes = malloc(*size + 1);
    if (!bytes)
        return AG_OUT_OF_MEMORY(error);
    *size = fread(bytes, 1, *size, file);
    if (ferror(file)) {
        int cause = errno;
        free(bytes);
        return cannot_read(path, cause, error);
    }
    bytes[*size] = '\0';
    *contents = bytes;
    return AG_OK;
}

AgStatus ag_read_file(char **contents, size_t *size, const char *path, size_t limit,
                      AgError *error) {
    *contents = NULL;
    FILE *file;
    int64_t on_disk;
    AG_TRY(ag_open_input(&file, &on_disk, path, error));
    size_t count = (size_t)on_disk;
    AgStatus status;
    if ((uint64_t)on_disk > limit)
        status = AG_FAIL(error, AG_ERROR_LIMIT, "'%s' is past the limit of %zu bytes", path, limit);
    else
        status = read_all(file, contents, &count, path, error);
    fclose(file);
    if (size)
        *size = count;
    return status;
}

bool ag_file_exists(const char *path) {
    return ag_file_stamp(path) != 0;
}

bool ag_file_is_pipe(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISFIFO(info.st_mode);
}

int64_t ag_file_size(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 ? info.st_size : 0;
}

uint64_t ag_file_identity(const char *path) {
    struct stat info;
    return stat(path, &info) == 0
               ? ((uint64_t)info.st_dev * 0x9e3779b97f4a7c15U + info.st_ino) << 1 | 1
               : 0;
}

uint64_t ag_file_stamp(const char *path) {
    struct stat info;
    if (stat(path, &info) != 0)
        return 0;
    const uint64_t prime = 0x100000001b3U;
    uint64_t changed = (uint64_t)info.st_ctim.tv_sec * 1000000000 + (uint64_t)info.st_ctim.tv_nsec;
    return ((changed * prime + info.st_ino) * prime + (uint64_t)info.st_size) << 1 | 1;
}

AgStatus ag_list_folder(const char *path, void (*visit)(void *context, const char *name),
                        void *context, AgError *error) {
    DIR *folder = opendir(path);
    if (!folder)
        return cannot_read(path, errno, error);
    for (const struct dirent *entry; (entry = readdir(folder));)
        visit(context, entry->d_name);
    closedir(folder);
    return AG_OK;
}
