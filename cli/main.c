/* The afterglow command. docs/command.md is its manual. */
#include "commands.h"
#include "fail.h"
#include "system.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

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

int main(int argc, char **argv) {
    prepare_streams();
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
