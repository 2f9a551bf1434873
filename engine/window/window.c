/* Opening, closing and the frame. */
#include "window/window.h"

#include "base/fail.h"
#include "base/numbers.h"
#include "renderer/services.h"

#include <afterglow/host.h>

#include <stdio.h>
#include <stdlib.h>

enum { HEADLESS_FRAMES = 60, NOTICE_SECONDS = 4, MAX_EXPORT_SCALE = 64 };

void ag_window_fail(AgWindow *window, AgStatus status, const char *message) {
    if (status != AG_OK && window->failure.status == AG_OK)
        ag_set_error(&window->failure, status, "%s", message);
}

void ag_window_check(AgWindow *window, AgStatus status) {
    ag_window_fail(window, status, ag_renderer_error(window->renderer));
}

void ag_window_notify(AgWindow *window, const char *message) {
    snprintf(window->notice, sizeof window->notice, "%s", message);
    window->notice_until = ag_clock_seconds() + NOTICE_SECONDS;
}

/* A file that cannot be saved should not be found out only after the run. */
static AgStatus check_path(const char *path, AgError *error) {
    AgExport job = ag_export_to(path, 1, 1);
    AgStatus status = path ? ag_export_check(&job, error) : AG_OK;
    if (status != AG_ERROR_UNSUPPORTED)
        return status;
    if (error)
        error->status = AG_ERROR_INVALID;
    return AG_ERROR_INVALID;
}

static AgStatus check_options(AgWindowOptions *options, AgError *error) {
    if (ag_min(options->width, options->height) < 1 ||
        ag_max(options->width, options->height) > AG_MAX_IMAGE_SIDE)
        return AG_FAIL(error, AG_ERROR_INVALID, "a window cannot be %dx%d", options->width,
                       options->height);
    if (options->frames < 0 || options->step < 0 || !isfinite(options->step))
        return AG_FAIL(error, AG_ERROR_INVALID, "a window's frames and step must be 0 or more");
    if (options->export_scale < 1 || options->export_scale > MAX_EXPORT_SCALE)
        return AG_FAIL(error, AG_ERROR_INVALID, "a window's export_scale runs from 1 to %d",
                       MAX_EXPORT_SCALE);
    if (options->renderer.choose_device && !options->headless)
        return AG_FAIL(error, AG_ERROR_INVALID, "only a headless run can choose its device");
    AG_TRY(check_path(options->screenshot_path, error));
    AG_TRY(check_path(options->export_path, error));
    AG_TRY(check_path(options->record_path, error));
    return ag_window_check_keys(options, error);
}

static void size_target(AgWindow *window) {
    AgRenderTarget *target = ag_window_target(window->renderer);
    target->width = window->view.width;
    target->height = window->view.height;
}

static AgStatus create_resources(AgWindow *window) {
    size_target(window);
    /* A program that draws nothing has a black window, and black screenshots. */
    AG_TRY(ag_clear(window->renderer, (AgColor){0}, NULL));
    AG_TRY(ag_chain_state_create(window->renderer, &window->view.state));
    AG_TRY(ag_overlay_create(window->renderer, &window->overlay));
    return ag_window_open_captures(window);
}

static AgStatus start(AgWindow *window, AgError *error) {
    AgWindowOptions *options = &window->options;
    if (options->headless) {
        options->frames = options->frames ? options->frames : HEADLESS_FRAMES;
    } else {
        AG_TRY(ag_display_open(&window->display, options, &window->view, error));
        options->renderer.loader = ag_display_gl_function;
        options->renderer.exclusive = true;
    }
    AG_TRY(ag_renderer_create(&window->renderer, &options->renderer, error));
    AgStatus status = create_resources(window);
    if (status != AG_OK)
        return AG_FAIL(error, status, "%s", ag_renderer_error(window->renderer));
    return options->press ? ag_window_press_all(window, options->press, error) : AG_OK;
}

AgStatus ag_window_open(AgWindow **window, const AgWindowOptions *options, AgError *error) {
    *window = NULL;
    AgWindowOptions checked = *options;
    AG_TRY(check_options(&checked, error));
    AgWindow *opened = malloc(sizeof *opened);
    if (!opened)
        return AG_OUT_OF_MEMORY(error);
    *opened = (AgWindow){.options = checked,
                         .display = {.visibility = AG_HIDDEN, .density = 1},
                         .view = ag_view(options->width, options->height)};
    AgStatus status = start(opened, error);
    if (status == AG_OK)
        *window = opened;
    else
        ag_window_close(opened, NULL);
    return status;
}

AgStatus ag_window_close(AgWindow *window, AgError *error) {
    if (!window)
        return AG_OK;
    ag_window_close_captures(window);
    ag_overlay_destroy(window->overlay);
    if (window->view.state)
        ag_chain_state_destroy(window->renderer, window->view.state);
    ag_renderer_destroy(window->renderer);
    ag_display_close(&window->display);
    AgStatus status = window->failure.status;
    if (error && status != AG_OK)
        *error = window->failure;
    free(window);
    return status;
}

bool ag_window_begin(AgWindow *window) {
    if (!window->last_frame && window->interrupted && *window->interrupted)
        ag_window_fail(window, AG_ERROR_CANCELLED, "interrupted");
    if (window->last_frame || window->failure.status != AG_OK)
        return false;
    const AgWindowOptions *options = &window->options;
    AgView *view = &window->view;
    /* Clear any failure that the loop recovered from, so that it is not blamed for a later one. */
    if (!window->quitting)
        ag_before_callback(window->renderer);
    if (window->before_frame)
        window->before_frame(options->renderer.log_user);
    if (!options->headless)
        ag_display_poll(&window->display, window);
    double time_before = view->time;
    ag_window_tick(window);
    if (options->orbit.camera)
        ag_window_orbit(window, view->time - time_before);
    window->frames_begun++;
    /* Quitting draws one more frame, for a screenshot that was asked for in the same moment. */
    window->last_frame = window->quitting || window->frames_begun == options->frames;
    window->has_picture = false;

    size_target(window);
    /* Not every desktop reports its density, so the HUD also grows with a large window. */
    ag_overlay_begin(
        window->overlay, view->width, view->height,
        fmaxf(window->display.density, floorf((float)ag_min(view->width, view->height) / 200) / 4));
    if (options->input)
        options->input(window, options->user);
    return true;
}

AgStatus ag_window_draw(AgWindow *window, const AgPicture *picture) {
    AG_TRY(ag_update_picture(window->renderer, picture, &window->view));
    AG_TRY(ag_render_picture(window->renderer, picture, &window->view, NULL));
    window->has_picture = true;
    ag_window_export(window, picture);
    return AG_OK;
}

void ag_window_show_next(AgWindow *window, AgPicture *picture) {
    AgPassInfo shown;
    char text[sizeof shown.label + 32];
    if (ag_picture_show_next(window->renderer, picture, &window->view, &shown) != AG_OK) {
        ag_window_notify(window, ag_renderer_error(window->renderer));
        return;
    }
    snprintf(text, sizeof text, "%s, %dx%d", shown.label, shown.width, shown.height);
    ag_window_notify(window, text);
}

/* The HUD goes on the back buffer, so that the window's target keeps the frame as it was drawn. */
static void show(AgWindow *window) {
    if (window->captures.recording_wanted)
        ag_overlay_panel(window->overlay, AG_BOTTOM_RIGHT, ag_hex(0xff6055), "Recording");
    if (window->clock.began < window->notice_until)
        ag_overlay_panel(window->overlay, AG_BOTTOM_RIGHT, ag_hex(0xffffff), window->notice);
    ag_window_check(window, ag_present(window->renderer));
    AgRenderTarget screen =
        ag_host_target(0, window->view.width, window->view.height, AG_FORMAT_RGBA8);
    ag_window_check(window, ag_overlay_draw(window->overlay, NULL, &screen));
}

void ag_window_end(AgWindow *window) {
    if (!window->hud_hidden) {
        if (!window->options.hide_keys)
            ag_window_list_keys(window);
        if (window->options.hud)
            window->options.hud(window, window->options.user);
    }
    const AgRenderTarget *frame = ag_window_compose(window);
    if (window->display.visibility == AG_VISIBLE)
        show(window);
    if (!window->options.headless)
        ag_display_swap(&window->display, window->captures.recording_wanted);
    /* The frame is on its way to the screen before anything is read. */
    ag_window_capture(window, frame);
}

void ag_window_run(AgWindow *window, const AgPicture *picture) {
    while (ag_window_begin(window)) {
        AgStatus status = ag_window_draw(window, picture);
        ag_window_check(window, status);
        if (status == AG_OK)
            ag_window_end(window);
    }
}

void ag_window_quit(AgWindow *window) {
    window->quitting = true;
}

AgRenderer *ag_window_renderer(AgWindow *window) {
    return window->renderer;
}

AgView *ag_window_view(AgWindow *window) {
    return &window->view;
}

AgOverlay *ag_window_overlay(AgWindow *window) {
    return window->overlay;
}

AgPointer ag_window_pointer(const AgWindow *window) {
    return window->pointer;
}
