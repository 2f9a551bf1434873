/* The program's keys and the window's own, as one table. */
#include "base/fail.h"
#include "base/numbers.h"
#include "window/window.h"

#include <stdio.h>
#include <string.h>

enum { OWN_KEYS = 6, EVEN_STEPS = 20 };
static const float step_ratio = 1.25f;

AgKey ag_toggle_key(const char *name, const char *help, bool *toggle) {
    return (AgKey){.name = name, .help = help, .toggle = toggle};
}

AgKey ag_value_keys(const char *lower, const char *raise, const char *help, float *value, float min,
                    float max) {
    return (AgKey){.name = raise,
                   .lower = lower,
                   .help = help,
                   .value = value,
                   .min = min,
                   .max = max,
                   .repeats = true};
}

AgKey ag_action_key(const char *name, const char *help, AgWindowFn press) {
    return (AgKey){.name = name, .help = help, .press = press};
}

static void want_screenshot(AgWindow *window, void *user) {
    (void)user;
    window->captures.screenshots_wanted++;
}

static void toggle_recording(AgWindow *window, void *user) {
    (void)user;
    window->captures.recording_wanted = !window->captures.recording_wanted;
}

static void want_export(AgWindow *window, void *user) {
    (void)user;
    window->captures.exports_wanted++;
}

static void toggle_hud(AgWindow *window, void *user) {
    (void)user;
    window->hud_hidden = !window->hud_hidden;
}

static void toggle_fullscreen(AgWindow *window, void *user) {
    (void)user;
    ag_window_set_fullscreen(window, !ag_display_is_fullscreen(&window->display));
}

static void quit(AgWindow *window, void *user) {
    (void)user;
    ag_window_quit(window);
}

static AgKey key_at(const AgWindowOptions *options, int index) {
    if (index < options->key_count)
        return options->keys[index];
    const AgKey own[OWN_KEYS] = {
        ag_action_key(options->screenshot_key, "screenshot", want_screenshot),
        ag_action_key(options->record_key, "record", toggle_recording),
        ag_action_key(options->export_key, "export", want_export),
        ag_action_key(options->fullscreen_key, "fullscreen", toggle_fullscreen),
        ag_action_key(options->hud_key, "hide", toggle_hud),
        ag_action_key(options->quit_key, "quit", quit),
    };
    return own[index - options->key_count];
}

static int uses_of(const AgWindowOptions *options, AgKeyCode code) {
    int uses = 0;
    for (int i = 0; i < options->key_count + OWN_KEYS; i++) {
        AgKey key = key_at(options, i);
        uses += (ag_key_code(key.name) == code) + (ag_key_code(key.lower) == code);
    }
    return uses;
}

static AgStatus refuse_name(const char *name, AgError *error) {
    return AG_FAIL(error, AG_ERROR_INVALID,
                   "no key is called '%s': names are like D, Space, Up and F5", name);
}

bool ag_window_key_down(AgWindow *window, const char *name) {
    AgKeyCode code = ag_key_code(name);
    if (!code && window->failure.status == AG_OK)
        refuse_name(ag_label(name), &window->failure);
    return code && ag_display_key_down(&window->display, code);
}

static AgStatus check_name(const AgWindowOptions *options, const char *name, AgError *error) {
    if (!name)
        return AG_OK;
    if (!ag_key_code(name))
        return refuse_name(name, error);
    int uses = uses_of(options, ag_key_code(name));
    if (uses != 1)
        return AG_FAIL(error, AG_ERROR_INVALID, "the key '%s' %s", name,
                       uses ? "has two uses: rebind one" : "does nothing in this program");
    return AG_OK;
}

AgStatus ag_window_check_keys(AgWindowOptions *options, AgError *error) {
    if (options->key_count < 0 || (options->key_count > 0 && !options->keys))
        return AG_FAIL(error, AG_ERROR_INVALID, "the window's key_count does not match its keys");
    if (uses_of(options, ag_key_code(options->fullscreen_key)) > 1)
        options->fullscreen_key = NULL;
    for (int i = 0; i < options->key_count + OWN_KEYS; i++) {
        AG_TRY(check_name(options, key_at(options, i).name, error));
        AG_TRY(check_name(options, key_at(options, i).lower, error));
    }
    return AG_OK;
}

static float stepped(const AgKey *key, float direction) {
    float step = (key->max - key->min) / EVEN_STEPS;
    float value =
        key->min > 0 ? *key->value * powf(step_ratio, direction) : *key->value + direction * step;
    /* Rounding would miss zero, which often means off. */
    if (key->min <= 0 && fabsf(value) < 1e-3f * step)
        value = 0;
    return fminf(fmaxf(value, key->min), key->max);
}

void ag_window_press(AgWindow *window, AgKeyCode code, bool repeated) {
    for (int i = 0; code && i < window->options.key_count + OWN_KEYS; i++) {
        AgKey key = key_at(&window->options, i);
        bool raises = ag_key_code(key.name) == code;
        /* Holding a key down slides a value, but saves only one screenshot. */
        if ((!raises && ag_key_code(key.lower) != code) || (repeated && !key.repeats))
            continue;
        if (key.toggle)
            *key.toggle = !*key.toggle;
        if (key.value)
            *key.value = stepped(&key, raises ? 1 : -1);
        if (key.press)
            key.press(window, window->options.user);
    }
}

AgStatus ag_window_press_all(AgWindow *window, const char *names, AgError *error) {
    for (names += strspn(names, " "); *names; names += strspn(names, " ")) {
        char name[64];
        int length = (int)strcspn(names, " ");
        snprintf(name, sizeof name, "%.*s", length, names);
        AG_TRY(check_name(&window->options, name, error));
        ag_window_press(window, ag_key_code(name), false);
        names += length;
    }
    return AG_OK;
}

/* The window's own keys take one line, under the table of the program's. */
static void list_own_keys(AgWindow *window) {
    char line[256] = "";
    for (int i = 0; i < OWN_KEYS; i++) {
        AgKey key = key_at(&window->options, window->options.key_count + i);
        size_t used = strlen(line);
        if (key.name && (key.press != want_export || window->has_picture))
            snprintf(line + used, sizeof line - used, "%s %s   ", key.name, key.help);
    }
    ag_overlay_panel(window->overlay, AG_BOTTOM_LEFT, ag_hex(0xa8afc0), line);
}

void ag_window_list_keys(AgWindow *window) {
    list_own_keys(window);
    char table[4096] = "";
    for (int i = 0; i < window->options.key_count; i++) {
        AgKey key = window->options.keys[i];
        char state[32] = "";
        if (key.toggle)
            snprintf(state, sizeof state, "\t%s", *key.toggle ? "on" : "off");
        else if (key.value)
            snprintf(state, sizeof state, "\t%.3g", (double)*key.value);
        size_t used = strlen(table);
        if (key.name && key.help)
            snprintf(table + used, sizeof table - used, "%s%s%s\t%s%s\n",
                     key.lower ? key.lower : "", key.lower ? " " : "", key.name, key.help, state);
    }
    ag_overlay_table(window->overlay, AG_BOTTOM_LEFT, table);
}
