#include "video/numbered.h"
#include "video/support.h"

#include <stdio.h>
#include <stdlib.h>

/* 100 lossless frames at 25 a second, whose red is twice their number. */
static void make_counting_video(const char *path) {
    run_ffmpeg("-f lavfi -i \"color=s=6x4:r=25:d=4,format=gbrp,geq=r=2*N:g=10*X:b=10*Y\" "
               "-c:v ffv1 counting.mkv");
    ck_assert_int_eq(rename("counting.mkv", path), 0);
}

static int number_of(AgFootage *footage, int64_t frame) {
    AgImage image = frame_of(footage, frame);
    ck_assert(sample_at(&image, 5, 3, 1) == 50 && sample_at(&image, 5, 3, 2) == 30);
    return sample_at(&image, 0, 0, 0) / 2;
}

TEST(a_video_gives_any_frame_in_any_order_whatever_its_name) {
    make_counting_video("-a: 50%d é.MKV");
    AgFootage *footage = open_footage("-a: 50%d é.MKV", 0);
    AgFootageInfo info = ag_footage_info(footage);
    ck_assert(info.width == 6 && info.height == 4 && info.frames == 100 && info.fps == 25);
    ck_assert(!info.still);
    const int order[] = {0, 1, 1, 7, 95, 99, 3};
    for (int i = 0; i < AG_COUNT(order); i++)
        ck_assert_int_eq(number_of(footage, order[i]), order[i]);
    ck_assert_int_eq(count_frames(footage), 100);
    ck_assert_int_eq(number_of(footage, 99), 99);
}

static uint64_t digest(AgImage image) {
    uint64_t sum = 0;
    for (int i = 0; i < 4 * image.width * image.height; i++)
        sum = sum * 31 + ((const uint8_t *)image.pixels)[i];
    return sum;
}

TEST_EACH(a_jump_gives_the_same_pixels_as_reading_in_order, 5) {
    static const char *const kinds[] = {
        "-g 25 -x264-params open-gop=1 -output_ts_offset 1.3 -f mp4",
        "-g 90 -x264-params intra-refresh=1 -f mp4",
        "-g 9 -vf 'select=lt(mod(n\\,100)\\,15)+gt(n\\,230)' -f matroska",
        "-g 25 -c:v mpeg4 -bf 2 -f mov",
        "-g 25 -c:v mpeg2video -f mpegts",
    };
    run_ffmpeg("-f lavfi -i testsrc2=s=96x64:r=30000/1001:d=9 %s a.video", kinds[run]);
    AgFootage *footage = open_footage("a.video", run == 3 ? 29 : run == 2 ? AG_STEADY_RATE : 0);
    uint64_t digests[250];
    for (int frame = 0; frame < AG_COUNT(digests); frame++)
        digests[frame] = digest(frame_of(footage, frame));
    for (int frame = 248; frame > 70; frame -= 83) {
        ck_assert_uint_eq(digest(frame_of(footage, frame)), digests[frame]);
        ck_assert_uint_eq(digest(frame_of(footage, frame + 1)), digests[frame + 1]);
    }
}

TEST(a_jump_does_not_decode_what_comes_before) {
    make_counting_video("a.mkv");
    AgFootage *footage = open_footage("a.mkv", 0);
    mock_ffmpeg("echo \"$@\" >arguments; exec ffmpeg \"$@\"");
    ck_assert_int_eq(number_of(footage, 76), 76);
    ck_assert_int_eq(system("/bin/grep -q -- '-ss 2040000us' arguments"), 0); /* NOLINT */
}

TEST_EACH(a_phones_uneven_frames_get_a_usual_rate, 2) {
    run_ffmpeg("-f lavfi -i color=s=16x16:r=30:d=3 %s -enc_time_base 1/600 "
               "-vf 'settb=1/600,setpts=N*20+floor(N/31)*%d' -video_track_timescale 600 a.mov",
               keep_frames(), run ? 10 : 5);
    ck_assert_str_eq(probed("a.mov", "v", "stream=r_frame_rate"), run ? "60/1" : "120/1");
    ASSERT_NEAR(ag_footage_info(open_footage("a.mov", 0)).fps, 30, 0);
}

TEST_EACH(every_frame_comes_once_at_any_rate, 6) {
    static const struct {
        const char *rate, *path;
        double fps;
    } kinds[] = {{"60", "a.mp4", 60},   {"60000/1001", "a.mkv", 60000.0 / 1001},
                 {"240", "a.mov", 240}, {"24000/1001", "a.ts", 24000.0 / 1001},
                 {"1/2", "a.mp4", 0.5}, {"25", "a.h264", 25}};
    run_ffmpeg("-f lavfi -i testsrc2=s=32x32:r=%s -frames:v 120 -c:v libx264 %s", kinds[run].rate,
               kinds[run].path);
    AgFootage *footage = open_footage(kinds[run].path, 0);
    for (int frame = 0; frame <= 120; frame++) {
        double seconds;
        ASSERT_OK(ag_footage_time(footage, frame, &seconds, &error));
        ASSERT_NEAR(seconds, frame / kinds[run].fps, 1e-9);
    }
    AgFootageInfo info = ag_footage_info(footage);
    ck_assert(info.frames == 120 && !info.uneven);
    ASSERT_NEAR(info.fps, kinds[run].fps, 1e-9);
}

static double slow_then_fast(int frame) {
    return frame < 300 ? frame / 30.0 : 10 + (frame - 300) / 120.0;
}

TEST_EACH(uneven_frames_keep_their_numbers_and_times_in_any_order, 4) {
    const char *path = (const char *[]){"a.mp4", "a.mkv", "a.ts", "a.webm"}[run];
    make_timed_video(path, 540, "if(lt(N,300),N/30,10+(N-300)/120)",
                     run == 3 ? "-c:v libvpx -deadline realtime" : "-c:v libx264 -g 50");
    AgFootage *footage = open_footage(path, 0);
    const int order[] = {400, 401, 299, 539, 0, 1, 310};
    for (int i = 0; i < AG_COUNT(order); i++) {
        AgImage image = frame_of(footage, order[i]);
        ck_assert_int_eq(frame_number(&image), order[i]);
        double seconds;
        ASSERT_OK(ag_footage_time(footage, order[i], &seconds, &error));
        ASSERT_NEAR(seconds, slow_then_fast(order[i]), 1e-3);
    }
    ck_assert_int_eq(count_frames(footage), 540);
    ck_assert(ag_footage_info(footage).uneven);

    int64_t frame;
    footage = open_footage(path, 0);
    ASSERT_OK(ag_footage_frame_at(footage, 11.007, 0, &frame, &error));
    ck_assert_int_eq(frame, 420);
    ASSERT_OK(ag_footage_frame_at(footage, 11.007, 0.1, &frame, &error));
    ck_assert_int_eq(frame, 421);

    footage = open_footage(path, 30);
    AgImage image = frame_of(footage, 330);
    ck_assert_int_eq(frame_number(&image), 420);
    ASSERT_NEAR(count_frames(footage), 360.5, 0.5);
}

TEST_EACH(joined_streams_play_through_a_change_of_size_and_clock, 2) {
    run_ffmpeg("-f lavfi -i color=red:s=32x32:d=1 -c:v %s a.ts", run ? "libx264" : "mpeg2video");
    run_ffmpeg("-f lavfi -i color=blue:s=64x64:d=1 -c:v %s b.ts", run ? "libx264" : "mpeg2video");
    run_ffmpeg("-i 'concat:a.ts|b.ts' -c copy c.ts");
    AgFootage *footage = open_footage("c.ts", 0);
    AgImage image = frame_of(footage, 40);
    assert_rgba_at(&image, image.width - 1, 9, 0x0000ffff, 2);
    ASSERT_NEAR(ag_footage_info(footage).seconds, 2, 0.1);
}

TEST(another_rate_keeps_the_speed) {
    make_counting_video("a.mkv");
    AgFootage *footage = open_footage("a.mkv", 50);
    ck_assert_int_eq(number_of(footage, 150), 75);
    ck_assert_int_eq(count_frames(footage), 200);
}

static void save_flat(const char *path, uint32_t rgba) {
    AgImage image = flat_picture(3, 2, rgba);
    ASSERT_OK(ag_image_save(&image, path, &error));
    ag_image_free(&image);
}

TEST(only_some_percent_signs_make_a_place_for_a_number) {
    static const char *const plain[] = {"100%.png", "my%20dog.png", "%%d.png", "%s%n.png", "%d/a"};
    for (int i = 0; i < AG_COUNT(plain); i++)
        ck_assert(!ag_is_numbered(plain[i]));
    char name[AG_PATH_SIZE];
    ASSERT_OK(ag_numbered_name(name, "%%d/%s%%%4d%d.png", 12, &error));
    ck_assert_str_eq(name, "%%d/%s%0012%d.png");
}

TEST(numbered_images_start_at_their_lowest_number) {
    const char *const names[] = {"5%_2098.png", "5%_2099.png", "5%_2100.png", "5%_27.png"};
    for (int i = 0; i < 4; i++)
        save_flat(names[i], (uint32_t)i << 8 | 255);
    AgFootage *footage = open_footage("./5%%_2%02d.png", 0);
    AgFootageInfo info = ag_footage_info(footage);
    ck_assert(info.frames == 1 && !info.still && info.fps == 30);
    footage = open_footage("5%%_2%03d.png", 12);
    ck_assert_int_eq(count_frames(footage), 3);
    AgImage image = frame_of(footage, 1);
    assert_rgba_at(&image, 2, 1, 0x1ff, 0);

    remove(names[1]);
    ASSERT_FAILS(ag_footage_open(&footage, "5%%_2%03d.png", 0, &error), AG_ERROR_FILE,
                 "'5%_2099.png' is missing");
    ASSERT_FAILS(ag_footage_open(&footage, "b%d.png", 0, &error), AG_ERROR_FILE, "no file");
}

TEST(numbered_images_may_be_tiffs) {
    run_ffmpeg("-f lavfi -i \"color=s=6x4:r=1:d=3,format=gbrp,geq=r=2*N:g=10*X:b=10*Y\" %%d.tif");
    AgFootage *footage = open_footage("%d.tif", 0);
    ck_assert(number_of(footage, 2) == 2 && ag_footage_info(footage).frames == 3);
}

TEST_EACH(a_still_is_the_same_at_every_frame, 4) {
    const char *path = (const char *[]){"50%d.png", "a.tiff", "tiff.png", "a.gif"}[run];
    save_flat("50%d.png", 0x102030ff);
    if (run == 3) {
        run_ffmpeg(
            "-f png_pipe -i 50%%d.png -vf 'split[a][b];[a]palettegen[p];[b][p]paletteuse' a.gif");
    } else if (run > 0) {
        run_ffmpeg("-f png_pipe -i 50%%d.png a.tiff");
        rename("a.tiff", path);
    }
    AgFootage *footage = open_footage(path, 0);
    ck_assert(ag_footage_info(footage).still);
    AgImage image = frame_of(footage, 1000);
    assert_rgba_at(&image, 2, 1, 0x102030ff, 0);
}

TEST(an_animated_png_moves_whatever_its_name) {
    run_ffmpeg("-f lavfi -i testsrc=s=16x16:r=10:d=0.5 -f apng a.png");
    ck_assert_int_eq(count_frames(open_footage("a.png", 0)), 5);
}

TEST(what_cannot_be_read_is_named) {
    AgFootage *footage;
    ASSERT_FAILS(ag_footage_open(&footage, "a.mp4", 0, &error), AG_ERROR_FILE, "No such file");
    ASSERT_FAILS(ag_footage_open(&footage, "a.mp4", NAN, &error), AG_ERROR_INVALID, "frame rate");
    put_file("a.mp4", "\1\2\3\4\5\6", 6);
    put_file("a.png", "\1\2\3\4\5\6", 6);
    ASSERT_FAILS(ag_footage_open(&footage, "a.mp4", 0, &error), AG_ERROR_FILE,
                 "'a.mp4': moov atom not found; Invalid data");
    ASSERT_FAILS(ag_footage_open(&footage, "a.png", 0, &error), AG_ERROR_UNSUPPORTED, "not a PNG");
    rename("a.png", "a.HEIC");
    ASSERT_FAILS(ag_footage_open(&footage, "a.HEIC", 0, &error), AG_ERROR_UNSUPPORTED, "not a PNG");
    run_ffmpeg("-f lavfi -i sine=d=0.1 a.wav");
    ASSERT_FAILS(ag_footage_open(&footage, "a.wav", 0, &error), AG_ERROR_UNSUPPORTED, "no picture");
    setenv("PATH", ".", 1);
    ASSERT_FAILS(ag_footage_open(&footage, "a.mp4", 0, &error), AG_ERROR_FILE,
                 "not in PATH; 'a.mp4' needs the ffmpeg package");
}
