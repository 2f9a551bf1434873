#include "system/platform.h"

#include "system/windows/win32.h"

int ag_write_all(int descriptor, const void *bytes, size_t size) {
    DWORD count;
    for (size_t done = 0; done < size; done += count)
        if (!WriteFile(ag_handle_of(descriptor), (const char *)bytes + done,
                       ag_posix_piece(size - done), &count, NULL))
            return ag_last_errno();
    return 0;
}

int ag_duplicate_stdout(void) {
    HANDLE self = GetCurrentProcess(), copy;
    BOOL copied = DuplicateHandle(self, GetStdHandle(STD_OUTPUT_HANDLE), self, &copy, 0, FALSE,
                                  DUPLICATE_SAME_ACCESS);
    return ag_descriptor_of(copied ? copy : INVALID_HANDLE_VALUE, 0);
}

/* Some file systems have no access lists. */
void ag_copy_permissions(const AgOutput *output, const struct stat *old) {
    (void)old;
    wchar_t from[AG_WIDE_PATH_SIZE], to[AG_WIDE_PATH_SIZE];
    if (!ag_wide_path(output->destination, from) || !ag_wide_path(output->draft, to))
        return;
    DWORD size = 0;
    GetFileSecurityW(from, DACL_SECURITY_INFORMATION, NULL, 0, &size);
    void *security = malloc(size);
    if (security && GetFileSecurityW(from, DACL_SECURITY_INFORMATION, security, size, &size))
        SetFileSecurityW(to, DACL_SECURITY_INFORMATION, security);
    free(security);
}
