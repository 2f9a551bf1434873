/* afterglow view */
#include "commands.h"
#include "fail.h"
#include "recipe.h"
#include "viewer.h"

#include <SDL.h>
#include <stdio.h>

enum { DEFAULT_FPS = 60, SHADER_WINDOW_WIDTH = 960, SHADER_WINDOW_HEIGHT = 540 };

/* A failed draw repeats on every frame, so frame.c decides when to print it. */
static void print_log(AgLogLevel level, const char *message, void *user) {
    Viewer *viewer = user;
    if (level == AG_LOG_INFO)
        fprintf(stderr, "%s\n", message);
    else if (level == AG_LOG_ERROR && viewer->drawing)
        ag_set_error(&viewer->logged, AG_ERROR_FILE, "%s", message);
    else if (level == AG_LOG_ERROR)
        fprintf(stderr, "afterglow: %s\n", message);
}

static AgStatus open_window(Viewer *viewer, AgWindow **window, AgError *error) {
    Project *project = &viewer->project;
    const Request *request = &viewer->request;
    AG_TRY(viewer_frame_output(viewer, error));
    AgWindowOptions options = ag_window_options(request->stages[0]);
    bool has_size = project->footage || request->common.size;
    options.width = has_size ? viewer->output.width : SHADER_WINDOW_WIDTH;
    options.height = has_size ? viewer->output.height : SHADER_WINDOW_HEIGHT;
    options.step = 1 / project->source.fps;
    options.soundtrack = project_soundtrack(project);
    options.keys = viewer->keys;
    options.key_count = viewer_keys(viewer);
    options.hud_key = NULL;
    options.hide_keys = true;
    options.user = viewer;
    options.renderer = request->renderer;
    options.renderer.log = print_log;
    options.renderer.log_user = viewer;
    AG_TRY(ag_window_open(window, &options, error));
    const AgDriverInfo *driver = ag_renderer_driver(ag_window_renderer(*window));
    if (driver->software)
        fprintf(stderr, CPU_NOTICE, driver->name);
    return AG_OK;
}

static void print_what_was_shown(const Viewer *viewer) {
    if (viewer->save.status != AG_OK)
        fputs("The last save is broken: mend it before running this.\n", stderr);
    else if (viewer->has_history && viewer->retuned)
        fputs("This replays from frame 0 with the final values, so older trails may differ.\n",
              stderr);
    if (viewer->request.listen)
        fputs("The line input is not kept: give this command --sound FILE.\n", stderr);
    print_recipe(&viewer->project, &viewer->shown, viewer_fills_window(viewer));
}

static AgStatus view(Viewer *viewer, AgError *error) {
    const Request *request = &viewer->request;
    Project *project = &viewer->project;
    AG_TRY(load_or_wait(project, request, DEFAULT_FPS, error));
    /* A still that only ffmpeg can read is shown too, but is not watched. */
    if (project->footage && project->source.still)
        ag_assets_load_texture(project->inputs.assets, request->stages[0], &viewer->watched, NULL);
    viewer->controls.project = project;
    viewer->panel.controls = &viewer->controls;
    viewer->changed = true;
    viewer_find_look(viewer);
    if (request->listen)
        AG_TRY(line_in_open(&viewer->line_in, request->listen, error));

    AgWindow *window;
    AG_TRY(open_window(viewer, &window, error));
    ag_window_view(window)->seed = request->seed;
    viewer->playback = playback_of(&request->common, project->source.fps);
    while (ag_window_begin(window))
        viewer_show_frame(viewer, window);
    speaker_close(&viewer->playback.speaker);

    AG_TRY(ag_window_close(window, error));
    print_what_was_shown(viewer);
    if (viewer->draw.status != AG_OK)
        return FAIL(error, viewer->draw.status, "the last frame could not be drawn");
    return AG_OK;
}

AgStatus run_view(const Request *request, AgError *error) {
    Viewer viewer = {*request};
    AgStatus status = view(&viewer, error);
    SDL_Quit();
    project_free(&viewer.project);
    return status;
}
