#include "viewer.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { CONTROL_ROWS = 12, PASS_ROWS = 24 };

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

void viewer_hud(AgWindow *window, void *user) {
    const Viewer *viewer = user;
    const AgView *view = ag_window_view(window);
    AgOverlay *overlay = ag_window_overlay(window);
    char text[CONTROL_ROWS * 136];
    controls_describe(&viewer->controls, CONTROL_ROWS, text, sizeof text);
    if (*text && !viewer_fault(viewer))
        ag_overlay_table(overlay, AG_TOP_LEFT, text);

    snprintf(text, sizeof text, "%s%s%.2f s  frame %" PRId64, viewer->comparing ? "original  " : "",
             ag_window_paused(window) ? "paused  " : "", view->time, view->frame);
    ag_overlay_panel(overlay, AG_TOP_RIGHT, ag_hex(0xffffff), text);
    if (viewer->project.request->timings)
        show_passes(window);
}
