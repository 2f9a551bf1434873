#include "binding.h"

static AgStatus refuse(const char *path, AgError *error) {
    ag_set_error(error, AG_ERROR_FILE,
                 "nothing is called '%s': give it to addFile() or setTexture()", path);
    return AG_ERROR_FILE;
}

AgStatus open_files(void) {
    return AG_OK;
}

AgStatus load_effect_file(void *user, const char *path, AgEffect *effect, AgError *error) {
    (void)user, (void)effect;
    return refuse(path, error);
}

AgStatus load_texture_file(AgEffect *effect, const char *key, const char *path, AgError *error) {
    (void)effect, (void)key;
    return refuse(path, error);
}

void feed_shader_files(AgSamples sound, float mouse_x, float mouse_y, bool mouse_down) {
    (void)sound, (void)mouse_x, (void)mouse_y, (void)mouse_down;
}
