/* The host's own code, called from inside the engine, finds its state as it left it. */
#include "support/host.h"
#include "support/post.h"

#include <afterglow/afterglow.h>

static HostState *state;
static int calls;

static void check_and_change_state(void) {
    assert_host_state(state);
    host.Viewport(calls++, 0, 5, 5);
    state = query_host_state();
}

static AgStatus draw_grey(AgRenderer *given, const AgView *view, const AgRenderTarget *target,
                          void *user) {
    (void)view, (void)user;
    uint32_t framebuffer;
    AG_TRY(ag_target_gl_framebuffer(given, target, &framebuffer));
    assert_host_state(state);
    GLint bound;
    host.GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
    host.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    host.Disable(GL_SCISSOR_TEST);
    host.Disable(GL_RASTERIZER_DISCARD);
    host.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    host.ClearBufferfv(GL_COLOR, 0, (float[]){0.09f, 0.25f, 0, 1});
    host.BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)bound);
    spoil_host_state();
    state = query_host_state();
    calls++;
    return AG_OK;
}

static AgStatus update(AgRenderer *given, const AgView *view, void *user) {
    (void)given, (void)view, (void)user;
    check_and_change_state();
    return AG_OK;
}

static bool progress(const AgView *drawn, double done, void *user) {
    (void)drawn, (void)done, (void)user;
    check_and_change_state();
    return true;
}

static void saved(const char *path, const AgError *failure, void *user) {
    (void)path, (void)user;
    ck_assert(!failure);
    check_and_change_state();
}

static void assert_doubled_grey(const char *path) {
    AgImage image;
    ASSERT_OK(ag_image_load(&image, path, &error));
    for (int i = 0; i < HOST_WIDTH * HOST_HEIGHT; i++)
        for (int c = 0; c < 4; c++)
            ASSERT_NEAR(((uint8_t *)image.pixels)[4 * i + c], ((int[]){118, 188, 0, 255})[c], 1);
    ag_image_free(&image);
}

TEST_EACH(a_drawn_picture_reaches_window_screenshot_and_export, HOST_KINDS * 2) {
    open_host((HostKind)(run / 2), run % 2);
    open_hosted_renderer(host_loader, false);
    AgEffect effects[] = {effect_of("blur sigma=1"), effect_of("exposure stops=1")};
    AgPicture picture = ag_drawn_picture(draw_grey, NULL);
    picture.chain = ag_chain(effects, AG_COUNT(effects));
    picture.update = update;
    spoil_host_state();
    state = query_host_state();

    AgRenderTarget window = ag_host_target(0, HOST_WIDTH, HOST_HEIGHT, AG_FORMAT_RGBA8);
    RENDERS(ag_render_picture(renderer, &picture, NULL, &window));
    AgScreenshots *screenshots;
    RENDERS(ag_screenshots_create(renderer, saved, NULL, &screenshots));
    RENDERS(ag_screenshot(screenshots, &window, "window.png"));
    ag_screenshots_destroy(screenshots);
    ck_assert_int_eq(calls, 2);
    assert_doubled_grey("window.png");

    AgExport job = ag_export_to("export.png", HOST_WIDTH, HOST_HEIGHT);
    job.progress = progress;
    job.saved = saved;
    AgFrames frames = ag_frames(0, 1, 30);
    RENDERS(ag_export_frames(renderer, &picture, &job, &frames));
    ck_assert_int_eq(calls, 6);
    assert_doubled_grey("export.png");
    assert_host_state(state);
}
