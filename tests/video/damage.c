/* Files that are cut short or have a hole, and whole ones that only look as if they did. */
#include "video/support.h"

#include <stdio.h>
#include <stdlib.h>

enum { FRAMES = 100 };

static const char *const kinds[] = {
    "a.gif",
    "a.apng",
    "-movflags +faststart a.mp4",
    "-c:v libx265 -x265-params log-level=none -movflags +faststart a.mp4",
    "-c:v prores -movflags +faststart a.mov",
    "-movflags frag_keyframe+empty_moov -g 10 a.mp4",
    "-g 10 a.mkv",
    "-c:v libvpx-vp9 -deadline realtime a.webm",
    "-c:v mpeg4 a.avi",
    "-c:v mjpeg a.avi",
    "-c:v libx264 a.flv",
    "-c:v libx264 a.ts",
    "-c:v mpeg2video a.mxf",
};

static const char *make_video(int kind) {
    run_ffmpeg("-f lavfi -i testsrc2=s=96x64:r=25:d=4,noise=alls=20:allf=t %s", kinds[kind]);
    return strstr(kinds[kind], "a.");
}

/* Reads until it fails, and returns the frame that the message names. */
static int first_bad_frame(const char *path) {
    AgFootage *footage = open_footage(path, 0);
    AgTexture texture;
    bool ended = false;
    AgStatus status = AG_OK;
    int frame = 0;
    for (; status == AG_OK; frame++) {
        status = ag_footage_read(footage, frame, &texture, &ended, &error);
        ck_assert_msg(!ended, "it ended at frame %d without a word", frame);
    }
    ASSERT_FAILS(status, AG_ERROR_MALFORMED, "is cut short or damaged");
    ASSERT_CONTAINS(error.message, path);
    int named = (int)strtol(strstr(error.message, "frame ") + strlen("frame "), NULL, 10);
    ck_assert_int_le(named, frame - 1);
    frame_of(footage, named - 1);
    return named;
}

/* A decoder that works on many frames at once may stop a few before the damage. */
TEST_EACH(half_a_file_is_refused_with_the_frame, AG_COUNT(kinds)) {
    const char *path = make_video(run);
    ck_assert_int_eq(count_frames(open_footage(path, 0)), FRAMES);
    damage_file(path, 0.503, 0);
    ASSERT_NEAR(first_bad_frame(path), 35, 25);
}

TEST_EACH(a_file_with_a_hole_is_refused_with_the_frame, AG_COUNT(kinds)) {
    const char *path = make_video(run);
    damage_file(path, 0.503, 0.1);
    ASSERT_NEAR(first_bad_frame(path), 35, 27);
}

/* Few builds of ffmpeg can encode Theora, so these pages hold VP8. */
TEST_EACH(a_damaged_ogg_is_refused, 2) {
    run_ffmpeg("-f lavfi -i testsrc2=s=96x64:r=25:d=4 -c:v libvpx -page_duration 40000 a.ogv");
    ck_assert_int_eq(count_frames(open_footage("a.ogv", 0)), FRAMES);
    damage_file("a.ogv", 0.503, run ? 0.1 : 0);
    ASSERT_NEAR(first_bad_frame("a.ogv"), 40, 20);
}

TEST(a_transport_stream_that_is_cut_between_frames_is_refused) {
    size_t size;
    uint8_t *bytes = file_bytes(make_video(11), &size);
    FILE *file = fopen("a.ts", "ab");
    ck_assert(file && fwrite(bytes, 99, 1, file) == 1 && fclose(file) == 0);
    free(bytes);
    ck_assert_int_eq(first_bad_frame("a.ts"), FRAMES - 1);
}

TEST(a_jump_past_the_damage_is_refused_too) {
    damage_file(make_video(6), 0.5, 0);
    AgFootage *footage = open_footage("a.mkv", 0);
    AgTexture texture;
    ASSERT_FAILS(ag_footage_read(footage, 90, &texture, &(bool){0}, &error), AG_ERROR_MALFORMED,
                 "'a.mkv' is cut short");
    frame_of(footage, 20);
}

TEST_EACH(a_broadcast_that_was_joined_between_key_frames_is_no_damage, 2) {
    run_ffmpeg(
        "-f lavfi -i testsrc2=s=96x64:r=25:d=4 -c:v %s -g 25 -sc_threshold 1000000000 whole.ts",
        run ? "libx264" : "mpeg2video -bf 2");
    size_t size;
    uint8_t *bytes = file_bytes("whole.ts", &size);
    size_t skipped = size / 188 * 3 / 8 * 188;
    put_file("a.ts", bytes + skipped, size - skipped);
    free(bytes);
    ASSERT_NEAR(count_frames(open_footage("a.ts", 0)), 51, 3);
}

TEST(an_mp4_that_calls_its_length_unknown_ends_with_its_last_frame) {
    run_ffmpeg("-f lavfi -i testsrc2=s=96x64:r=25:d=1 -movflags frag_keyframe+empty_moov a.mp4");
    size_t size;
    uint8_t *bytes = file_bytes("a.mp4", &size), *header = bytes;
    while (memcmp(header, "mdhd", 4) != 0)
        header++;
    memset(header + 20, 255, 4);
    put_file("a.mp4", bytes, size);
    free(bytes);
    AgFootage *footage = open_footage("a.mp4", 0);
    ck_assert_int_eq(count_frames(footage), 25);
    ASSERT_NEAR(ag_footage_info(footage).seconds, 1, 1e-6);
}

TEST_EACH(a_file_that_was_streamed_or_has_a_tail_is_whole, 5) {
    static const char *const formats[] = {"matroska", "avi", "gif", "mp4", "matroska"};
    run_ffmpeg("-f lavfi -i testsrc2=s=96x64:r=25:d=1 -f lavfi -i sine=d=2 %s -f %s %sa.video",
               run == 2 ? "-an" : "", formats[run], run < 2 ? "- | cat >" : "");
    FILE *file = fopen("a.video", "ab");
    ck_assert(file && fputs(run < 2 ? "" : "what a phone appends", file) >= 0 && fclose(file) == 0);
    ck_assert_int_eq(count_frames(open_footage("a.video", 0)), 25);
}
