/* Making and destroying a renderer. */
#include "renderer/renderer.h"
#include "renderer/samplers.h"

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
    renderer->triangle = clip_space_shape(triangle, 3);
    renderer->quad = clip_space_shape(quad, 4);
    renderer->zeros = ag_texture(1, 1, AG_FORMAT_RGBA8);
    renderer->zero_ids = ag_texture(1, 1, AG_FORMAT_ID);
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
    renderer->hold_depth = 1; /* this ends any ag_renderer_begin */
    if (renderer->own.state)
        renderer->own.destroy(renderer, renderer->own.state);
    ag_reader_destroy(renderer->reader);
    ag_cache_clear(&renderer->objects, &renderer->gl);
    ag_cache_clear(&renderer->programs, &renderer->gl);
    ag_draw_list_free(&renderer->gl, &renderer->draws);
    ag_pose_matcher_free(&renderer->pose_matcher);
    ag_delete_samplers(&renderer->gl, &renderer->samplers);
    ag_gl_delete(&renderer->gl, &renderer->gl.spare_framebuffer);
    ag_gl_delete(&renderer->gl, &renderer->loop_query);
    if (logs_driver_errors(renderer))
        renderer->gl.api.DebugMessageCallback(NULL, NULL);
    renderer->options.log = NULL; /* a lost context is no fault here */
    ag_leave(renderer, AG_OK);
    ag_headless_destroy(&renderer->headless);
    free(renderer->upload_rows.items);
    free(renderer);
}
