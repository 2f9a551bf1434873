/* The manifest sets the program's code page to UTF-8, so the narrow calls take any path. */
#include "../system.h"

#include <errno.h>
#include <io.h>
#include <windows.h>

/* Some builds of the C library would expand * and ? in arguments, even between quotation marks. */
int _dowildcard = 0;

static UINT console_code_page;

static void restore_console(void) {
    fflush(stdout);
    SetConsoleOutputCP(console_code_page);
}

void prepare_streams(void) {
    console_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);
}

/* isatty would also be true of NUL. */
bool is_terminal(int descriptor) {
    return GetConsoleMode((HANDLE)_get_osfhandle(descriptor), &(DWORD){0});
}

int terminal_columns(void) {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    return GetConsoleScreenBufferInfo(GetStdHandle(STD_ERROR_HANDLE), &screen) ? screen.dwSize.X
                                                                               : 0;
}

bool find_beside_program(const char *name, char path[PROGRAM_PATH_SIZE]) {
    char self[PROGRAM_PATH_SIZE];
    DWORD length = GetModuleFileNameA(NULL, self, sizeof self);
    errno = ENAMETOOLONG;
    return length && length < sizeof self &&
           snprintf(path, PROGRAM_PATH_SIZE, "%.*s\\%s.exe", (int)(strrchr(self, '\\') - self),
                    self, name) < PROGRAM_PATH_SIZE;
}

/* Windows has no exec. So this waits for the child, and lets the child handle Ctrl-C. */
void hand_over_to(const char *path, char *const *arguments) {
    (void)arguments;
    STARTUPINFOA start;
    GetStartupInfoA(&start);
    PROCESS_INFORMATION child;
    if (!CreateProcessA(path, GetCommandLineA(), NULL, NULL, TRUE, 0, NULL, NULL, &start, &child)) {
        errno = GetLastError() == ERROR_FILE_NOT_FOUND ? ENOENT : ENOEXEC;
        return;
    }
    SetConsoleCtrlHandler(NULL, TRUE);
    DWORD status = 1;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    exit((int)status);
}
