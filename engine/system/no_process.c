/* For builds with -Dvideo=false, which start no other program. */
#include "system/process.h"

#include "base/fail.h"

AgStatus ag_process_start(AgProcess *process, const char *const *arguments, AgPipe pipe,
                          AgError *error) {
    (void)pipe;
    *process = (AgProcess){0};
    return AG_FAIL(error, AG_ERROR_UNSUPPORTED,
                   "this build has no video or sound, so it cannot run %s", arguments[0]);
}

size_t ag_process_read(const AgProcess *process, void *bytes, size_t size) {
    (void)process, (void)bytes, (void)size;
    return 0;
}

bool ag_process_read_line(const AgProcess *process, char *line, int size) {
    (void)process, (void)size;
    *line = '\0';
    return false;
}

bool ag_process_write(const AgProcess *process, const void *bytes, size_t size) {
    (void)process, (void)bytes, (void)size;
    return false;
}

void ag_process_finish(AgProcess *process, AgExit *exit) {
    (void)process;
    *exit = (AgExit){.failed = true};
}

void ag_process_kill(AgProcess *process) {
    (void)process;
}
