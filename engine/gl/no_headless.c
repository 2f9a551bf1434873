/* For builds with -Dheadless=false, where every renderer needs a loader. */
#include "gl/headless.h"

#include "base/fail.h"

AgStatus ag_headless_create(AgHeadless *headless, const AgRendererOptions *options,
                            AgError *error) {
    (void)headless, (void)options;
    return AG_FAIL(error, AG_ERROR_UNSUPPORTED,
                   "this build has no headless context: make a context current, and give the "
                   "renderer its loader");
}

bool ag_headless_make_current(AgHeadless *headless) {
    (void)headless;
    return true;
}

void ag_headless_yield(AgHeadless *headless) {
    (void)headless;
}

void ag_headless_release(AgHeadless *headless) {
    (void)headless;
}

void ag_headless_destroy(AgHeadless *headless) {
    (void)headless;
}

AgGlFunction ag_headless_loader(const char *name) {
    (void)name;
    return NULL;
}

int ag_list_devices(AgDevice *devices, int capacity) {
    (void)devices, (void)capacity;
    return 0;
}
