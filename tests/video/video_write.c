#include "video/video_write.h"

#include "video/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static AgStatus write_video(const char *path, AgImage image, int frames, AgVideoOptions options) {
    options.width = image.width;
    options.height = image.height;
    options.format = image.format;
    AgVideoWriter writer = {0};
    AgStatus status = ag_video_writer_open(&writer, path, &options, &error);
    for (int i = 0; i < frames && status == AG_OK; i++)
        status = ag_video_writer_write(&writer, &image, &error);
    if (status == AG_OK)
        status = ag_video_writer_finish(&writer, &error);
    ag_video_writer_abandon(&writer);
    ag_image_free(&image);
    return status;
}

static const AgVideoOptions pal = {.fps = 25};

TEST(red_is_limited_range_bt709_and_says_so) {
    ASSERT_OK(write_video("-a: %d é.MP4", flat_picture(33, 17, 0xff0000ff), 3,
                          (AgVideoOptions){.fps = 30000.0 / 1001}));
    rename("-a: %d é.MP4", "a.mp4");
    ck_assert_str_eq(probed("a.mp4", "v",
                            "stream=codec_name,width,height,pix_fmt,color_range,color_space,"
                            "color_transfer,color_primaries,r_frame_rate,nb_frames"),
                     "h264,34,18,yuv420p,tv,bt709,bt709,bt709,30000/1001,3");
    run_ffmpeg("-i a.mp4 -frames:v 1 a.yuv");
    uint8_t *planes = file_bytes("a.yuv", NULL);
    /* The column and the row that make the sides even are red too. */
    for (int i = 0; i < 34 * 18 * 3 / 2; i++)
        ASSERT_NEAR(planes[i], i < 34 * 18 ? 63 : i < 34 * 18 * 5 / 4 ? 102 : 240, 1);
    free(planes);
}

TEST_EACH(each_kind_reads_back_as_it_was_written, 8) {
    static const struct {
        const char *path;
        uint32_t color;
        int width;
    } kinds[] = {{"a.mkv", 0xc86e46ff, 34},  {"a.avi", 0xc86e46ff, 34}, {"a.ts", 0xc86e46ff, 34},
                 {"a.flv", 0xc86e46ff, 34},  {"a.mov", 0xc86e4680, 33}, {"a.webm", 0xc86e4680, 33},
                 {"a.apng", 0xc86e4680, 33}, {"a.gif", 0xc86e46ff, 33}};
    AgImage image = flat_picture(33, 32, kinds[run].color);
    memset(image.pixels, 255, 33 * 4 * 8);
    ASSERT_OK(write_video(kinds[run].path, image, 5, pal));
    AgFootage *footage = open_footage(kinds[run].path, 0);
    ASSERT_NEAR(ag_footage_info(footage).fps, 25, 1e-9);
    AgImage frame = frame_of(footage, 4);
    ck_assert_int_eq(frame.width, kinds[run].width);
    double scale = frame.format == AG_FORMAT_SRGBA16 ? 257 : 1;
    for (int c = 0; c < 4; c++) {
        ASSERT_NEAR(sample_at(&frame, 32, 28, c) / scale, kinds[run].color >> (24 - 8 * c) & 255,
                    3);
        ASSERT_NEAR(sample_at(&frame, 5, 1, c) / scale, 255, 3);
    }
    ck_assert_int_eq(count_frames(footage), 5);
}

TEST(an_animated_webp_stays_clear_round_a_solid_box) {
    AgVideoWriter writer;
    AgVideoOptions options = {32, 24, AG_FORMAT_SRGBA8, 10};
    ASSERT_OK(ag_video_writer_open(&writer, "a.webp", &options, &error));
    for (int frame = 0; frame < 3; frame++) {
        AgImage image = flat_picture(32, 24, 0);
        for (int i = 0; i < 8 * 8; i++)
            ((uint32_t *)ag_image_row(&image, 8 + i / 8))[8 * frame + 4 + i % 8] = 0xff466ec8;
        ASSERT_OK(ag_video_writer_write(&writer, &image, &error));
        ag_image_free(&image);
    }
    ASSERT_OK(ag_video_writer_finish(&writer, &error));
    ag_video_writer_abandon(&writer);

    /* Many readers go by the header's alpha flag, and some paint its background colour. */
    uint8_t *bytes = file_bytes("a.webp", NULL);
    ck_assert(memcmp(bytes + 12, "VP8X", 4) == 0 && (bytes[20] & 0x12) == 0x12);
    ck_assert(memcmp(bytes + 30, "ANIM", 4) == 0 && bytes[41] == 0);
    free(bytes);
    AgFootage *footage = open_footage("a.webp", 0);
    AgFootageInfo info = ag_footage_info(footage);
    ck_assert(info.frames == 3 && info.fps == 10 && !info.still);
    for (int frame = 2; frame >= 0; frame--) {
        AgImage image = frame_of(footage, frame);
        for (int box = 0; box < 3; box++)
            ck_assert_int_eq(sample_at(&image, 8 * box + 8, 12, 3), box == frame ? 255 : 0);
        assert_rgba_at(&image, 8 * frame + 8, 12, 0xc86e46ff, 6);
    }
    damage_file("a.webp", 0.9, 0);
    ASSERT_FAILS(ag_footage_open(&footage, "a.webp", 0, &error), AG_ERROR_MALFORMED,
                 "from frame 2");
}

TEST_EACH(a_deep_picture_keeps_ten_bits, 4) {
    const char *path = (const char *[]){"a.mp4", "a.mkv", "a.webm", "a.mov"}[run];
    AgImage image;
    ASSERT_OK(ag_image_create(&image, 32, 32, AG_FORMAT_SRGBA16, &error));
    /* Halfway between two codes of 8-bit video. */
    uint16_t grey = (uint16_t)lround((126.5 - 16) / 219 * 65535);
    for (int i = 0; i < 4 * 32 * 32; i++)
        ((uint16_t *)image.pixels)[i] = i % 4 == 3 ? 65535 : grey;
    ASSERT_OK(write_video(path, image, 2, (AgVideoOptions){.fps = 25, .quality = 100}));
    AgImage frame = frame_of(open_footage(path, 0), 1);
    for (int c = 0; c < 4; c++)
        ASSERT_NEAR(sample_at(&frame, 9, 9, c), c == 3 ? 65535 : grey, 80);
}

TEST(a_disk_that_fills_at_the_very_end_is_a_failure) {
    run_ffmpeg("-f lavfi -i sine=d=1 a.wav");
    AgVideoOptions options = {.fps = 25, .sound = {"a.wav"}};
    ASSERT_OK(write_video("a.mp4", flat_picture(16, 16, 255), 25, options));
    size_t size;
    free(file_bytes("a.mp4", &size));
    limit_file_size(size - 200);
    AgStatus status = write_video("b.mp4", flat_picture(16, 16, 255), 25, options);
    limit_file_size(UINT64_MAX);
    ASSERT_FAILS(status, AG_ERROR_FILE, "'b.mp4'");
    ck_assert_int_eq(count_files(), 2);
}

TEST(a_fast_gif_keeps_its_length) {
    ASSERT_OK(write_video("a.gif", flat_picture(4, 4, 255), 60, (AgVideoOptions){.fps = 60}));
    ck_assert_str_eq(probed("a.gif", "v", "stream=duration,nb_frames"), "1.000000,50");
}

TEST_EACH(sound_is_cut_to_the_frames, 3) {
    const char *path = (const char *[]){"a.mp4", "a.webm", "a.mov"}[run];
    run_ffmpeg("-f lavfi -i 'aevalsrc=t/4*sin(880*PI*t):d=3' a.wav");
    AgVideoOptions options = {.fps = 25, .sound = {"a.wav", .start = 2, .length = 0.4}};
    ASSERT_OK(write_video(path, flat_picture(16, 16, 255), 10, options));
    ASSERT_NEAR(strtod(probed(path, "a", "format=duration"), NULL), 0.4, 0.03);
    AgSound *sound;
    ASSERT_OK(ag_sound_open(&sound, path, 1, &error));
    ASSERT_NEAR(loudest_before(sound, 0.2), 2.2 / 4, 0.03);
    ag_sound_close(sound);
}

TEST_EACH(a_failure_is_named_and_leaves_the_old_file, 5) {
    static const char *const causes[] = {"File too large", "Out of luck", "ended early",
                                         "ended: Killed", "cannot run ffmpeg: it is not installed"};
    static const char *const scripts[] = {"cat >/dev/null; echo Out of luck >&2; exit 1",
                                          "head -c 99 >/dev/null", "kill -9 $$"};
    put_file("a.mp4", "old", 3);
    if (run == 0)
        limit_file_size(2000);
    else if (run == 4)
        setenv("PATH", ".", 1);
    else
        mock_ffmpeg(scripts[run - 1]);
    int before = count_files();
    AgStatus status =
        write_video("a.mp4", ramp_picture(256, 256, AG_FORMAT_SRGBA8, 99, true), 24, pal);
    limit_file_size(UINT64_MAX);
    ASSERT_FAILS(status, AG_ERROR_FILE, causes[run]);
    ASSERT_CONTAINS(error.message, "'a.mp4'");
    assert_file_holds("a.mp4", "old");
    ck_assert_int_eq(count_files(), before);
}

TEST(a_full_disk_and_a_wrong_extension_are_named) {
    ck_assert_int_eq(symlink("/dev/full", "a.mkv"), 0);
    ASSERT_FAILS(write_video("a.mkv", flat_picture(4, 4, 255), 1, pal), AG_ERROR_FILE, "No space");
    ASSERT_FAILS(write_video("a.pgn", flat_picture(4, 4, 255), 1, pal), AG_ERROR_UNSUPPORTED,
                 ".npy, or for a video .mp4");
}
