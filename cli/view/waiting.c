/* The window that shows why a shader or a look does not load, until it is mended. */
#include "viewer.h"

#include <SDL_timer.h>
#include <stdio.h>

enum { WIDTH = 960, HEIGHT = 540, MILLISECONDS_BETWEEN_TRIES = 200 };

AgStatus load_or_wait(Project *project, const Request *request, double fps, AgError *error) {
    AgStatus status = project_load(project, request, fps, error);
    if (!project->broken_file)
        return status;
    char title[PATH_MAX];
    snprintf(title, sizeof title, "Waiting for %s to be mended", project->broken_file);
    AgWindowOptions options = ag_window_options(title);
    options.width = WIDTH;
    options.height = HEIGHT;
    options.screenshot_key = options.record_key = options.hud_key = NULL;
    options.renderer = request->renderer;
    AgWindow *window;
    /* With no display, the file's fault is still the first thing to mend. */
    if (ag_window_open(&window, &options, NULL) != AG_OK)
        return status;
    fprintf(stderr, "afterglow: %s\n", error->message);

    while (project->broken_file && ag_window_begin(window)) {
        AgOverlay *overlay = ag_window_overlay(window);
        ag_clear(ag_window_renderer(window), ag_hex(FILL_TRACK), NULL);
        ag_overlay_panel(overlay, AG_TOP_LEFT, ag_hex(INK_PLAIN), title);
        ag_overlay_panel(overlay, AG_TOP_LEFT, ag_hex(INK_ERROR), error->message);
        ag_window_end(window);
        SDL_Delay(MILLISECONDS_BETWEEN_TRIES);
        /* The fault may lie in a file that this one names, so all of it is tried again. */
        project_free(project);
        status = project_load(project, request, fps, error);
    }
    ag_window_close(window, NULL);
    return status;
}
