/* One frame of the viewer: its time, the files that were saved, the picture and the sound. */
#include "fail.h"
#include "framing.h"
#include "viewer.h"

#include <math.h>
#include <stdio.h>

enum { DEFAULT_SECONDS = 10 };

bool viewer_fills_window(const Viewer *viewer) {
    return !viewer->project.footage || viewer->request.fit == AG_FIT_COVER;
}

AgStatus viewer_frame_output(Viewer *viewer, AgError *error) {
    AgExport job;
    AG_TRY(frame_output(&viewer->project, &viewer->request.common, &job, error));
    viewer->output = job.view;
    /* Rounding to the window's pixels must not leave an empty line along one edge. */
    if (!viewer->request.common.size)
        viewer->project.picture.fit = AG_FIT_COVER;
    return AG_OK;
}

static AgRect place_picture(const Viewer *viewer, const AgView *window) {
    if (viewer_fills_window(viewer))
        return (AgRect){0, 0, window->width, window->height};
    double shape = (double)viewer->output.width / viewer->output.height;
    /* A window that was shrunk to fit the screen has the picture's shape only to within a pixel. */
    double width = fmax(window->height * shape, 1), height = fmax(window->width / shape, 1);
    AgRect area = {.width = width > window->width - 1 ? window->width : (int)lround(width),
                   .height = height > window->height - 1 ? window->height : (int)lround(height)};
    area.x = (window->width - area.width) / 2;
    area.y = (window->height - area.height) / 2;
    return area;
}

AgPicture first_stages(const Project *project, int count) {
    AgPicture picture = project->picture;
    picture.chain.count = count;
    picture.chain.show_pass = 0;
    picture.chain.show_layer = AG_CONTENT_COLOR;
    return picture;
}

static AgStatus reopen_source(Viewer *viewer, AgRenderer *renderer, AgError *error) {
    Project *project = &viewer->project;
    AgFootage *footage;
    AG_TRY(open_footage(&footage, project->request, project->request->stages[0], error));
    const AgPicture *picture = &project->picture;
    const AgId old[] = {picture->image.id, picture->depth.id, picture->normals.id,
                        picture->velocity.id};
    for (size_t i = 0; i < sizeof old / sizeof *old; i++)
        ag_release(renderer, old[i]);
    project_set_source(project, footage);
    return viewer_frame_output(viewer, error);
}

/* Playback loops at the end of the duration. If the look needs a duration and has none, it gets a
 * default. */
static void follow_duration(Viewer *viewer) {
    Project *project = &viewer->project;
    if (project->duration == 0 && ag_look_needs(project->look).duration)
        project->duration = viewer->request.duration = DEFAULT_SECONDS;
    /* A video's stated length is only an estimate, so a video loops when it really ends. */
    double seconds = project->source.still ? project->duration : viewer->request.duration;
    int64_t end = llround(seconds * project->source.fps);
    if (viewer->playback.end == AG_UNTIL_THE_END && end > viewer->playback.start)
        viewer->playback.end = end;
}

/* Returns whether a file changed. The library logs each broken save once. */
static bool reload(Viewer *viewer, AgRenderer *renderer) {
    Project *project = &viewer->project;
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
        reopen_source(viewer, renderer, &failure) != AG_OK)
        fprintf(stderr, "afterglow: %s\n", failure.message);
    follow_duration(viewer);
    if (!files_changed && !look_changed)
        return false;
    viewer->changed = true;
    viewer->panel.dragging = false;
    if (viewer->controls.chosen >= controls_count(&viewer->controls))
        viewer->controls.chosen = 0;
    viewer_keys(viewer);
    return true;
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
    if (frame <= viewer->playback.start)
        return FAIL(error, AG_ERROR_INVALID, "'%s' ends before the frame to start at",
                    project->request->stages[0]);
    project->source.frames = ag_footage_info(project->footage).frames;
    playback_jump(&viewer->playback, window, 0);
    return read_source(viewer, window, error);
}

/* The original is drawn over the whole chain's picture, so that history keeps up meanwhile. */
static AgStatus draw_picture(Viewer *viewer, AgWindow *window) {
    const Project *project = &viewer->project;
    AgRenderer *renderer = ag_window_renderer(window);
    const AgView *view = ag_window_view(window);
    AG_TRY(ag_window_draw(window, &project->picture));
    if (viewer->changed)
        AG_TRY(ag_picture_keeps_history(renderer, &project->picture, view, &viewer->has_history));
    bool moved = viewer->playback.skipped || view->width != viewer->shown.width ||
                 view->height != viewer->shown.height;
    viewer->retuned = view->frame > 0 && (viewer->retuned || viewer->changed || moved);
    viewer->changed = false;
    AgPicture original = first_stages(project, 1);
    if (viewer->comparing)
        AG_TRY(ag_render_picture(renderer, &original, view, NULL));
    return viewer->picking ? viewer_pick(viewer, renderer, view) : AG_OK;
}

/* While the picture is drawn, the window's view and target are narrowed to its place. Lengths in
 * pixels are scaled, so that it looks as it will when it is rendered at its own size. */
static AgStatus draw_in_place(Viewer *viewer, AgWindow *window, AgError *error) {
    AG_TRY(read_source(viewer, window, error));
    AgRenderer *renderer = ag_window_renderer(window);
    AgView *view = ag_window_view(window), whole = *view;
    AgRect area = viewer->area;
    if (area.width < whole.width || area.height < whole.height) {
        ag_clear(renderer, ag_hex(0), NULL);
        ag_window_target(renderer)->viewport = area;
    }
    view->width = area.width;
    view->height = area.height;
    if (!viewer_fills_window(viewer))
        view->pixel_ratio = (float)area.height / (float)viewer->output.height;
    if (viewer->has_history && view->frame > viewer->shown.frame + 1 && view->frame > 0)
        view->delta = fmin(view->time - viewer->shown.time, 1);
    AgStatus status = copy_failure(renderer, draw_picture(viewer, window), error);
    viewer->shown = *view;
    *view = whole;
    ag_window_target(renderer)->viewport = (AgRect){0};
    return status;
}

static void draw_or_tell_why_not(Viewer *viewer, AgWindow *window, bool reloaded) {
    AgError failure;
    viewer->drawing = true;
    viewer->logged.status = AG_OK;
    AgStatus status = draw_in_place(viewer, window, &failure);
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
}

/* Effects with history need every frame. But while sound plays, frames are dropped to keep up with
 * it. */
static bool may_skip(const Viewer *viewer, AgWindow *window) {
    if (ag_window_recording(window) || viewer->controls.event_due)
        return false;
    return viewer->playback.speaker.playing || !(viewer->has_history || viewer->changed);
}

void viewer_show_frame(Viewer *viewer, AgWindow *window) {
    viewer->area = place_picture(viewer, ag_window_view(window));
    viewer_follow_mouse(viewer, window);
    playback_place(&viewer->playback, window, may_skip(viewer, window));
    viewer->controls.event_due &= ag_window_view(window)->frame == viewer->shown.frame;
    bool reloaded = reload(viewer, ag_window_renderer(window));
    viewer_pass_keys(viewer, window);
    line_in_read(&viewer->line_in, &viewer->project.inputs);
    draw_or_tell_why_not(viewer, window, reloaded);
    viewer_draw_hud(viewer, window);
    ag_window_end(window);
    bool is_silent = viewer->muted || viewer->grip == GRIP_TRACK || viewer->line_in.device;
    playback_sound(&viewer->playback, window,
                   is_silent ? NULL : project_soundtrack(&viewer->project));
}
