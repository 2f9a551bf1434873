#include "support/gl.h"

#include "gl/context.h"
#include "gl/gl.h"
#include "system/thread.h"

static void assert_it_draws(void) {
    AgRenderTarget target = ag_color_target(3, 2, AG_FORMAT_RGBA16F);
    paint(&target, "result = vec4(1, 0, 0.5, 1);");
    ASSERT_PIXEL(&target, 2, 1, 255, 0, 188, 255);
}

static void *open_and_release(void *unused) {
    open_renderer();
    ag_renderer_leave_thread(renderer);
    return unused;
}

TEST(a_renderer_outlives_the_thread_that_made_it) {
    AgThread thread;
    ASSERT_OK(ag_thread_start(&thread, open_and_release, NULL, &error));
    ag_thread_join(thread);
    assert_it_draws();
}

TEST(a_hosts_context_stays_current_and_can_be_drawn_in) {
    AgGlContext host = ag_context_create(0, false);
    ck_assert(host.handle && ag_context_bind(host));
    open_renderer();
    assert_it_draws();
    ck_assert(ag_context_current().handle == host.handle && ag_context_current().draw == host.draw);

    ((PFNGLVIEWPORTPROC)ag_headless_loader("glViewport"))(1, 2, 3, 4);
    ASSERT_OK(ag_renderer_create(&renderer, &(AgRendererOptions){ag_headless_loader}, &error));
    assert_it_draws();
    int viewport[4];
    ((PFNGLGETINTEGERVPROC)ag_headless_loader("glGetIntegerv"))(GL_VIEWPORT, viewport);
    ck_assert_mem_eq(viewport, ((int[]){1, 2, 3, 4}), sizeof viewport);
    ag_renderer_destroy(renderer);
}
