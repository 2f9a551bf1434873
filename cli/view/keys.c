#include "viewer.h"

#include <string.h>

static void pause_or_play(AgWindow *window, void *user) {
    (void)user;
    ag_window_pause(window, !ag_window_paused(window));
}

static void step(AgWindow *window, void *user) {
    (void)user;
    ag_window_step(window);
}

static void restart(AgWindow *window, void *user) {
    ag_window_restart(window);
    ((Viewer *)user)->playback.wanted = 0;
}

static void choose_previous(AgWindow *window, void *user) {
    (void)window;
    controls_choose(&((Viewer *)user)->controls, -1);
}

static void choose_next(AgWindow *window, void *user) {
    (void)window;
    controls_choose(&((Viewer *)user)->controls, 1);
}

static void change(AgWindow *window, Viewer *viewer, int direction) {
    controls_change(&viewer->controls, direction, ag_window_view(window)->frame + 1);
    viewer->changed = true;
}

static void lower(AgWindow *window, void *user) {
    change(window, user, -1);
}

static void heighten(AgWindow *window, void *user) {
    change(window, user, 1);
}

static void reset(AgWindow *window, void *user) {
    (void)window;
    Viewer *viewer = user;
    controls_reset(&viewer->controls);
    viewer->changed = true;
}

static void show_next(AgWindow *window, void *user) {
    Viewer *viewer = user;
    ag_window_show_next(window, &viewer->project.picture);
}

static void save_look(AgWindow *window, void *user) {
    viewer_save_look(user, window);
}

static void previous_look(AgWindow *window, void *user) {
    viewer_step_look(user, window, -1);
}

static void next_look(AgWindow *window, void *user) {
    viewer_step_look(user, window, 1);
}

static void swap_keys(AgWindow *window, void *user) {
    (void)window;
    viewer_keys(user);
}

int viewer_keys(Viewer *viewer) {
    enum { NEVER_A_SHADERS = 2 };
    const AgKey table[] = {
        {"Tab", .toggle = &viewer->keeps_keys, .press = swap_keys},
        {"F1", .toggle = &viewer->hides_panels},
        {"Space", .press = pause_or_play},
        {".", .press = step, .repeats = true},
        {"R", .press = restart},
        {"M", .toggle = &viewer->muted},
        {"Up", .press = choose_previous, .repeats = true},
        {"Down", .press = choose_next, .repeats = true},
        {"Left", .press = lower, .repeats = true},
        {"Right", .press = heighten, .repeats = true},
        {"D", .press = reset},
        {"C", .toggle = &viewer->comparing},
        {"PageUp", .press = previous_look},
        {"PageDown", .press = next_look},
        {"S", .press = save_look},
        {"P", .press = show_next},
        {"H", .toggle = &viewer->shows_help},
    };
    _Static_assert(sizeof table <= sizeof(AgKey[MAX_VIEWER_KEYS]), "too many keys");
    const int count = sizeof table / sizeof *table;
    memcpy(viewer->keys, table, sizeof table);
    /* While a shader has the keys, only the first ones do anything here. */
    for (int i = NEVER_A_SHADERS; i < count && viewer_keys_go_to_shader(viewer); i++)
        viewer->keys[i] = (AgKey){table[i].name};
    return count;
}
