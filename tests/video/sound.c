#include "video/support.h"

enum { COUNT = 512 };

static double tone(double hertz, double time) {
    return time >= 0 && time < 2 ? 0.5 * sin(2 * acos(-1) * hertz * time) : 0;
}

/* Two seconds, with 440 Hz on the left and, if there is a right, 100 Hz there. */
TEST_EACH(samples_lead_up_to_the_time_in_any_order, 4) {
    int stored = run % 2 + 1, channels = run / 2 + 1;
    run_ffmpeg("-f lavfi -i 'aevalsrc=0.5*sin(880*PI*t)%s:d=2' a.wav",
               stored == 2 ? "|0.5*sin(200*PI*t)" : "");
    AgSound *sound;
    ASSERT_OK(ag_sound_open(&sound, "a.wav", channels, &error));
    const double times[] = {0, 0.01, 0.75, 0.74, 1.5, 0.1, 2.01, 9};
    for (int i = 0; i < AG_COUNT(times); i++) {
        float samples[2 * COUNT];
        ASSERT_OK(ag_sound_read(sound, times[i], samples, COUNT, &error));
        double worst = 0;
        for (int n = 0; n < COUNT * channels; n++) {
            int index = (int)lround(times[i] * AG_SOUND_RATE) - COUNT + n / channels;
            double time = (double)index / AG_SOUND_RATE;
            double left = tone(440, time), right = stored == 2 ? tone(100, time) : left;
            double expected = channels == 1 ? (left + right) / 2 : n % 2 ? right : left;
            worst = fmax(worst, fabs(samples[n] - expected));
        }
        ASSERT_NEAR(worst, 0, 1e-3);
    }
    ASSERT_FAILS(ag_sound_read(sound, NAN, NULL, 1, &error), AG_ERROR_INVALID, "a.wav");
    ag_sound_close(sound);
}

/* A tone from 1 s to 1.5 s and from 2.5 s to 3 s, with no sound at all stored in between. */
TEST_EACH(sound_is_heard_in_step_through_a_late_start_and_a_gap, 4) {
    const char *path = (const char *[]){"a.mkv", "a.mp4", "a.ts", "late.mkv"}[run];
    run_ffmpeg("-itsoffset %d -f lavfi -i color=s=16x16:d=3 -f lavfi -i "
               "'aevalsrc=sin(3000*t)/2:d=1:n=441' "
               "-af 'asetpts=PTS+(%d+gte(T\\,0.5))/TB' %s -c:v libx264 -c:a %s %s",
               run == 3 ? 2 : 0, run == 3 ? 3 : 1, keep_frames(), run % 3 ? "aac" : "pcm_s16le",
               path);
    AgSound *sound;
    ASSERT_OK(ag_sound_open(&sound, path, 1, &error));
    const double edges[] = {1, 1.5, 2.5, 3};
    for (int i = 0; i < AG_COUNT(edges); i++) {
        ASSERT_NEAR(loudest_before(sound, edges[i] - 0.05), i % 2 ? 0.5 : 0, 0.05);
        ASSERT_NEAR(loudest_before(sound, edges[i] + 0.05), i % 2 ? 0 : 0.5, 0.05);
    }
    ag_sound_close(sound);
}

TEST(a_silent_film_is_named) {
    run_ffmpeg("-f lavfi -i color=s=16x16:d=0.1 a.mkv");
    AgSound *sound;
    ASSERT_FAILS(ag_sound_open(&sound, "a.mkv", 1, &error), AG_ERROR_UNSUPPORTED, "no sound");
    ASSERT_FAILS(ag_sound_open(&sound, "a.mkv", 3, &error), AG_ERROR_INVALID, "1 or 2");
}
