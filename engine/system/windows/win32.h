/* Between the C library's terms and those of Windows. */
#ifndef AG_SYSTEM_WINDOWS_WIN32_H
#define AG_SYSTEM_WINDOWS_WIN32_H

#include "base/path.h"

#include <windows.h>

enum { AG_WIDE_PATH_SIZE = 2 * AG_PATH_SIZE };

/* A UTF-8 path in the form that Windows takes at any length. False, with errno set, if it has none.
 */
bool ag_wide_path(const char *path, wchar_t wide[AG_WIDE_PATH_SIZE]);
/* The errno nearest to GetLastError. It is also left in errno. */
int ag_last_errno(void);
HANDLE ag_handle_of(int descriptor);
/* Returns a descriptor that owns the handle, or else closes it and returns -1 with errno set. The
 * handle may be the INVALID_HANDLE_VALUE of a call that has just failed. */
int ag_descriptor_of(HANDLE handle, int flags);
/* An empty file that goes when its last handle is closed. Windows keeps it in memory if it can. */
int ag_open_scratch_file(void);

#endif
