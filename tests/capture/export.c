#include <afterglow/export.h>
#include <afterglow/sequence.h>

#include "capture/support.h"

#include <stdlib.h>

TEST_EACH(an_image_comes_out_as_it_went_in, 6) {
    open_renderer();
    AgFormat format = (AgFormat[]){AG_FORMAT_SRGBA8, AG_FORMAT_SRGBA16, AG_FORMAT_RGBA32F}[run / 2];
    AgImage image = noise_image(37, 23, format, 9, false);
    AgPicture picture = ag_image_picture(ag_texture_from_image(image));
    AgExport job = ag_export_to(run < 4 ? "-100% é.PNG" : "a.exr", 37, 23);
    job.bits = run / 2 == 1 ? 16 : 8;
    job.tile = run % 2 ? 10 : 0;
    RENDERS(ag_export(renderer, &picture, &job));
    AgImage saved = open_image(job.path);
    ck_assert_int_eq(saved.format, format);
    ASSERT_NEAR(worst_difference(&image, &saved), 0, run / 2 == 1);
}

TEST(every_16_bit_code_passes_through) {
    open_renderer();
    AgImage image = new_image(257, 255, AG_FORMAT_SRGBA16);
    for (int i = 0; i < 257 * 255; i++)
        memcpy((uint16_t *)image.pixels + 4 * i,
               (uint16_t[]){(uint16_t)i, (uint16_t)~i, (uint16_t)(i * 7), 65535}, 8);
    AgPicture picture = ag_image_picture(ag_texture_from_image(image));
    AgExport job = ag_export_to("a.png", 257, 255);
    job.bits = 16;
    RENDERS(ag_export(renderer, &picture, &job));
    AgImage saved = open_image("a.png");
    ASSERT_NEAR(worst_difference(&image, &saved), 0, 1);
}

TEST(a_jpeg_is_over_black_in_linear_light_and_has_its_dpi) {
    open_renderer();
    AgImage image = flat_picture(30, 20, 0xffffff80);
    after_test(free, image.pixels);
    AgPicture picture = ag_image_picture(ag_texture_from_image(image));
    AgExport job = ag_export_to("a.jpg", 30, 20);
    job.dpi = 300;
    job.tile = 8;
    RENDERS(ag_export(renderer, &picture, &job));
    AgImage saved = open_image("a.jpg");
    assert_rgba_at(&saved, 29, 19, 0xbcbcbcff, 1);
    uint8_t *bytes = file_bytes("a.jpg", NULL);
    ck_assert_mem_eq(bytes + 13, ((uint8_t[]){1, 1, 44, 1, 44}), 5);
    free(bytes);
}

TEST(it_shows_the_trails_and_disturbs_nothing) {
    open_renderer();
    AgPicture picture = fading_flash();
    AgRenderTarget shown = ag_render_target(21, 13);
    AgView view = ag_view(21, 13);
    RENDERS(ag_render_picture(renderer, &picture, &view, &shown));
    ag_view_advance(&view, 0.5);
    RENDERS(ag_render_picture(renderer, &picture, &view, &shown));

    AgExport job = {.path = "same-frame.png", .view = view, .tile = 32};
    job.view.width = 63;
    job.view.height = 39;
    RENDERS(ag_export(renderer, &picture, &job));
    AgImage saved = open_image("same-frame.png");
    assert_rgba_at(&saved, 62, 38, 0xbcbcbcff, 1);
    uint64_t bytes = ag_renderer_stats(renderer).bytes;
    ag_view_advance(&job.view, 9);
    RENDERS(ag_export(renderer, &picture, &job));
    ck_assert_uint_eq(ag_renderer_stats(renderer).bytes, bytes);

    ASSERT_PIXEL(&shown, 10, 6, 188, 188, 188, 255);
    ag_view_advance(&view, 0.5);
    RENDERS(ag_render_picture(renderer, &picture, &view, &shown));
    ASSERT_PIXEL(&shown, 10, 6, 137, 137, 137, 255);
}

TEST(several_sizes_are_all_checked_before_any_is_made) {
    open_renderer();
    AgPicture picture = fading_flash();
    AgExport jobs[] = {ag_export_to("a.png", 5, 3), ag_export_to("missing/b.jpg", 9, 11)};
    REFUSES(ag_export_all(renderer, &picture, jobs, 2), AG_ERROR_FILE, "folder does not exist");
    ck_assert_int_eq(count_files(), 0);
    jobs[1].path = "b.jpg";
    RENDERS(ag_export_all(renderer, &picture, jobs, 2));
    ck_assert(open_image("a.png").width == 5 && open_image("b.jpg").height == 11);
}

TEST(a_wrong_job_is_refused_by_name) {
    open_renderer();
    AgView view = ag_view(5, 3);
    const struct {
        AgExport job;
        AgStatus status;
        const char *words;
    } jobs[] = {
        {{"a.png", ag_view(0, 3)}, AG_ERROR_INVALID, "0x3"},
        {{"a.png", ag_view(65501, 3)}, AG_ERROR_LIMIT, "65500"},
        {{"a.xyz", view}, AG_ERROR_UNSUPPORTED, ".png"},
        {{"a.png", view, AG_CONTENT_IDS}, AG_ERROR_UNSUPPORTED, "use .exr"},
        {{"a.mp4", view, AG_CONTENT_DEPTH}, AG_ERROR_UNSUPPORTED, "use .exr"},
        {{"a.npy", view, AG_CONTENT_DEPTH}, AG_ERROR_INVALID, "camera"},
        {{"a.png", view, .bits = 12}, AG_ERROR_INVALID, "8 or 16"},
        {{"a.jpg", view, .bits = 16}, AG_ERROR_UNSUPPORTED, "16-bit"},
        {{"a.gif", view, .bits = 16}, AG_ERROR_UNSUPPORTED, "more than 8 bits"},
        {{"a.png", view, .dpi = NAN}, AG_ERROR_INVALID, "dpi"},
        {{"a.mp4", view, .quality = 101}, AG_ERROR_INVALID, "quality"},
        {{"a.png", view, .supersample = 9}, AG_ERROR_INVALID, "supersample"},
        {{"a.png", view, .tile = -1}, AG_ERROR_INVALID, "tile"},
    };
    AgPicture picture = fading_flash();
    for (int i = 0; i < AG_COUNT(jobs); i++)
        REFUSES(ag_export(renderer, &picture, &jobs[i].job), jobs[i].status, jobs[i].words);
    ck_assert_int_eq(count_files(), 0);
}

static void count_errors(AgLogLevel level, const char *message, void *count) {
    (void)message;
    *(int *)count += level == AG_LOG_ERROR;
}

TEST(each_failure_is_logged_once) {
    int count = 0;
    AgRenderer *logging;
    ASSERT_OK(ag_renderer_create(
        &logging, &(AgRendererOptions){.log = count_errors, .log_user = &count}, &error));
    AgEffect fog = ag_effect("fog");
    AgPicture picture = {.chain = ag_chain(&fog, 1)};
    AgExport lost = ag_export_to("gone/a.png", 5, 3), depthless = ag_export_to("a.png", 5, 3);
    AgFrames frames = ag_frames(0, 2, 30);
    AgRecorder *recorder;
    ck_assert(ag_export(logging, &picture, &lost) != AG_OK && count == 1);
    ck_assert(ag_export(logging, &picture, &depthless) != AG_OK && count == 2);
    ck_assert(ag_export_frames(logging, &picture, &lost, &frames) != AG_OK && count == 3);
    ck_assert(ag_recorder_create(logging, &lost, 30, &recorder) != AG_OK && count == 4);
    ag_renderer_destroy(logging);
}

TEST_EACH(a_full_disk_is_named_and_leaves_the_old_file, 3) {
    open_renderer();
    const char *path = (const char *[]){"a.png", "a.jpg", "a.exr"}[run];
    AgImage image = noise_image(301, 203, AG_FORMAT_SRGBA8, 1, true);
    AgPicture picture = ag_image_picture(ag_texture_from_image(image));
    Listener listener = {0};
    AgExport job = listened_to(ag_export_to(path, 301, 203), &listener);
    job.tile = 32;
    put_file(path, "old", 3);
    limit_file_size(20000);
    AgStatus status = ag_export(renderer, &picture, &job);
    limit_file_size(UINT64_MAX);
    REFUSES(status, AG_ERROR_FILE, "File too large");
    ck_assert_int_eq(listener.outcome, AG_ERROR_FILE);
    assert_file_holds(path, "old");
    ck_assert_int_eq(count_files(), 1);
}

TEST(a_wide_blur_can_be_cancelled_before_its_first_tile) {
    open_renderer();
    AgEffect blur = ag_effect("blur");
    ASSERT_OK(ag_effect_parse(&blur, "sigma", "40", &error));
    AgPicture picture = fading_flash();
    picture.chain = ag_chain(&blur, 1);
    Listener listener = {.cancel_at = 2};
    AgExport job = listened_to(ag_export_to("a.png", 700, 300), &listener);
    job.tile = 64;
    REFUSES(ag_export(renderer, &picture, &job), AG_ERROR_CANCELLED, "cancelled");
    ck_assert(listener.done == 0 && count_files() == 0);
}

TEST(cancelling_at_any_tile_leaves_nothing) {
    open_renderer();
    AgPicture picture = fading_flash();
    picture.chain.count = 0;
    for (int tiles = 1; tiles <= 6; tiles++) {
        Listener listener = {.cancel_at = tiles};
        AgExport job = listened_to(ag_export_to("a.png", 16, 24), &listener);
        job.tile = 8;
        REFUSES(ag_export(renderer, &picture, &job), AG_ERROR_CANCELLED, "cancelled");
        ASSERT_NEAR(listener.done, tiles / 6.0, 1e-9);
        ck_assert_int_eq(count_files(), 0);
    }
}

TEST(with_no_path_each_export_gets_a_new_name) {
    open_renderer();
    AgPicture picture = fading_flash();
    for (int i = 0; i < 3; i++) {
        Listener listener = {0};
        AgExport job = listened_to(ag_export_to(NULL, 5 + i, 3), &listener);
        RENDERS(ag_export(renderer, &picture, &job));
        ASSERT_CONTAINS(listener.path, "export-");
        ck_assert_int_eq(open_image(listener.path).width, 5 + i);
    }
    ck_assert_int_eq(count_files(), 3);
}
