/* For builds that lack assimp, such as the browser's. */
#include "model.h"

AgStatus model_load(Model *model, const char *path, AgMaterial base, AgError *error) {
    (void)base;
    *model = (Model){0};
    ag_set_error(error, AG_ERROR_UNSUPPORTED, "cannot show '%s': this build has no assimp", path);
    return AG_ERROR_UNSUPPORTED;
}

void model_free(Model *model) {
    (void)model;
}
