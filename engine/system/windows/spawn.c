#include "system/platform.h"

#include "base/text.h"
#include "system/windows/win32.h"

#include <errno.h>

enum { PIPE_SIZE = 1 << 20, MAX_LINE = 32767 };

int ag_open_pipe(int *ours, int *theirs, AgPipe use) {
    int ends[2];
    if (_pipe(ends, PIPE_SIZE, O_BINARY | O_NOINHERIT) != 0)
        return errno;
    bool writing = use == AG_PIPE_WRITE_BYTES;
    *ours = ends[writing];
    *theirs = ends[!writing];
    return 0;
}

static HANDLE copy_of(int descriptor, bool inheritable) {
    HANDLE self = GetCurrentProcess(), copy;
    return DuplicateHandle(self, ag_handle_of(descriptor), self, &copy, 0, inheritable,
                           DUPLICATE_SAME_ACCESS)
               ? copy
               : INVALID_HANDLE_VALUE;
}

/* A full pipe would stop its writer, so this is a file. */
int ag_open_log(int *ours, int *theirs) {
    *ours = ag_open_scratch_file();
    *theirs = *ours < 0 ? -1 : ag_descriptor_of(copy_of(*ours, false), 0);
    return *theirs < 0 ? errno : 0;
}

/* A program gets one line, and its C library splits that. Backslashes are plain characters there,
 * except before a quotation mark, where each two stand for one. */
static void add_argument(AgText *line, const char *argument) {
    ag_text_add(line, line->length ? " \"" : "\"");
    for (const char *c = argument; *c; c++) {
        char after_backslashes = c[strspn(c, "\\")];
        if (*c == '"' || (*c == '\\' && (after_backslashes == '"' || !after_backslashes)))
            ag_text_add(line, "\\");
        ag_text_append(line, c, 1);
    }
    ag_text_add(line, "\"");
}

static int join_arguments(wchar_t wide[MAX_LINE], const char *const *arguments) {
    AgText line = {0};
    for (; *arguments; arguments++)
        add_argument(&line, *arguments);
    int cause = line.failed                                                       ? ENOMEM
                : MultiByteToWideChar(CP_UTF8, 0, line.chars, -1, wide, MAX_LINE) ? 0
                                                                                  : E2BIG;
    free(line.chars);
    return cause;
}

/* Left to itself, Windows would look in the current folder first, and would hand a batch file to a
 * shell. */
static int find_program(wchar_t found[AG_WIDE_PATH_SIZE], const char *name) {
    wchar_t file[AG_PATH_SIZE], *folders = malloc(MAX_LINE * sizeof *folders);
    if (!folders)
        return ENOMEM;
    DWORD length = 0;
    if (MultiByteToWideChar(CP_UTF8, 0, name, -1, file, AG_PATH_SIZE) &&
        GetEnvironmentVariableW(L"PATH", folders, MAX_LINE))
        length = SearchPathW(folders, file, L".exe", AG_WIDE_PATH_SIZE, found, NULL);
    free(folders);
    return length && length < AG_WIDE_PATH_SIZE ? 0 : ENOENT;
}

/* The table from which a child's C library takes its descriptors, as _spawn would write it. There
 * is no other way to give it a fourth. */
typedef struct __attribute__((packed)) Descriptors {
    int count;
    uint8_t flags[AG_STREAMS];
    HANDLE handles[AG_STREAMS];
} Descriptors;

static Descriptors list_descriptors(const HANDLE handles[AG_STREAMS]) {
    enum { IS_OPEN = 0x01, IS_PIPE = 0x08, IS_DEVICE = 0x40 };
    Descriptors table = {AG_STREAMS};
    for (int i = 0; i < AG_STREAMS; i++) {
        DWORD type = GetFileType(handles[i]);
        table.flags[i] = IS_OPEN | (type == FILE_TYPE_PIPE   ? IS_PIPE
                                    : type == FILE_TYPE_CHAR ? IS_DEVICE
                                                             : 0);
        table.handles[i] = handles[i];
    }
    return table;
}

/* The child inherits only these handles. Its console is its own and unseen, so Ctrl-C and the
 * closing of the host's do not reach it. */
static int create(PROCESS_INFORMATION *child, const wchar_t *program, wchar_t *line,
                  HANDLE handles[AG_STREAMS]) {
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    LPPROC_THREAD_ATTRIBUTE_LIST attributes = malloc(size);
    if (!attributes || !InitializeProcThreadAttributeList(attributes, 1, 0, &size)) {
        free(attributes);
        return ENOMEM;
    }
    Descriptors table = list_descriptors(handles);
    STARTUPINFOEXW start = {{.cb = sizeof start,
                             .dwFlags = STARTF_USESTDHANDLES,
                             .cbReserved2 = sizeof table,
                             .lpReserved2 = (BYTE *)&table,
                             .hStdInput = handles[0],
                             .hStdOutput = handles[1],
                             .hStdError = handles[2]},
                            attributes};
    bool created =
        UpdateProcThreadAttribute(attributes, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, handles,
                                  AG_STREAMS * sizeof *handles, NULL, NULL) &&
        CreateProcessW(program, line, NULL, NULL, TRUE,
                       CREATE_NO_WINDOW | CREATE_SUSPENDED | EXTENDED_STARTUPINFO_PRESENT, NULL,
                       NULL, &start.StartupInfo, child);
    int cause = created ? 0 : ag_last_errno();
    DeleteProcThreadAttributeList(attributes);
    free(attributes);
    return cause;
}

static int start(AgProcess *process, const wchar_t *program, wchar_t *line,
                 const int streams[AG_STREAMS]) {
    int nothing = open("NUL", O_RDWR), cause = nothing < 0 ? errno : 0, count = 0;
    HANDLE handles[AG_STREAMS];
    while (!cause && count < AG_STREAMS) {
        handles[count] = copy_of(streams[count] < 0 ? nothing : streams[count], true);
        if (handles[count] == INVALID_HANDLE_VALUE)
            cause = ag_last_errno();
        else
            count++;
    }
    PROCESS_INFORMATION child;
    if (!cause)
        cause = create(&child, program, line, handles);
    while (count)
        CloseHandle(handles[--count]);
    if (nothing >= 0)
        close(nothing);
    if (cause)
        return cause;
    process->id = (int)child.dwProcessId;
    process->handle = child.hProcess;
    /* Package managers install a small program that starts the real one. A job holds both. */
    process->job = CreateJobObjectW(NULL, NULL);
    AssignProcessToJobObject(process->job, child.hProcess);
    ResumeThread(child.hThread);
    CloseHandle(child.hThread);
    return 0;
}

int ag_spawn(AgProcess *process, const char *const *arguments, const int streams[AG_STREAMS],
             bool shielded) {
    (void)shielded;
    wchar_t program[AG_WIDE_PATH_SIZE], *line = malloc(MAX_LINE * sizeof *line);
    int cause = line ? find_program(program, arguments[0]) : ENOMEM;
    if (!cause)
        cause = join_arguments(line, arguments);
    if (!cause)
        cause = start(process, program, line, streams);
    free(line);
    return cause;
}

AgEnding ag_await(const AgProcess *process) {
    DWORD status = 0;
    WaitForSingleObject(process->handle, INFINITE);
    bool known = GetExitCodeProcess(process->handle, &status);
    CloseHandle(process->handle);
    CloseHandle(process->job);
    lseek(process->log, 0, SEEK_SET);
    return (AgEnding){.unknown = !known, .status = (int)status};
}

void ag_terminate(const AgProcess *process) {
    TerminateJobObject(process->job, 1);
    TerminateProcess(process->handle, 1);
}
