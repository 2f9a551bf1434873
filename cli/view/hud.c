/* Everything that lies over the picture. Panels that come first have the first choice of room. */
#include "folder.h"
#include "viewer.h"

#include <stdio.h>
#include <string.h>

enum { PASS_ROWS = 24, HELP_CHARACTERS = 27, HELP_KEY_CHARACTERS = 12 };

/* In two columns, this fills a window of 480x270. */
static const struct {
    const char *key, *action;
} help[] = {
    {"Click", "to focus"},
    {"Up Down", "pick a value"},
    {"Left Right", "change it"},
    {"D", "its default"},
    {"C", "the original"},
    {"PgUp PgDn", "other looks"},
    {"S", "save the look"},
    {"P", "next pass"},
    {"Tab", "shader's keys"},
    {"H", "close this"},
    {"Space", "pause"},
    {".", "step"},
    {"R", "restart"},
    {"M", "mute"},
    {"F12", "screenshot"},
    {"F10", "record"},
    {"F9", "export"},
    {"F11", "fullscreen"},
    {"F1", "hide panels"},
    {"Escape", "leave"},
};

static void show_passes(AgWindow *window) {
    AgPassInfo passes[PASS_ROWS];
    int count = ag_chain_passes(ag_window_renderer(window), ag_window_view(window)->state, passes,
                                PASS_ROWS);
    char table[PASS_ROWS * 128] = "ms\tsize\tpass\n";
    for (int i = 0; i < count && i < PASS_ROWS; i++) {
        char time[16] = "-";
        if (passes[i].milliseconds >= 0)
            snprintf(time, sizeof time, "%.2f", passes[i].milliseconds);
        size_t used = strlen(table);
        snprintf(table + used, sizeof table - used, "%s\t%dx%d\t%.40s\n", time, passes[i].width,
                 passes[i].height, passes[i].label);
    }
    ag_overlay_table(ag_window_overlay(window), AG_TOP_RIGHT, table);
}

static void show_help(const Canvas *canvas, int window_width) {
    int pitch = canvas->line + canvas->gap, pad = 5 * canvas->gap;
    int column = HELP_CHARACTERS * canvas->character;
    int columns = window_width >= 2 * column + 4 * pad ? 2 : 1;
    int count = (int)(sizeof help / sizeof *help), rows = count / columns;
    AgRect rect = ag_overlay_blank_panel(canvas->overlay, AG_TOP_LEFT, columns * column + 2 * pad,
                                         rows * pitch + pad);
    for (int i = 0; i < count; i++) {
        AgRect room = {rect.x + pad + i / rows * column, rect.y + pad / 2 + i % rows * pitch,
                       (rect.width - 2 * pad) / columns, pitch};
        if (room.y + pitch > rect.y + rect.height)
            continue;
        AgRect key = take_left(&room, HELP_KEY_CHARACTERS * canvas->character);
        draw_left(canvas, &key, INK_ACCENT, help[i].key);
        draw_left(canvas, &room, INK_PLAIN, help[i].action);
    }
}

/* The message to show, or NULL if all is well. */
static const char *fault_of(const Viewer *viewer) {
    const AgError *fault = viewer->save.status != AG_OK ? &viewer->save : &viewer->draw;
    return fault->status != AG_OK ? fault->message : NULL;
}

void viewer_draw_hud(Viewer *viewer, AgWindow *window) {
    AgOverlay *overlay = ag_window_overlay(window);
    Canvas canvas = canvas_of(overlay);
    viewer->timeline.rect = viewer->panel.rect = (AgRect){0};
    if (!viewer->hides_panels)
        timeline_draw(viewer, window, &canvas);
    if (fault_of(viewer))
        ag_overlay_panel(overlay, AG_TOP_LEFT, ag_hex(INK_ERROR), fault_of(viewer));
    if (viewer->hides_panels)
        return;

    Controls *controls = &viewer->controls;
    const char *title = *viewer->look_path ? viewer->look_path : viewer->request.stages[0];
    if (viewer->shows_help)
        show_help(&canvas, ag_window_view(window)->width);
    else if (!fault_of(viewer))
        panel_draw(&viewer->panel, &canvas, file_name(title), ag_window_pointer(window));
    if (viewer->comparing)
        ag_overlay_panel(overlay, AG_TOP_RIGHT, ag_hex(INK_BRIGHT), "Original");
    if (viewer->panel.rect.width && controls_at(controls, controls->chosen).kind == CONTROL_COLOR)
        ag_overlay_panel(overlay, AG_TOP_RIGHT, ag_hex(INK_PLAIN),
                         "Click the picture to take its colour");
    if (viewer->request.timings)
        show_passes(window);
}
