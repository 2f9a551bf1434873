/* What happens around every public call: taking the context from the user's code, and giving it
 * back as it was. */
#include "base/id.h"
#include "gl/context_state.h"
#include "renderer/programs.h"
#include "renderer/renderer.h"

#include <afterglow/host.h>

static bool has_host(const AgRenderer *renderer) {
    return renderer->options.loader && !renderer->options.exclusive;
}

static void take_context(AgRenderer *renderer) {
    AgGl *gl = &renderer->gl;
    if (!gl->lost && !ag_headless_make_current(&renderer->headless))
        ag_gl_lose(gl);
    ag_gl_notice_loss(gl);
    if (has_host(renderer))
        ag_gl_save_state(gl);
    ag_gl_reset_state(gl);
}

static void give_context(AgRenderer *renderer) {
    if (has_host(renderer))
        ag_gl_restore_state(&renderer->gl);
    ag_headless_yield(&renderer->headless);
}

void ag_renderer_begin(AgRenderer *renderer) {
    if (renderer->hold_depth++ == 0)
        take_context(renderer);
}

void ag_renderer_end(AgRenderer *renderer) {
    if (renderer->hold_depth > 0 && --renderer->hold_depth == 0)
        give_context(renderer);
}

void ag_enter(AgRenderer *renderer) {
    ag_renderer_begin(renderer);
    renderer->call_count += renderer->call_depth++ == 0;
}

static AgStatus explain_loss(AgRenderer *renderer) {
    return AG_FAIL(
        &renderer->error, AG_ERROR_CONTEXT, "the GL context was lost, or %s; make a new renderer",
        renderer->options.loader ? "was not current"
                                 : "another thread kept it without ag_renderer_leave_thread()");
}

AgStatus ag_leave(AgRenderer *renderer, AgStatus status) {
    if (status != AG_OK)
        ag_gl_notice_loss(&renderer->gl);
    if (renderer->gl.lost)
        status = explain_loss(renderer);
    bool outermost = --renderer->call_depth == 0;
    if (outermost)
        ag_evict_programs(renderer);
    ag_renderer_end(renderer);
    if (outermost && status != AG_OK && status != AG_ERROR_BUSY && renderer->options.log)
        renderer->options.log(AG_LOG_ERROR, renderer->error.message, renderer->options.log_user);
    return status;
}

int ag_suspend(AgRenderer *renderer) {
    int depth = renderer->hold_depth;
    if (depth > 0)
        give_context(renderer);
    renderer->hold_depth = 0;
    return depth;
}

void ag_resume(AgRenderer *renderer, int depth) {
    if (depth > 0 && renderer->hold_depth == 0)
        take_context(renderer);
    renderer->hold_depth = depth;
}

AgStatus ag_renderer_status(const AgRenderer *renderer) {
    return renderer->error.status;
}

AgStatus ag_fail(AgRenderer *renderer, AgStatus status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    ag_set_error_list(&renderer->error, status, format, arguments);
    va_end(arguments);
    return status;
}

void ag_renderer_abandon(AgRenderer *renderer) {
    ag_gl_lose(&renderer->gl);
}

void ag_renderer_leave_thread(AgRenderer *renderer) {
    ag_headless_release(&renderer->headless);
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
