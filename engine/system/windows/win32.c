#include "system/windows/win32.h"

#include "base/id.h"

#include <errno.h>
#include <io.h>
#include <wchar.h>

bool ag_wide_path(const char *path, wchar_t wide[AG_WIDE_PATH_SIZE]) {
    enum { PREFIX = sizeof "\\\\?\\UNC", LONGEST_PLAIN_FOLDER = MAX_PATH - 13 };
    wchar_t given[AG_PATH_SIZE], full[AG_WIDE_PATH_SIZE - PREFIX];
    DWORD length = 0;
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, AG_PATH_SIZE))
        length = GetFullPathNameW(given, ARRAYSIZE(full), full, NULL);
    if (!length || length >= ARRAYSIZE(full)) {
        errno = length ? ENAMETOOLONG : *path ? ag_last_errno() : ENOENT;
        return false;
    }
    bool remote = full[0] == '\\', prefixed = remote && (full[2] == '?' || full[2] == '.');
    if (length <= LONGEST_PLAIN_FOLDER || prefixed)
        wcscpy(wide, full);
    else
        wcscat(wcscpy(wide, remote ? L"\\\\?\\UNC" : L"\\\\?\\"), full + remote);
    return true;
}

static int errno_for(DWORD code) {
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EACCES;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED:
        return EPIPE;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return ENAMETOOLONG;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_PARAMETER:
        return EINVAL;
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_BAD_EXE_FORMAT:
        return ENOEXEC;
    default:
        return EIO;
    }
}

int ag_last_errno(void) {
    int cause = errno_for(GetLastError());
    return errno = cause;
}

HANDLE ag_handle_of(int descriptor) {
    return (HANDLE)_get_osfhandle(descriptor);
}

int ag_descriptor_of(HANDLE handle, int flags) {
    if (handle == INVALID_HANDLE_VALUE) {
        ag_last_errno();
        return -1;
    }
    int descriptor = _open_osfhandle((intptr_t)handle, flags | O_BINARY | O_NOINHERIT);
    if (descriptor < 0)
        CloseHandle(handle);
    return descriptor;
}

int ag_open_scratch_file(void) {
    enum { NAME_SIZE = 64 };
    wchar_t path[MAX_PATH + 1 + NAME_SIZE];
    DWORD length = GetTempPathW(MAX_PATH + 1, path);
    HANDLE file;
    do {
        swprintf(path + min(length, MAX_PATH), NAME_SIZE, L"afterglow-%lu-%llu",
                 GetCurrentProcessId(), ag_new_id());
        file = CreateFileW(path, GENERIC_READ | GENERIC_WRITE, 0, NULL, CREATE_NEW,
                           FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL);
    } while (file == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_EXISTS);
    return ag_descriptor_of(file, 0);
}
