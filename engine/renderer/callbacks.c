/* This uses public calls alone, because afterglow-sdl has a copy of it. */
#include "renderer/services.h"

void ag_before_callback(AgRenderer *renderer) {
    if (ag_renderer_status(renderer) != AG_OK)
        ag_fail(renderer, AG_OK, "%s", ag_renderer_error(renderer));
}

AgStatus ag_callback_status(AgRenderer *renderer, AgStatus status, const char *name) {
    if (status == AG_OK || ag_renderer_status(renderer) != AG_OK)
        return status;
    return ag_fail(renderer, status,
                   "the `%s` callback failed with status %d, and gave no cause; return ag_fail() "
                   "from it to give one",
                   name, (int)status);
}

AgStatus ag_update_picture(AgRenderer *renderer, const AgPicture *picture, const AgView *view) {
    if (!picture->update)
        return AG_OK;
    ag_before_callback(renderer);
    return ag_callback_status(renderer, picture->update(renderer, view, picture->user), "update");
}
