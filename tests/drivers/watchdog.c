/* A system resets a GPU that is busy for too long, and then every draw does nothing. */
#include "support/imitation.h"
#include "support/post.h"

#include <afterglow/afterglow.h>

static int draws_until_reset = INT32_MAX;

static void GLAD_API_PTR draw_until_reset(GLenum mode, GLint first, GLsizei count, GLsizei copies) {
    if (--draws_until_reset >= 0)
        host.DrawArraysInstanced(mode, first, count, copies);
}

static GLenum GLAD_API_PTR get_reset_status(void) {
    return draws_until_reset < 0 ? GL_GUILTY_CONTEXT_RESET : GL_NO_ERROR;
}

static AgStatus save(int way, const AgPicture *picture, const char *path) {
    AgExport job = ag_export_to(path, 40, 30);
    if (way == 0)
        return ag_export(renderer, picture, &job);
    if (way == 1) {
        AgFrames frames = ag_frame_at(0, 30);
        return ag_export_frames(renderer, picture, &job, &frames);
    }
    AgScreenshots *screenshots;
    RENDERS(ag_screenshots_create(renderer, NULL, NULL, &screenshots));
    AgRenderTarget target = ag_render_target(40, 30);
    RENDERS(ag_render_picture(renderer, picture, NULL, &target));
    RENDERS(ag_screenshot(screenshots, &target, path));
    AgStatus status = ag_screenshots_finish(screenshots);
    ag_screenshots_destroy(screenshots);
    return status;
}

/* Like Mesa's drivers, this one answers every query until it is asked about the reset. */
TEST_EACH(a_reset_replaces_no_file, 6) {
    IMITATE(DrawArraysInstanced, draw_until_reset);
    IMITATE(GetGraphicsResetStatusARB, get_reset_status);
    IMITATE(GetGraphicsResetStatusKHR, get_reset_status);
    open_imitation(run % 2 ? HOST_GLES : HOST_CORE);
    AgEffect darken = effect_of("exposure stops=-1");
    AgPicture picture = picture_of(noise_image(40, 30, AG_FORMAT_SRGBA8, 1, true), &darken, 1);
    RENDERS(save(run / 2, &picture, "good.png"));
    AgImage good = open_image("good.png");

    draws_until_reset = 0;
    REFUSES(save(run / 2, &picture, "good.png"), AG_ERROR_CONTEXT, "lost");
    AgImage after = open_image("good.png");
    ASSERT_NEAR(worst_difference(&good, &after), 0, 0);
}

/* A GPU of this speed is imitated by waiting. A busy machine only makes the bands smaller. */
static double seconds_per_pixel, queued_seconds, longest_wait;
static int waits;

static void GLAD_API_PTR queue_draw(GLenum mode, GLint first, GLsizei count, GLsizei copies) {
    GLint box[4];
    host.GetIntegerv(host.IsEnabled(GL_SCISSOR_TEST) ? GL_SCISSOR_BOX : GL_VIEWPORT, box);
    queued_seconds += seconds_per_pixel * box[2] * box[3];
    longest_wait = fmax(longest_wait, queued_seconds);
    if (seconds_per_pixel > 0)
        host.DrawArraysInstanced(mode, first, count, copies);
}

static void GLAD_API_PTR finish_queue(void) {
    for (double end = ag_clock_seconds() + queued_seconds; ag_clock_seconds() < end;)
        continue;
    queued_seconds = 0;
    waits++;
}

static AgPicture open_slow_gpu(AgEffect *effect) {
    IMITATE(DrawArraysInstanced, queue_draw);
    IMITATE(Finish, finish_queue);
    open_imitation(HOST_CORE);
    *effect = effect_of("vignette");
    return picture_of(noise_image(601, 403, AG_FORMAT_RGBA32F, 1, true), effect, 1);
}

TEST(an_export_cuts_a_heavy_pass_into_short_draws_of_the_same_pixels) {
    AgEffect effect;
    AgPicture picture = open_slow_gpu(&effect);
    seconds_per_pixel = 1e-12;
    AgView view = ag_view(601, 403);
    AgImage whole = render_floats(&picture, &view);
    seconds_per_pixel = 2e-6;
    AgImage cut = new_image(601, 403, AG_FORMAT_RGBA32F);
    AgTiles tiles = {.format = AG_FORMAT_RGBA32F, .take = read_tile, .user = &cut};
    RENDERS(ag_render_tiles(renderer, &picture, &view, &tiles));
    ASSERT_NEAR(worst_difference(&whole, &cut), 0, 0);
    /* The whole pass takes 0.48 seconds. */
    ck_assert(longest_wait > 0.03 && longest_wait < 0.051);
}

static AgStatus drop_tile(AgRenderer *given, const AgTile *tile, void *user) {
    (void)given, (void)tile, (void)user;
    return AG_OK;
}

TEST(an_export_stops_waiting_for_a_pass_that_proves_quick) {
    AgEffect effect;
    AgPicture picture = open_slow_gpu(&effect);
    AgView view = ag_view(601, 403);
    AgTiles tiles = {.format = AG_FORMAT_RGBA32F, .take = drop_tile};
    int measured_frames = 0;
    for (int frame = 0; frame < 100; frame++) {
        waits = 0;
        RENDERS(ag_render_tiles(renderer, &picture, &view, &tiles));
        measured_frames += waits > 0;
    }
    ck_assert(measured_frames >= 2 && measured_frames < 50);
}
