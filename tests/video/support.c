#include "video/support.h"

#include "video/media.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static void close_footage(void *footage) {
    ag_footage_close(footage);
}

AgFootage *open_footage(const char *path, double fps) {
    AgFootage *footage;
    ASSERT_OK(ag_footage_open(&footage, path, fps, &error));
    after_test(close_footage, footage);
    return footage;
}

AgImage frame_of(AgFootage *footage, int64_t frame) {
    AgTexture texture;
    bool ended;
    ASSERT_OK(ag_footage_read(footage, frame, &texture, &ended, &error));
    ck_assert_msg(!ended, "there is no frame %d", (int)frame);
    return texture.image;
}

int count_frames(AgFootage *footage) {
    for (int frame = 0;; frame++) {
        AgTexture texture;
        bool ended;
        ASSERT_OK(ag_footage_read(footage, frame, &texture, &ended, &error));
        if (ended)
            return frame;
    }
}

const char *probed(const char *path, const char *stream, const char *entries) {
    static char text[512];
    snprintf(text, sizeof text,
             "ffprobe -v error -select_streams %s -show_entries %s -of csv=p=0 %s", stream, entries,
             path);
    FILE *output = popen(text, "r"); /* NOLINT: the test's own text */
    ck_assert_ptr_nonnull(output);
    text[fread(text, 1, sizeof text - 1, output)] = '\0';
    ck_assert_int_eq(pclose(output), 0);
    text[strcspn(text, "\n")] = '\0';
    return text;
}

const char *keep_frames(void) {
    AgMedia none;
    ASSERT_OK(ag_media_open(&none, NULL, &error));
    bool old = none.ffmpeg_version < AG_FFMPEG_5_1;
    ag_media_close(&none);
    return old ? "-vsync passthrough" : "-fps_mode passthrough";
}

/* Ten stripes hold the number's bits, which survive any codec. */
void make_timed_video(const char *path, int count, const char *seconds, const char *options) {
    run_ffmpeg("-f lavfi -i \"color=s=80x16:r=30,trim=end_frame=%d,"
               "geq=lum='40+160*mod(floor(N/pow(2,floor(X/8))),2)':cb=128:cr=128\" %s "
               "-vf \"settb=1/6000,setpts='round(6000*(%s))'\" %s -enc_time_base:v 1/6000 %s",
               count, options, seconds, keep_frames(), path);
}

int frame_number(const AgImage *image) {
    int number = 0;
    for (int bit = 0; bit < 10; bit++)
        number |= (sample_at(image, 8 * bit + 4, 8, 1) >
                   (image->format == AG_FORMAT_SRGBA16 ? 32767 : 127))
                  << bit;
    return number;
}

int probe_times(const char *path, double *times, int most) {
    char text[512];
    snprintf(text, sizeof text,
             "ffprobe -v error -select_streams V -show_entries frame=best_effort_timestamp_time "
             "-of default=nw=1:nk=1 %s | grep '^[-0-9]'",
             path);
    FILE *output = popen(text, "r"); /* NOLINT: the test's own text */
    ck_assert_ptr_nonnull(output);
    int count = 0;
    while (count < most && fgets(text, sizeof text, output))
        times[count++] = strtod(text, NULL);
    ck_assert_int_eq(pclose(output), 0);
    for (int i = count - 1; i >= 0; i--)
        times[i] -= times[0];
    return count;
}

float loudest_before(AgSound *sound, double time) {
    float samples[200], loudest = 0;
    ASSERT_OK(ag_sound_read(sound, time, samples, AG_COUNT(samples), &error));
    for (int i = 0; i < AG_COUNT(samples); i++)
        loudest = fmaxf(loudest, samples[i]);
    return loudest;
}

void damage_file(const char *path, double from, double length) {
    size_t size;
    uint8_t *bytes = file_bytes(path, &size);
    /* An odd place is never between two packets of a transport stream. */
    size_t start = (size_t)(from * (double)size) | 1;
    memset(bytes + start, 0, (size_t)(length * (double)size));
    put_file(path, bytes, length > 0 ? size : start);
    free(bytes);
}

void mock_ffmpeg(const char *script) {
    char text[8192];
    snprintf(text, sizeof text, "#!/bin/sh\nPATH='%s'\n%s\n", getenv("PATH"), script);
    save_text("ffmpeg", text);
    snprintf(text, sizeof text, ".:%s", getenv("PATH"));
    ck_assert(chmod("ffmpeg", 0700) == 0 && setenv("PATH", text, 1) == 0);
}
