/* afterglow view */
#include "commands.h"
#include "fail.h"
#include "framing.h"
#include "recipe.h"
#include "viewer.h"

#include <math.h>
#include <stdio.h>

enum {
    DEFAULT_FPS = 60,
    DEFAULT_SECONDS = 10,
    SHADER_WINDOW_WIDTH = 960,
    SHADER_WINDOW_HEIGHT = 540
};

/* A frame that fails does so again and again, so show_frame decides when to print that. */
static void print_log(AgLogLevel level, const char *message, void *user) {
    Viewer *viewer = user;
    if (level == AG_LOG_INFO)
        fprintf(stderr, "%s\n", message);
    else if (level == AG_LOG_ERROR && viewer->drawing)
        ag_set_error(&viewer->logged, AG_ERROR_FILE, "%s", message);
    else if (level == AG_LOG_ERROR)
        fprintf(stderr, "afterglow: %s\n", message);
}

static AgStatus reopen_source(Project *project, AgRenderer *renderer, AgError *error) {
    const Request *request = project->request;
    AgFootage *footage;
    AG_TRY(open_footage(&footage, request, request->stages[0], error));
    const AgPicture *picture = &project->picture;
    const AgId old[] = {picture->image.id, picture->depth.id, picture->normals.id,
                        picture->velocity.id};
    for (size_t i = 0; i < sizeof old / sizeof *old; i++)
        ag_release(renderer, old[i]);
    project_set_source(project, footage);
    return frame_output(project, &request->common, &(AgExport){0}, error);
}

/* Playback goes round once the duration is over. A look that needs one, and has none, gets one. */
static void follow_duration(Viewer *viewer) {
    Project *project = &viewer->project;
    if (project->duration == 0 && ag_look_needs(project->look).duration)
        project->duration = viewer->request.duration = DEFAULT_SECONDS;
    int64_t end = llround(viewer->request.duration * project->source.fps);
    if (viewer->playback.end == AG_UNTIL_THE_END && end > viewer->playback.first)
        viewer->playback.end = end;
}

/* Returns whether a file changed. The library logs each broken save once. */
static bool reload(Viewer *viewer, AgWindow *window) {
    Project *project = &viewer->project;
    AgRenderer *renderer = ag_window_renderer(window);
    AgLive live = {ag_look_effect(project->look, 0), stage_count(project),
                   .textures = &viewer->watched, .texture_count = viewer->watched.id != 0};
    AgTexture before = viewer->watched;
    bool files_changed, look_changed;
    AgStatus status = ag_assets_reload(renderer, project->inputs.assets, live, &files_changed);
    ag_set_error(&viewer->save, status, "%s", ag_renderer_error(renderer));
    status = ag_look_reload(renderer, project->look, NULL, &project->picture, &look_changed);
    if (status != AG_OK)
        ag_set_error(&viewer->save, status, "%s", ag_renderer_error(renderer));
    AgError failure;
    if (viewer->watched.version != before.version &&
        reopen_source(project, renderer, &failure) != AG_OK)
        fprintf(stderr, "afterglow: %s\n", failure.message);
    follow_duration(viewer);
    viewer->changed |= files_changed || look_changed;
    return files_changed || look_changed;
}

static void follow_pointer(Project *project, AgWindow *window) {
    AgPointer pointer = ag_window_pointer(window);
    const AgView *view = ag_window_view(window);
    for (int i = 0; i < stage_count(project); i++)
        ag_effect_set_mouse(ag_look_effect(project->look, i), pointer.x / (float)view->width,
                            pointer.y / (float)view->height, pointer.down || pointer.clicked);
}

static AgStatus read_source(Viewer *viewer, AgWindow *window, AgError *error) {
    Project *project = &viewer->project;
    if (!project->footage)
        return AG_OK;
    bool ended;
    int64_t frame = ag_window_view(window)->frame;
    AG_TRY(project_read(project, frame, &ended, error));
    if (!ended)
        return AG_OK;
    if (frame <= viewer->playback.first)
        return FAIL(error, AG_ERROR_INVALID, "'%s' ends before the frame to start at",
                    project->request->stages[0]);
    playback_rewind(window);
    return read_source(viewer, window, error);
}

/* The original is drawn over the whole chain's picture, so that history keeps up meanwhile. */
static AgStatus draw(Viewer *viewer, AgWindow *window, AgError *error) {
    Project *project = &viewer->project;
    AgRenderer *renderer = ag_window_renderer(window);
    AgView *view = ag_window_view(window);
    AG_TRY(read_source(viewer, window, error));
    AG_TRY(copy_failure(renderer, ag_window_draw(window, &project->picture), error));
    if (viewer->changed)
        AG_TRY(copy_failure(
            renderer,
            ag_picture_keeps_history(renderer, &project->picture, view, &viewer->has_history),
            error));
    bool moved = ag_window_pointer(window).down || view->width != viewer->shown.width ||
                 view->height != viewer->shown.height;
    viewer->retuned = view->frame > 0 && (viewer->retuned || viewer->changed || moved);
    viewer->changed = false;
    if (!viewer->comparing)
        return AG_OK;
    AgPicture original = project->picture;
    original.chain.count = 1;
    original.chain.show_pass = 0;
    original.chain.show_layer = AG_CONTENT_COLOR;
    return copy_failure(renderer, ag_render_picture(renderer, &original, view, NULL), error);
}

static void show_frame(Viewer *viewer, AgWindow *window) {
    bool every_frame = viewer->has_history || viewer->changed || ag_window_recording(window);
    playback_place(&viewer->playback, window, !every_frame);
    bool reloaded = reload(viewer, window);
    if (reloaded)
        viewer_keys(viewer);
    follow_pointer(&viewer->project, window);
    viewer_pass_keys(viewer, window);
    AgError failure;
    viewer->drawing = true;
    viewer->logged.status = AG_OK;
    AgStatus status = draw(viewer, window, &failure);
    viewer->drawing = false;
    if (status != AG_OK) {
        if (status != viewer->draw.status || reloaded)
            fprintf(stderr, "afterglow: %s\n", failure.message);
        viewer->draw = failure;
        ag_clear(ag_window_renderer(window), ag_hex(0), NULL);
    } else if (viewer->logged.status != AG_OK) {
        /* The export key's file could not be saved. */
        fprintf(stderr, "afterglow: %s\n", viewer->logged.message);
    }
    viewer->draw.status = status;

    if (viewer_fault(viewer))
        ag_overlay_panel(ag_window_overlay(window), AG_TOP_LEFT, ag_hex(0xff7060),
                         viewer_fault(viewer));
    viewer->shown = *ag_window_view(window);
    ag_window_end(window);
}

static AgStatus open_window(Viewer *viewer, AgWindow **window, AgError *error) {
    Project *project = &viewer->project;
    const Request *request = &viewer->request;
    AgExport job;
    AG_TRY(frame_output(project, &request->common, &job, error));
    AgWindowOptions options = ag_window_options(request->stages[0]);
    bool has_size = project->footage || request->common.size;
    options.width = has_size ? job.view.width : SHADER_WINDOW_WIDTH;
    options.height = has_size ? job.view.height : SHADER_WINDOW_HEIGHT;
    options.step = 1 / project->source.fps;
    options.soundtrack = project->inputs.sound_path;
    if (!options.soundtrack && project->source.has_sound)
        options.soundtrack = request->stages[0];
    options.keys = viewer->keys;
    options.key_count = viewer_keys(viewer);
    options.hud = viewer_hud;
    options.user = viewer;
    options.renderer = request->renderer;
    options.renderer.log = print_log;
    options.renderer.log_user = viewer;
    return ag_window_open(window, &options, error);
}

static void print_what_was_shown(const Viewer *viewer) {
    if (viewer->save.status != AG_OK)
        fputs("The last save is broken: mend it before running this.\n", stderr);
    else if (viewer->has_history && viewer->retuned)
        fputs("This replays from frame 0 with the final values, so older trails may differ.\n",
              stderr);
    print_recipe(&viewer->project, &viewer->shown);
}

static AgStatus view(Viewer *viewer, AgError *error) {
    const Request *request = &viewer->request;
    Project *project = &viewer->project;
    AG_TRY(project_load(project, request, DEFAULT_FPS, error));
    /* A still that only ffmpeg can read is shown too, but is not watched. */
    if (project->footage && project->source.still)
        ag_assets_load_texture(project->inputs.assets, request->stages[0], &viewer->watched, NULL);
    viewer->controls.project = project;
    viewer->changed = true;

    AgWindow *window;
    AG_TRY(open_window(viewer, &window, error));
    ag_window_view(window)->seed = request->seed;
    viewer->playback = playback_of(&request->common, project->source.fps);
    while (ag_window_begin(window))
        show_frame(viewer, window);

    AG_TRY(ag_window_close(window, error));
    print_what_was_shown(viewer);
    if (viewer->draw.status != AG_OK)
        return FAIL(error, viewer->draw.status, "the last frame could not be drawn");
    return AG_OK;
}

AgStatus run_view(const Request *request, AgError *error) {
    Viewer viewer = {*request};
    AgStatus status = view(&viewer, error);
    project_free(&viewer.project);
    return status;
}
