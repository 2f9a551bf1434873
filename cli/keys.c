#include "viewer.h"

#include "recipe.h"

#include <stdio.h>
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
    (void)user;
    ag_window_restart(window);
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
    char name[NEW_NAME_SIZE];
    choose_new_name(name, "saved", "look");
    AgError outcome;
    if (ag_look_save(((Viewer *)user)->project.look, name, &outcome) == AG_OK)
        ag_set_error(&outcome, AG_OK, "Saved %s", name);
    ag_window_notify(window, outcome.message);
    fprintf(stderr, "%s%s\n", outcome.status == AG_OK ? "" : "afterglow: ", outcome.message);
}

static void swap_keys(AgWindow *window, void *user) {
    (void)window;
    viewer_keys(user);
}

int viewer_keys(Viewer *viewer) {
    bool is_read = project_reads(&viewer->project, AG_INPUT_KEYBOARD);
    const AgKey table[] = {
        {"Space", "pause", .press = pause_or_play},
        {".", "step", .press = step, .repeats = true},
        {"R", "restart", .press = restart},
        {"Up", "previous value", .press = choose_previous, .repeats = true},
        {"Down", "next value", .press = choose_next, .repeats = true},
        {"Left", "lower it", .press = lower, .repeats = true},
        {"Right", "raise it", .press = heighten, .repeats = true},
        {"D", "its default", .press = reset},
        ag_toggle_key("C", "the original", &viewer->comparing),
        {"S", "save the look", .press = save_look},
        {"P", "next pass or layer", .press = show_next},
        {"Tab", is_read ? "keep keys from the shader" : NULL, &viewer->keeps_keys,
         .press = swap_keys},
    };
    _Static_assert(sizeof table <= sizeof(AgKey[MAX_VIEWER_KEYS]), "too many keys");
    const int count = sizeof table / sizeof *table;
    memcpy(viewer->keys, table, sizeof table);
    /* While a shader has the keys, only the last one does anything here. */
    for (int i = 0; i < count - 1 && viewer_keys_go_to_shader(viewer); i++)
        viewer->keys[i] = (AgKey){table[i].name};
    return count;
}
