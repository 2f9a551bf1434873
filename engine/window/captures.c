/* What a window saves and samples: screenshots, exports and the probe. A file that the
 * options ask for fails the run if it cannot be saved. A key's is only reported. */
#include "window/window.h"

#include <afterglow/composite.h>

#include <stdio.h>
#include <string.h>

/* While an edge is being dragged, each size lasts only a few frames. */
enum { FRAMES_TO_SETTLE = 10 };

void ag_window_log(const AgWindow *window, const char *message) {
    const AgRendererOptions *options = &window->options.renderer;
    if (options->log)
        options->log(AG_LOG_INFO, message, options->log_user);
}

void ag_window_report_unsaved(AgWindow *window, bool fatal, AgStatus status, const char *cause) {
    if (status == AG_OK)
        return;
    char message[sizeof window->notice];
    snprintf(message, sizeof message, "Not saved: %s", cause);
    ag_window_notify(window, message);
    if (fatal)
        ag_window_fail(window, status, cause);
}

static void check(AgWindow *window, bool fatal, AgStatus status) {
    ag_window_report_unsaved(window, fatal, status, ag_renderer_error(window->renderer));
}

void ag_window_report_file(const char *path, const AgError *failure, void *user) {
    AgWindow *window = user;
    if (failure) {
        const char *asked = window->options.screenshot_path;
        ag_window_report_unsaved(window, asked && strcmp(path, asked) == 0, failure->status,
                                 failure->message);
        return;
    }
    char message[sizeof window->notice];
    snprintf(message, sizeof message, "Saved %s", path);
    ag_window_notify(window, message);
    ag_window_log(window, message);
}

AgStatus ag_window_open_captures(AgWindow *window) {
    AgCaptures *captures = &window->captures;
    captures->recording_wanted = window->options.record_path != NULL;
    captures->frames_until_prepared = window->options.headless ? 0 : 1;
    captures->with_hud = ag_color_target(0, 0, AG_FORMAT_RGBA8);
    captures->with_hud.label = "window with its HUD";
    captures->with_hud.encoding = AG_ENCODING_DISPLAY;
    if (window->options.probe)
        AG_TRY(ag_probe_create(window->renderer, &captures->probe));
    return ag_screenshots_create(window->renderer, ag_window_report_file, window,
                                 &captures->screenshots);
}

static void export_larger(AgWindow *window, const AgPicture *picture, const char *path) {
    int scale = window->options.export_scale;
    AgExport job = {
        .path = path, .view = window->view, .saved = ag_window_report_file, .user = window};
    job.view.width *= scale;
    job.view.height *= scale;
    job.view.pixel_ratio *= (float)scale;
    check(window, path != NULL, ag_export(window->renderer, picture, &job));
}

void ag_window_export(AgWindow *window, const AgPicture *picture) {
    for (; window->captures.exports_wanted > 0; window->captures.exports_wanted--)
        export_larger(window, picture, NULL);
    if (window->last_frame && window->options.export_path)
        export_larger(window, picture, window->options.export_path);
}

static bool saves_last_frame(const AgWindow *window) {
    return window->last_frame && window->options.screenshot_path;
}

const AgRenderTarget *ag_window_compose(AgWindow *window) {
    AgCaptures *captures = &window->captures;
    if (!window->options.capture_hud ||
        !(captures->screenshots_wanted || captures->recording_wanted || saves_last_frame(window)))
        return NULL;
    AgRenderTarget *frame = &captures->with_hud;
    frame->width = window->view.width;
    frame->height = window->view.height;
    AgTexture picture = ag_target_color(ag_window_target(window->renderer));
    ag_window_check(window, ag_composite(window->renderer, &picture, 1, frame));
    ag_window_check(window, ag_overlay_draw(window->overlay, NULL, frame));
    return frame;
}

static void take_screenshots(AgWindow *window, const AgRenderTarget *frame) {
    AgCaptures *captures = &window->captures;
    ag_screenshots_poll(captures->screenshots);
    for (; captures->screenshots_wanted > 0; captures->screenshots_wanted--)
        check(window, false, ag_screenshot(captures->screenshots, frame, NULL));
    if (saves_last_frame(window))
        check(window, true,
              ag_screenshot(captures->screenshots, frame, window->options.screenshot_path));

    /* Starting up and resizing are slow anyway, and the key then costs the frame nothing more. */
    if (window->display.resized)
        captures->frames_until_prepared = FRAMES_TO_SETTLE;
    if (captures->frames_until_prepared > 0 && --captures->frames_until_prepared == 0 &&
        window->options.screenshot_key)
        ag_screenshots_prepare(captures->screenshots, NULL);
}

bool ag_window_recording(const AgWindow *window) {
    return window->captures.recording_wanted;
}

AgProbeResult ag_window_probe(AgWindow *window) {
    AgProbe *probe = window->captures.probe;
    return probe ? ag_probe_result(probe) : (AgProbeResult){.message = "the probe is off"};
}

static void log_verdict(AgWindow *window) {
    AgProbeResult result = ag_window_probe(window), *logged = &window->captures.logged;
    if (result.verdict == AG_FRAME_UNKNOWN || strcmp(result.message, logged->message) == 0)
        return;
    char message[sizeof result.message + 32];
    snprintf(message, sizeof message, "Frame %lld: %s", (long long)result.frame, result.message);
    ag_window_log(window, message);
    *logged = result;
}

void ag_window_capture(AgWindow *window, const AgRenderTarget *frame) {
    AgCaptures *captures = &window->captures;
    take_screenshots(window, frame);
    ag_window_record(window, frame);
    if (captures->probe) {
        log_verdict(window);
        ag_window_check(window, ag_probe_frame(captures->probe, NULL, window->display.visibility,
                                               window->view.frame));
    }
    captures->exports_wanted = 0;
    if (window->last_frame && window->options.export_path && !window->has_picture)
        ag_window_fail(window, AG_ERROR_INVALID,
                       "only a frame drawn by ag_window_draw can be exported");
}

void ag_window_close_captures(AgWindow *window) {
    AgCaptures *captures = &window->captures;
    ag_window_close_recording(window);
    if (captures->probe) {
        ag_finish(window->renderer);
        log_verdict(window);
    }
    ag_probe_destroy(captures->probe);
    ag_screenshots_destroy(captures->screenshots);
}
