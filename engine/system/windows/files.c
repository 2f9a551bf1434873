/* The calls of posix.h that concern files. */
#include "system/windows/win32.h"

#include "base/list.h"
#include "system/platform.h"

#include <errno.h>
#include <wchar.h>

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

static int fail(int cause) {
    errno = cause;
    return -1;
}

static int result_of(BOOL succeeded) {
    return succeeded ? 0 : fail(ag_last_errno());
}

int ag_posix_open(const char *path, int flags, ...) {
    static const DWORD rights[] = {[O_RDONLY] = GENERIC_READ,
                                   [O_WRONLY] = GENERIC_WRITE,
                                   [O_RDWR] = GENERIC_READ | GENERIC_WRITE};
    wchar_t wide[AG_WIDE_PATH_SIZE];
    if (!ag_wide_path(path, wide))
        return -1;
    DWORD creation = !(flags & O_CREAT) ? OPEN_EXISTING
                     : flags & O_EXCL   ? CREATE_NEW
                     : flags & O_TRUNC  ? CREATE_ALWAYS
                                        : OPEN_ALWAYS;
    HANDLE file = CreateFileW(wide, rights[flags & O_ACCMODE], SHARE_ALL, NULL, creation,
                              FILE_ATTRIBUTE_NORMAL, NULL);
    int descriptor = ag_descriptor_of(file, flags & O_APPEND);
    if (descriptor >= 0 || errno != EACCES)
        return descriptor;
    /* A folder, and a file that is being replaced, are both reported as forbidden. */
    DWORD attributes = GetFileAttributesW(wide);
    if (attributes == INVALID_FILE_ATTRIBUTES)
        return -1;
    return fail(flags & O_EXCL ? EEXIST : attributes & FILE_ATTRIBUTE_DIRECTORY ? EISDIR : EACCES);
}

static FILE *stream_of(int descriptor, const char *mode) {
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, mode);
    if (descriptor >= 0 && !file)
        close(descriptor);
    return file;
}

FILE *ag_posix_fopen(const char *path, const char *mode) {
    bool updates = strchr(mode, '+');
    int flags = updates ? O_RDWR : *mode == 'r' ? O_RDONLY : O_WRONLY;
    flags |= *mode == 'w' ? O_CREAT | O_TRUNC : *mode == 'a' ? O_CREAT | O_APPEND : 0;
    flags |= strchr(mode, 'x') ? O_EXCL : 0;
    return stream_of(open(path, flags), (char[]){*mode, 'b', updates ? '+' : '\0', '\0'});
}

/* The C library's streams can only be over files. */
FILE *ag_posix_fmemopen(void *bytes, size_t size, const char *mode) {
    int descriptor = ag_open_scratch_file();
    if (descriptor < 0)
        return NULL;
    int cause = ag_write_all(descriptor, bytes, size);
    if (!cause && lseek(descriptor, 0, SEEK_SET) == 0)
        return stream_of(descriptor, mode);
    close(descriptor);
    errno = cause ? cause : EIO;
    return NULL;
}

static int describe(HANDLE file, struct stat *info) {
    enum { TICKS_PER_SECOND = 10000000 };
    DWORD type = GetFileType(file);
    *info = (struct stat){.st_mode = type == FILE_TYPE_PIPE ? S_IFIFO : S_IFCHR};
    if (type != FILE_TYPE_DISK)
        return 0;
    BY_HANDLE_FILE_INFORMATION facts;
    FILE_BASIC_INFO times;
    if (!GetFileInformationByHandle(file, &facts) ||
        !GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times))
        return result_of(FALSE);
    /* FAT keeps no time of change. */
    int64_t changed = max(times.ChangeTime.QuadPart, times.LastWriteTime.QuadPart);
    *info = (struct stat){
        .st_dev = facts.dwVolumeSerialNumber,
        .st_ino = (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow,
        .st_mode = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? S_IFDIR : S_IFREG,
        .st_size = (int64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow,
        .st_ctim = {changed / TICKS_PER_SECOND, (long)(changed % TICKS_PER_SECOND) * 100},
    };
    return 0;
}

/* This works for folders too, and keeps no other program from the file. */
static HANDLE open_for_queries(const wchar_t *path) {
    return CreateFileW(path, FILE_READ_ATTRIBUTES, SHARE_ALL, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

int ag_posix_stat(const char *path, struct stat *info) {
    static const wchar_t pipes[] = L"\\\\.\\pipe\\";
    wchar_t wide[AG_WIDE_PATH_SIZE];
    if (!ag_wide_path(path, wide))
        return -1;
    /* Opening a pipe would use up its connection. */
    if (_wcsnicmp(wide, pipes, wcslen(pipes)) == 0) {
        *info = (struct stat){.st_mode = S_IFIFO};
        return 0;
    }
    HANDLE file = open_for_queries(wide);
    if (file == INVALID_HANDLE_VALUE)
        return result_of(FALSE);
    int result = describe(file, info);
    CloseHandle(file);
    return result;
}

int ag_posix_fstat(int descriptor, struct stat *info) {
    return describe(ag_handle_of(descriptor), info);
}

int ag_posix_access(const char *path, int mode) {
    wchar_t wide[AG_WIDE_PATH_SIZE];
    return ag_wide_path(path, wide) ? _waccess(wide, mode) : -1;
}

int ag_posix_mkdir(const char *path, mode_t mode) {
    (void)mode;
    wchar_t wide[AG_WIDE_PATH_SIZE];
    return ag_wide_path(path, wide) ? result_of(CreateDirectoryW(wide, NULL)) : -1;
}

/* A file cannot be replaced while it is open, and virus scanners open new files for a moment. */
int ag_posix_rename(const char *from, const char *to) {
    enum { ATTEMPTS = 40, PAUSE_MILLISECONDS = 25 };
    wchar_t wide_from[AG_WIDE_PATH_SIZE], wide_to[AG_WIDE_PATH_SIZE];
    if (!ag_wide_path(from, wide_from) || !ag_wide_path(to, wide_to))
        return -1;
    for (int i = 1; !MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING); i++) {
        if (ag_last_errno() != EACCES || i == ATTEMPTS)
            return -1;
        Sleep(PAUSE_MILLISECONDS);
    }
    return 0;
}

int ag_posix_unlink(const char *path) {
    wchar_t wide[AG_WIDE_PATH_SIZE];
    return ag_wide_path(path, wide) ? result_of(DeleteFileW(wide)) : -1;
}

static bool narrow(const wchar_t *wide, char *text, int size) {
    return result_of(WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL)) == 0;
}

char *ag_posix_realpath(const char *path, char *unused) {
    (void)unused;
    wchar_t wide[AG_WIDE_PATH_SIZE];
    if (!ag_wide_path(path, wide))
        return NULL;
    HANDLE file = open_for_queries(wide);
    if (file == INVALID_HANDLE_VALUE)
        return ag_last_errno(), NULL;
    DWORD length = GetFinalPathNameByHandleW(file, wide, AG_WIDE_PATH_SIZE, 0);
    errno = length ? ENAMETOOLONG : ag_last_errno();
    CloseHandle(file);
    char real[AG_PATH_SIZE];
    if (!length || length >= AG_WIDE_PATH_SIZE || !narrow(wide, real, sizeof real))
        return NULL;
    for (char *slash = real; (slash = strchr(slash, '\\'));)
        *slash = '/';
    /* It begins as //?/C:/ or as //?/UNC/server/. */
    if (strncmp(real, "//?/UNC/", 8) != 0)
        return strdup(real + strlen("//?/"));
    real[6] = '/';
    return strdup(real + 6);
}

ssize_t ag_posix_readlink(const char *path, char *target, size_t size) {
    wchar_t wide[AG_WIDE_PATH_SIZE];
    WIN32_FIND_DATAW found;
    HANDLE search = ag_wide_path(path, wide) ? FindFirstFileW(wide, &found) : INVALID_HANDLE_VALUE;
    if (search == INVALID_HANDLE_VALUE)
        return fail(ENOENT);
    FindClose(search);
    /* Files that are kept in a cloud are reparse points too. */
    if (!(found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) ||
        found.dwReserved0 != IO_REPARSE_TAG_SYMLINK)
        return fail(EINVAL);
    char *real = realpath(path, NULL);
    if (!real)
        return -1;
    size_t length = min(strlen(real), size);
    memcpy(target, real, length);
    free(real);
    return (ssize_t)length;
}

struct AgPosixFolder {
    HANDLE search;
    WIN32_FIND_DATAW next;
    bool has_next;
    struct dirent entry;
};

DIR *ag_posix_opendir(const char *path) {
    char pattern[AG_PATH_SIZE + 2];
    snprintf(pattern, sizeof pattern, "%s%s*", path, *ag_path_name(path) ? "/" : "");
    wchar_t wide[AG_WIDE_PATH_SIZE];
    DIR *folder = ag_wide_path(pattern, wide) ? malloc(sizeof *folder) : NULL;
    if (!folder)
        return NULL;
    folder->search = FindFirstFileW(wide, &folder->next);
    folder->has_next = folder->search != INVALID_HANDLE_VALUE;
    if (folder->has_next)
        return folder;
    ag_last_errno();
    free(folder);
    return NULL;
}

struct dirent *ag_posix_readdir(DIR *folder) {
    struct dirent *entry = &folder->entry;
    if (!folder->has_next || !narrow(folder->next.cFileName, entry->d_name, sizeof entry->d_name))
        return NULL;
    folder->has_next = FindNextFileW(folder->search, &folder->next);
    return entry;
}

int ag_posix_closedir(DIR *folder) {
    int result = result_of(FindClose(folder->search));
    free(folder);
    return result;
}

static int by_name(const void *a, const void *b) {
    return strcmp((*(struct dirent *const *)a)->d_name, (*(struct dirent *const *)b)->d_name);
}

int ag_posix_scandir(const char *path, struct dirent ***entries) {
    DIR *folder = opendir(path);
    if (!folder)
        return -1;
    AG_LIST(struct dirent *) list = {0};
    struct dirent *found, *copy;
    while ((found = readdir(folder)) && (copy = malloc(sizeof *copy)) && AG_PUSH(list, copy))
        *copy = *found;
    closedir(folder);
    if (found) {
        for (free(copy); list.count;)
            free(list.items[--list.count]);
        free(list.items);
        return fail(ENOMEM);
    }
    qsort(list.items, (size_t)list.count, sizeof *list.items, by_name);
    *entries = list.items;
    return list.count;
}
