#include <afterglow/sequence.h>

#include "capture/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* A picture with a count of its own, which only `update` advances. */
typedef struct Counter {
    int updates, draws;
    double time, elapsed;
} Counter;

static AgStatus count_update(AgRenderer *own, const AgView *view, void *user) {
    (void)own;
    Counter *counter = user;
    ck_assert_int_eq(view->frame, counter->updates++);
    counter->time = view->time;
    counter->elapsed += view->frame ? view->delta : 0;
    return AG_OK;
}

static AgStatus draw_count(AgRenderer *own, const AgView *view, const AgRenderTarget *target,
                           void *user) {
    (void)view;
    Counter *counter = user;
    counter->draws++;
    return ag_clear(own, ag_hex((uint32_t)(counter->updates * 37 % 256) << 16 | 0x40), target);
}

static AgPicture counting(Counter *counter) {
    AgPicture picture = ag_drawn_picture(draw_count, counter);
    picture.update = count_update;
    return picture;
}

static void export_frames(const AgPicture *picture, AgExport job, AgFrames frames) {
    RENDERS(ag_export_frames(renderer, picture, &job, &frames));
}

static void assert_same_bytes(const char *path, const char *other) {
    size_t size, other_size;
    uint8_t *bytes = file_bytes(path, &size), *other_bytes = file_bytes(other, &other_size);
    ck_assert(size == other_size && memcmp(bytes, other_bytes, size) == 0);
    free(bytes);
    free(other_bytes);
}

TEST(a_range_with_history_has_the_same_bytes_alone) {
    open_renderer();
    AgEffect trails = ag_effect("feedback");
    ASSERT_OK(ag_effect_parse(&trails, "half_life", "0.1", &error));
    for (int first = 0; first <= 300; first += 300) {
        Counter counter = {0};
        Listener listener = {0};
        AgPicture picture = counting(&counter);
        picture.chain = ag_chain(&trails, 1);
        AgExport job = ag_export_to(first ? "part%04d.png" : "whole%d.png", 13, 7);
        export_frames(&picture, listened_to(job, &listener), ag_frames(first, 310, 60));
        ASSERT_NEAR(listener.done, 1, 1e-9);
    }
    ck_assert_int_eq(count_files(), 320);
    for (int frame = 300; frame < 310; frame++) {
        char part[32], whole[32];
        snprintf(part, sizeof part, "part%04d.png", frame);
        snprintf(whole, sizeof whole, "whole%d.png", frame);
        assert_same_bytes(part, whole);
    }
    /* Frame 304 draws a red of 21, far below the trail of the 240 before it. */
    AgImage saved = open_image("part0304.png");
    ASSERT_NEAR(sample_at(&saved, 6, 3, 0), 255 * to_srgb(to_linear(240 / 255.0) * exp2(-1 / 6.0)),
                1);
}

TEST(without_history_earlier_frames_are_updated_but_not_drawn) {
    open_renderer();
    Counter counter = {0};
    AgPicture picture = counting(&counter);
    export_frames(&picture, ag_export_to("a.png", 13, 7), ag_frames(50, 100, 25));
    ck_assert(counter.updates == 100 && counter.draws <= 2);
    ASSERT_NEAR(counter.time, 99 / 25.0, 0);
    AgImage saved = open_image("a.png");
    assert_rgba_at(&saved, 12, 6, (100 * 37 % 256U) << 24 | 0x40ff, 1);
}

typedef struct Trails {
    AgEffect effect;
    int updates;
    double time;
} Trails;

/* The trails are on in frames 4 to 6, and again in frames 22 and 23. */
static AgStatus update_by_frame(AgRenderer *own, const AgView *view, void *user) {
    (void)own;
    Trails *trails = user;
    trails->updates++;
    trails->time = view->time;
    trails->effect.enabled = (view->frame >= 4 && view->frame <= 6) || view->frame / 2 == 11;
    return AG_OK;
}

static AgStatus draw_flash(AgRenderer *own, const AgView *view, const AgRenderTarget *target,
                           void *user) {
    (void)user;
    return ag_clear(own, ag_hex(view->frame == 5 ? 0xffffff : 0), target);
}

TEST(a_seekable_picture_jumps_to_a_late_frame_unless_history_comes_on) {
    open_renderer();
    Trails trails = {ag_effect("feedback")};
    AgPicture picture = ag_drawn_picture(draw_flash, &trails);
    picture.chain = ag_chain(&trails.effect, 1);
    picture.update = update_by_frame;
    AgFrames late = ag_frames(2000000, 2000001, 25), part = ag_frames(20, 24, 25);
    late.seekable = part.seekable = true;
    export_frames(&picture, ag_export_to("late.png", 13, 7), late);
    ck_assert(trails.updates == 3 && trails.time == 80000);

    export_frames(&picture, ag_export_to("part%d.png", 13, 7), part);
    export_frames(&picture, ag_export_to("whole%d.png", 13, 7), ag_frames(0, 24, 25));
    assert_same_bytes("part21.png", "whole21.png");
    assert_same_bytes("part23.png", "whole23.png");
    AgImage saved = open_image("part23.png");
    ck_assert_int_gt(sample_at(&saved, 6, 3, 0), 20);
}

static AgStatus draw_own_chain(AgRenderer *own, const AgView *view, const AgRenderTarget *target,
                               void *picture) {
    return ag_render_picture(own, picture, view, target);
}

TEST_EACH(a_moment_between_frames_is_reached_exactly, 3) {
    open_renderer();
    Counter counter = {0};
    AgPicture inner = fading_flash();
    AgPicture picture = run == 2 ? ag_drawn_picture(draw_own_chain, &inner) : inner;
    if (run < 2) {
        picture.update = count_update;
        picture.user = &counter;
    }
    AgExport job = ag_export_to("a.png", 13, 17);
    job.tile = run == 1 ? 8 : 0;
    export_frames(&picture, job, ag_frame_at(1, 2.5));
    ASSERT_NEAR(counter.elapsed, run < 2, 1e-12);
    AgImage saved = open_image("a.png");
    assert_rgba_at(&saved, 12, 16, 0x898989ff, 1);
}

TEST(a_poster_too_large_for_history_still_gets_its_trails) {
    open_renderer();
    AgPicture picture = fading_flash();
    int width = ag_min(ag_renderer_driver(renderer)->max_size + 1, AG_MAX_IMAGE_SIDE);
    AgExport job = ag_export_to("a.png", width, 5);
    export_frames(&picture, job, ag_frame_at(1, 4));
    AgImage saved = open_image("a.png");
    for (int x = 0; x < width; x++)
        assert_rgba_at(&saved, x, x % 5, 0x898989ff, 1);

    job.path = "%d.png";
    AgFrames frames = ag_frames(3, 5, 4);
    REFUSES(ag_export_frames(renderer, &picture, &job, &frames), AG_ERROR_LIMIT, "feedback");
}

TEST(raw_frames_go_to_standard_output_top_row_first) {
    open_renderer();
    AgImage image = noise_image(13, 17, AG_FORMAT_SRGBA8, 1, false);
    AgPicture picture = ag_image_picture(ag_texture_from_image(image));
    ck_assert_ptr_nonnull(freopen("raw", "wb", stdout));
    AgExport job = ag_export_to("-", 13, 17);
    job.tile = 8;
    export_frames(&picture, job, ag_frames(2, 5, 0));
    size_t size;
    uint8_t *bytes = file_bytes("raw", &size);
    ck_assert_uint_eq(size, 3 * 13 * 17 * 4);
    AgImage last = {13, 17, AG_FORMAT_SRGBA8, bytes + size / 3 * 2};
    assert_same_picture(&last, &image, 0);
    free(bytes);

    int ends[2];
    ck_assert(pipe(ends) == 0 && dup2(ends[1], STDOUT_FILENO) >= 0 && close(ends[0]) == 0);
    AgFrames frames = ag_frames(0, 1000, 0);
    REFUSES(ag_export_frames(renderer, &picture, &job, &frames), AG_ERROR_FILE, "Broken pipe");
}

/* 12 frames at 24000/1001, whose grey is 20 times their number, with sound. */
static AgFrames film(int64_t first, int64_t end) {
    run_ffmpeg("-f lavfi -i color=s=32x16:r=24000/1001:d=0.5,format=gbrp,geq=r=20*N:g=20*N:b=20*N "
               "-f lavfi -i sine=d=0.5 -c:v ffv1 -c:a aac in.mov");
    AgFrames frames = ag_frames(first, end, 0);
    frames.footage = open_footage("in.mov", 0);
    return frames;
}

TEST(a_video_keeps_its_frames_its_rate_and_its_very_sound) {
    open_renderer();
    AgPicture picture = ag_image_picture((AgTexture){0});
    export_frames(&picture, ag_export_to("out.mp4", 32, 16), film(0, AG_UNTIL_THE_END));
    ck_assert_str_eq(probed("out.mp4", "v", "stream=r_frame_rate,nb_frames"), "24000/1001,12");
    AgFootage *made = open_footage("out.mp4", 0);
    for (uint32_t frame = 0; frame < 12; frame++) {
        AgImage image = frame_of(made, frame);
        assert_rgba_at(&image, 9, 9, frame * 0x14141400 | 0xff, 2);
    }
    run_ffmpeg("-i in.mov -i out.mp4 -map 0:a -c copy in.aac -map 1:a -c copy out.aac");
    assert_same_bytes("in.aac", "out.aac");
}

TEST(footage_ends_a_range_early) {
    open_renderer();
    AgPicture picture = ag_image_picture((AgTexture){0});
    AgFrames frames = film(10, 99);
    export_frames(&picture, ag_export_to("%d.png", 32, 16), frames);
    export_frames(&picture, ag_export_to("last.png", 32, 16), frames);
    ck_assert_int_eq(count_files(), 4);
    AgImage saved = open_image("11.png");
    assert_rgba_at(&saved, 9, 9, 0xdcdcdcff, 0);
    AgImage last = open_image("last.png");
    assert_same_picture(&last, &saved, 0);

    frames.first = 12;
    AgExport job = ag_export_to("none.mp4", 32, 16);
    REFUSES(ag_export_frames(renderer, &picture, &job, &frames), AG_ERROR_INVALID,
            "'in.mov' ends before frame 12");
    ck_assert_int_eq(count_files(), 4);
}

TEST_EACH(a_video_that_is_stopped_leaves_the_old_file, 2) {
    open_renderer();
    AgPicture picture = fading_flash();
    put_file("a.mp4", "old", 3);
    if (run)
        mock_ffmpeg("head -c 99 >/dev/null; echo No luck >&2; exit 1");
    Listener listener = {.cancel_at = run ? 0 : 20};
    AgExport job = listened_to(ag_export_to("a.mp4", 128, 128), &listener);
    AgFrames frames = ag_frames(0, 100000, 0);
    REFUSES(ag_export_frames(renderer, &picture, &job, &frames),
            run ? AG_ERROR_FILE : AG_ERROR_CANCELLED, run ? "No luck" : "cancelled");
    assert_file_holds("a.mp4", "old");
    ck_assert_int_eq(count_files(), 1 + run);
}

TEST(wrong_frames_are_refused) {
    open_renderer();
    AgPicture picture = fading_flash();
    AgExport job = ag_export_to("%d.png", 5, 3);
    const AgFrames wrong[] = {ag_frames(-1, 2, 30),
                              ag_frames(2, 2, 30),
                              ag_frames(0, 1, INFINITY),
                              ag_frames(0, AG_UNTIL_THE_END, 30),
                              ag_frames(0, INT64_C(1) << 40, 30),
                              ag_frame_at(NAN, 30),
                              ag_frame_at(-1, 30),
                              ag_frame_at(1e300, 30)};
    for (int i = 0; i < AG_COUNT(wrong); i++)
        REFUSES(ag_export_frames(renderer, &picture, &job, &wrong[i]), AG_ERROR_INVALID, "frame");
    ck_assert_int_eq(count_files(), 0);
}
