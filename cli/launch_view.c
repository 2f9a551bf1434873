/* Loading SDL and the fifty libraries behind it is a tenth of a small render, and a server may not
 * have them. So windows belong to afterglow-view: this program again, with view/ in this file's
 * place, installed beside it. */
#include "commands.h"
#include "fail.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

AgStatus run_view(const Request *request, AgError *error) {
    char self[4096] = "", path[sizeof self + 16];
    if (readlink("/proc/self/exe", self, sizeof self - 1) < 0)
        return FAIL(error, AG_ERROR_FILE, "cannot find afterglow-view: %s", strerror(errno));
    snprintf(path, sizeof path, "%.*s/afterglow-view", (int)(strrchr(self, '/') - self), self);
    execv(path, request->arguments);
    return FAIL(error, AG_ERROR_FILE, "cannot run '%s', which is built only with SDL2: %s", path,
                strerror(errno));
}
