/* Loading SDL and the fifty libraries behind it is a tenth of a small render, and a server may not
 * have them. So windows belong to afterglow-view: this program again, with view/ in this file's
 * place, installed beside it. */
#include "commands.h"
#include "fail.h"
#include "system.h"

#include <errno.h>
#include <string.h>

AgStatus run_view(const Request *request, AgError *error) {
    char path[PROGRAM_PATH_SIZE];
    if (!find_beside_program("afterglow-view", path))
        return FAIL(error, AG_ERROR_FILE, "cannot find afterglow-view: %s", strerror(errno));
    hand_over_to(path, request->arguments);
    return FAIL(error, AG_ERROR_FILE, "cannot run '%s', which is built only with SDL2: %s", path,
                strerror(errno));
}
