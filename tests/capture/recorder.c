#include <afterglow/sequence.h>

#include "capture/support.h"

#include <stdlib.h>

TEST(a_window_is_recorded_through_a_resize_with_no_frame_lost) {
    open_renderer();
    AgRenderTarget *window = ag_window_target(renderer);
    Listener listener = {0};
    AgExport job = listened_to(ag_export_to(NULL, 64, 32), &listener);
    AgRecorder *recorder;
    RENDERS(ag_recorder_create(renderer, &job, 50, &recorder));
    for (int frame = 0; frame < 20; frame++) {
        window->width = frame < 10 ? 64 : 16;
        window->height = frame < 10 ? 32 : 16;
        RENDERS(ag_clear(renderer, (AgColor){1, 1, 1, (float)frame / 20}, NULL));
        RENDERS(ag_record(recorder, NULL));
    }
    RENDERS(ag_recorder_finish(recorder));

    ASSERT_CONTAINS(listener.path, "recording-");
    ck_assert_str_eq(probed(listener.path, "v", "stream=r_frame_rate,nb_frames"), "50/1,20");
    AgFootage *made = open_footage(listener.path, 0);
    for (int frame = 0; frame < 20; frame++) {
        AgImage image = frame_of(made, frame);
        double grey = 255 * to_srgb(frame / 20.0);
        ASSERT_NEAR(sample_at(&image, 32, 16, 1), grey, 2);
        ASSERT_NEAR(sample_at(&image, 4, 16, 1), frame < 10 ? grey : 0, 2);
    }
}

TEST(steady_frames_make_no_gl_objects_and_abandoning_leaves_nothing) {
    open_renderer();
    AgRenderTarget target = ag_render_target(32, 16);
    AgExport job = ag_export_to("a.mp4", 32, 16);
    RENDERS(ag_clear(renderer, ag_hex(0xe09a10), &target));
    AgRecorder *recorder;
    RENDERS(ag_recorder_create(renderer, &job, 30, &recorder));
    uint64_t created = 0;
    for (int frame = 0; frame < 20; frame++) {
        RENDERS(ag_record(recorder, &target));
        if (frame == 3)
            created = ag_renderer_stats(renderer).objects_created;
    }
    ck_assert_uint_eq(ag_renderer_stats(renderer).objects_created, created);
    ag_recorder_abandon(recorder);
    ck_assert_int_eq(count_files(), 0);
}

TEST(failures_are_named_and_leave_nothing_that_is_empty) {
    open_renderer();
    AgExport job = ag_export_to("a.mp4", 32, 16);
    AgRecorder *recorder;
    RENDERS(ag_recorder_create(renderer, &job, 30, &recorder));
    REFUSES(ag_recorder_finish(recorder), AG_ERROR_INVALID, "no frame");

    RENDERS(ag_recorder_create(renderer, &job, 30, &recorder));
    AgRenderTarget target = ag_render_target(8, 8);
    target.encoding = (AgEncoding)9;
    REFUSES(ag_record(recorder, &target), AG_ERROR_INVALID, "encoding");
    REFUSES(ag_recorder_finish(recorder), AG_ERROR_INVALID, "encoding");

    setenv("PATH", ".", 1);
    REFUSES(ag_recorder_create(renderer, &job, 30, &recorder), AG_ERROR_FILE, "ffmpeg");
    ck_assert_int_eq(count_files(), 0);
}

TEST(a_recording_that_fails_is_kept_beside_the_file_that_it_was_to_replace) {
    open_renderer();
    put_file("a.mp4", "old", 3);
    AgExport job = ag_export_to("a.mp4", 32, 16);
    AgRecorder *recorder;
    RENDERS(ag_recorder_create(renderer, &job, 30, &recorder));
    ck_assert_str_eq(ag_recorder_path(recorder), "a-2.mp4");
    AgRenderTarget target = ag_render_target(8, 8);
    for (int frame = 0; frame < 10; frame++)
        RENDERS(ag_record(recorder, &target));
    target.encoding = (AgEncoding)9;
    REFUSES(ag_record(recorder, &target), AG_ERROR_INVALID, "encoding");
    REFUSES(ag_recorder_finish(recorder), AG_ERROR_INVALID, "'a-2.mp4' holds it so far");
    assert_file_holds("a.mp4", "old");
    ck_assert_int_ge(count_frames(open_footage("a-2.mp4", 0)), 8);
}

/* The sound's level is a quarter of its time. The picture plays from 2 s, pauses, and goes back. */
TEST_EACH(a_recording_has_the_sound_of_each_frames_time, 3) {
    open_renderer();
    run_ffmpeg("-f lavfi -i 'aevalsrc=t/4*sin(880*PI*t):d=3' a.wav");
    AgExport job = ag_export_to((const char *[]){"a.mp4", "a.mkv", "a.mov"}[run], 16, 16);
    AgRecorder *recorder;
    RENDERS(ag_recorder_create_with_sound(renderer, &job, 20, "a.wav", &recorder));
    AgRenderTarget target = ag_render_target(16, 16);
    for (int frame = 0; frame < 30; frame++)
        RENDERS(ag_record_at(recorder, &target,
                             frame < 20 ? 2 + ag_min(frame, 9) / 20.0 : frame / 20.0));
    RENDERS(ag_recorder_finish(recorder));

    AgSound *sound;
    ASSERT_OK(ag_sound_open(&sound, job.path, 1, &error));
    const double times[] = {0.1, 0.47, 0.55, 0.97, 1.05, 1.45},
                 heard[] = {2.1, 2.47, 0, 0, 1.05, 1.45};
    for (int i = 0; i < AG_COUNT(times); i++)
        ASSERT_NEAR(loudest_before(sound, times[i]), heard[i] / 4, 0.03);
    ag_sound_close(sound);
    double starts[40];
    ck_assert_int_eq(probe_times(job.path, starts, 40), 30);
    for (int frame = 0; frame < 30; frame++)
        ASSERT_NEAR(starts[frame], frame / 20.0, 1e-3);
    ck_assert_int_eq(count_files(), 2);
}
