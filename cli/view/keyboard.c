/* The keys that a shader reads, by the codes that browsers give them. */
#include "viewer.h"

#include <afterglow/shader_file.h>

static const struct {
    const char *name; /* SDL's */
    int code;
} named_keys[] = {
    {"Backspace", 8},  {"Return", 13},     {"Left Shift", 16}, {"Right Shift", 16},
    {"Left Ctrl", 17}, {"Right Ctrl", 17}, {"Left Alt", 18},   {"Right Alt", 18},
    {"Space", 32},     {"PageUp", 33},     {"PageDown", 34},   {"End", 35},
    {"Home", 36},      {"Left", 37},       {"Up", 38},         {"Right", 39},
    {"Down", 40},      {"Insert", 45},     {"Delete", 46},     {";", 186},
    {"=", 187},        {",", 188},         {"-", 189},         {".", 190},
    {"/", 191},        {"`", 192},         {"[", 219},         {"\\", 220},
    {"]", 221},        {"'", 222},
};

bool viewer_keys_go_to_shader(const Viewer *viewer) {
    return !viewer->keeps_keys && project_reads(&viewer->project, AG_INPUT_KEYBOARD);
}

void viewer_pass_keys(Viewer *viewer, AgWindow *window) {
    bool down[AG_KEY_CODES] = {0};
    if (viewer_keys_go_to_shader(viewer)) {
        for (const char *c = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"; *c; c++)
            down[(int)*c] = ag_window_key_down(window, (char[]){*c, '\0'});
        for (size_t i = 0; i < sizeof named_keys / sizeof *named_keys; i++)
            down[named_keys[i].code] |= ag_window_key_down(window, named_keys[i].name);
    }
    ag_assets_set_keys(viewer->project.inputs.assets, down);
}
