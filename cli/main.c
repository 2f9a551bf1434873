/* The afterglow command. docs/command.md is its manual. */
#include "commands.h"
#include "fail.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static AgStatus run(const Request *request, AgError *error) {
    switch (request->command) {
    case RENDER:
        return run_render(request, error);
    case VIEW:
        return run_view(request, error);
    case EFFECTS:
        return run_effects(request, error);
    case INFO:
        return run_info(request, error);
    case HELP:
        print_help();
        break;
    case VERSION:
        puts("afterglow " AFTERGLOW_VERSION);
        break;
    }
    return AG_OK;
}

/* The first file opened would take a closed stream's place, and be sent pixels or messages. */
static void hold_closed_streams(void) {
    int descriptor = 0;
    while (descriptor >= 0 && descriptor <= STDERR_FILENO)
        descriptor = open("/dev/null", O_RDONLY);
    close(descriptor);
}

int main(int argc, char **argv) {
    hold_closed_streams();
    static Request request;
    AgError error;
    AgStatus status = request_parse(&request, argc, argv, &error);
    bool understood = status == AG_OK;
    if (understood)
        status = run(&request, &error);
    request_free(&request);
    if (status == AG_OK && (fflush(stdout) != 0 || ferror(stdout)))
        status = FAIL(&error, AG_ERROR_FILE, "cannot write standard output: %s", strerror(errno));
    if (status == AG_OK)
        return 0;
    fprintf(stderr, "afterglow: %s\n%s", error.message,
            understood ? "" : "Try 'afterglow --help'.\n");
    return status == AG_ERROR_INVALID || !understood ? 2 : 1;
}
