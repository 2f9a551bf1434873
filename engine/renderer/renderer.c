#include "renderer/renderer.h"

#include "base/id.h"
#include "renderer/textures.h"

#include <stdlib.h>

static void GLAD_API_PTR log_driver_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                                            GLsizei length, const GLchar *message,
                                            const void *user) {
    (void)id, (void)severity, (void)length;
    const AgRendererOptions *options = user;
    /* The compiler's messages reach the caller as errors, with their file and line. */
    if (source != GL_DEBUG_SOURCE_SHADER_COMPILER &&
        (type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR))
        options->log(AG_LOG_DRIVER_ERROR, message, options->log_user);
}

static bool logs_driver_errors(const AgRenderer *renderer) {
    return renderer->options.debug && renderer->options.log && renderer->gl.api.KHR_debug;
}

static AgGeometry clip_space_shape(const float *corners, int count) {
    AgGeometry geometry = ag_geometry(AG_TRIANGLE_STRIP, count);
    geometry.label = "pass";
    ag_geometry_set_attribute(&geometry, "position", 2, corners);
    return geometry;
}

static void set_up(AgRenderer *renderer) {
    static const float triangle[] = {-1, -1, 3, -1, -1, 3};
    static const float quad[] = {-1, -1, 1, -1, -1, 1, 1, 1};
    const GladGLContext *api = &renderer->gl.api;
    if (logs_driver_errors(renderer)) {
        api->Enable(GL_DEBUG_OUTPUT);
        api->Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        api->DebugMessageCallback(log_driver_message, &renderer->options);
    }
    ag_create_samplers(renderer);
    renderer->triangle = clip_space_shape(triangle, 3);
    renderer->quad = clip_space_shape(quad, 4);
    renderer->zeros = ag_texture(1, 1, AG_FORMAT_RGBA8);
    renderer->zero_ids = ag_texture(1, 1, AG_FORMAT_ID);
    renderer->zero_samples = ag_color_target(1, 1, AG_FORMAT_RGBA8);
    renderer->zero_samples.extra[0] = AG_FORMAT_ID;
    renderer->zero_samples.samples = 2;
    renderer->zero_samples.multisample_data = true;
    renderer->window = ag_render_target(0, 0);
    renderer->window.label = "window";
    if (renderer->gl.driver.half_targets)
        renderer->window.format = AG_FORMAT_RGBA16F;
    if (renderer->options.log)
        renderer->options.log(AG_LOG_INFO, renderer->gl.driver.name, renderer->options.log_user);
}

AgStatus ag_renderer_create(AgRenderer **renderer, const AgRendererOptions *options,
                            AgError *error) {
    *renderer = NULL;
    AgRenderer *made = calloc(1, sizeof *made);
    if (!made)
        return AG_OUT_OF_MEMORY(error);
    if (options)
        made->options = *options;

    AgGlLoader loader = made->options.loader;
    AgStatus status = loader ? AG_OK : ag_headless_create(&made->headless, &made->options, error);
    if (status == AG_OK)
        status = ag_gl_load(&made->gl, loader ? loader : ag_headless_loader, error);
    if (status != AG_OK) {
        ag_headless_destroy(&made->headless);
        free(made);
        return status;
    }
    set_up(made);
    ag_headless_yield(&made->headless);
    made->headless.runs_freely = !made->gl.driver.software;
    *renderer = made;
    return AG_OK;
}

void ag_renderer_destroy(AgRenderer *renderer) {
    if (!renderer)
        return;
    ag_enter(renderer);
    if (renderer->guest.state)
        renderer->guest.destroy(renderer, renderer->guest.state);
    ag_reader_destroy(renderer->reader);
    ag_cache_clear(&renderer->objects, &renderer->gl);
    ag_cache_clear(&renderer->programs, &renderer->gl);
    ag_draw_list_free(&renderer->gl, &renderer->draws);
    ag_pose_matcher_free(&renderer->pose_matcher);
    ag_delete_samplers(renderer);
    if (logs_driver_errors(renderer))
        renderer->gl.api.DebugMessageCallback(NULL, NULL);
    renderer->options.log = NULL; /* a lost context is no fault here */
    ag_leave(renderer, AG_OK);
    ag_headless_destroy(&renderer->headless);
    free(renderer->upload_rows.items);
    free(renderer);
}

void ag_finish(AgRenderer *renderer) {
    ag_enter(renderer);
    renderer->gl.api.Finish();
    ag_leave(renderer, AG_OK);
}

void ag_release(AgRenderer *renderer, AgId id) {
    ag_enter(renderer);
    ag_cache_remove(&renderer->objects, &renderer->gl, id);
    ag_cache_remove(&renderer->objects, &renderer->gl, id | AG_ID_AS_BYTES);
    ag_leave(renderer, AG_OK);
}

const AgRenderTarget *ag_destination(AgRenderer *renderer, const AgRenderTarget *target) {
    if (target && target->id != renderer->window.id)
        return target;
    return renderer->window.width > 0 && renderer->window.height > 0 ? &renderer->window : NULL;
}

AgStatus ag_resolve_view(AgRenderer *renderer, const AgView *view, const AgRenderTarget *target,
                         AgView *resolved) {
    AgError *error = &renderer->error;
    *resolved = view ? *view : ag_view(target->width, target->height);
    AgRect tile = resolved->tile = ag_view_rect(resolved);
    if (!view)
        return AG_OK;
    if (view->width < 1 || view->height < 1 || !(view->pixel_ratio > 0))
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "a view of %dx%d at a pixel ratio of %g is empty; start from ag_view()",
                       view->width, view->height, (double)view->pixel_ratio);
    if (view->width > AG_MAX_VIEW_SIDE || view->height > AG_MAX_VIEW_SIDE)
        return AG_FAIL(error, AG_ERROR_LIMIT,
                       "a view of %dx%d is past the limit of %d pixels a side", view->width,
                       view->height, AG_MAX_VIEW_SIDE);
    if (!isfinite(view->time) || !isfinite(view->delta) || !isfinite(view->pixel_ratio) ||
        !ag_all_finite(view->jitter, 2))
        return AG_FAIL(error, AG_ERROR_NOT_FINITE,
                       "the view's time, delta, pixel ratio or jitter is not finite");
    if (tile.x < 0 || tile.y < 0 || tile.width > view->width - tile.x ||
        tile.height > view->height - tile.y)
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "the tile of %dx%d at (%d, %d) lies outside its view of %dx%d", tile.width,
                       tile.height, tile.x, tile.y, view->width, view->height);
    if (tile.width != target->width || tile.height != target->height)
        return AG_FAIL(error, AG_ERROR_INVALID,
                       "target \"%s\" is %dx%d, but the view is to fill %dx%d; make them the same",
                       ag_label(target->label), target->width, target->height, tile.width,
                       tile.height);
    return AG_OK;
}

const char *ag_renderer_error(const AgRenderer *renderer) {
    return renderer->error.message;
}

AgRenderTarget *ag_window_target(AgRenderer *renderer) {
    return &renderer->window;
}

AgStats ag_renderer_stats(const AgRenderer *renderer) {
    return renderer->gl.stats;
}

const AgDriverInfo *ag_renderer_driver(const AgRenderer *renderer) {
    return &renderer->gl.driver;
}

AgError *ag_error_of(AgRenderer *renderer) {
    return &renderer->error;
}

AgRendererGuest *ag_guest_of(AgRenderer *renderer) {
    return &renderer->guest;
}

int ag_max_uniform_vectors(const AgRenderer *renderer) {
    return renderer->gl.max_uniform_vectors;
}

int ag_max_varying_components(const AgRenderer *renderer) {
    return renderer->gl.max_varying_components;
}
