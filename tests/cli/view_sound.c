/* The viewer's sound, through SDL's driver that plays into a file and listens to one. */
#include "cli/viewer.h"
#include "video/support.h"

#include <stdio.h>
#include <stdlib.h>

enum { SECONDS = 40, RATE = 44100 };

/* Each sample of the left channel tells its own time. */
#define CLOCK_SOUND "-f lavfi -i 'aevalsrc=(t+1)/64|-0.25:s=44100:d=40' -c:a pcm_f32le"
/* A sound card that takes each block of 1024 samples, or 23 ms, in `delay` milliseconds. */
#define CARD(delay) \
    "SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=heard.raw SDL_DISKAUDIODELAY=" #delay " "

typedef struct Heard {
    double first, last; /* times; negative if there was only silence */
    int jumps;          /* samples that do not follow on from the one before, silences aside */
} Heard;

static Heard read_heard(void) {
    Heard heard = {-1, -1};
    FILE *file = fopen("heard.raw", "rb");
    for (float sample[2]; file && fread(sample, sizeof sample, 1, file) == 1;) {
        if (sample[1] != -0.25f)
            continue;
        double time = sample[0] * 64.0 - 1;
        heard.jumps += heard.first > -1 && fabs(time - heard.last - 1.0 / RATE) > 0.5 / RATE;
        heard.first = heard.first > -1 ? heard.first : time;
        heard.last = time;
    }
    if (file)
        fclose(file);
    return heard;
}

static void wait_until_heard(double time, int jumps) {
    for (int tries = 0; tries < 1000; tries++) {
        Heard heard = read_heard();
        if (heard.last >= time && heard.jumps >= jumps)
            return;
        /* The card writes silence too, so the file always grows. */
        wait_until("wc -c <heard.raw >size");
        wait_until("test $(wc -c <heard.raw) -gt $(cat size)");
    }
    ck_abort_msg("%g s was never heard", time);
}

static double printed_time(void) {
    ASSERT_CONTAINS(printed, "--frames ");
    return strtod(strstr(printed, "--frames ") + strlen("--frames "), NULL) / 20;
}

/* By the wall's clock, the picture would be four times as far on. */
TEST_EACH(the_picture_keeps_in_step_with_a_slow_sound_card, 2) {
    run_ffmpeg("-f lavfi -i color=s=64x36:r=20:d=40 " CLOCK_SOUND " -c:v mjpeg in.mov");
    open_view(run ? CARD(92) "exec afterglow view in.mov -e feedback"
                  : CARD(92) "exec afterglow view in.mov",
              "in.mov");
    wait_until_heard(0.7, 0);
    leave();
    Heard heard = read_heard();
    ASSERT_NEAR(heard.first, 0, 0.5 / RATE);
    ck_assert_int_eq(heard.jumps, 0);
    ASSERT_NEAR(printed_time(), heard.last, 0.25);
}

TEST(the_sound_follows_a_scrub_and_a_restart) {
    run_ffmpeg(CLOCK_SOUND " in.wav");
    save_flat("in.png", 480, 270, 0x336699ff);
    open_view(CARD(23) "exec afterglow view in.png --sound in.wav --fps 20 --time 5", "in.png");
    wait_for(0x336699, true);
    mouse(227, 246, "click 1");
    press("s");
    wait_until("test -e saved.look");
    ck_assert_double_lt(read_heard().last, 0);
    press("space");
    wait_until_heard(0, 0);
    ASSERT_NEAR(read_heard().first, SECONDS / 2.0, 0.5);
    press("r");
    wait_until_heard(0, 1);
    ck_assert_double_lt(read_heard().last, SECONDS / 2.0 - 1);
    leave();
}

TEST(muting_leaves_a_gap_while_the_picture_plays_on) {
    run_ffmpeg(CLOCK_SOUND " in.wav");
    save_text("t.fs",
              "/*{}*/ void main() { gl_FragColor = vec4(step(1.0, TIME), 0.4, 0.2, 1.0); }");
    open_view(CARD(23) "exec afterglow view t.fs --sound in.wav --time 0 --size 64x36", "t.fs");
    wait_for(0x006633, true);
    press("m space");
    wait_for(0xff6633, true);
    ck_assert_double_lt(read_heard().last, 0);
    press("m");
    wait_until_heard(0, 0);
    ck_assert_double_ge(read_heard().first, 1);
    leave();
}

TEST(the_sound_goes_round_with_the_picture) {
    run_ffmpeg(CLOCK_SOUND " in.wav");
    save_flat("in.png", 64, 36, 0x336699ff);
    open_view(CARD(23) "exec afterglow view in.png --sound in.wav --fps 20 --frames 40:50",
              "in.png");
    wait_until_heard(0, 2);
    leave();
    ASSERT_NEAR(read_heard().first, 2, 0.5 / RATE);
    ASSERT_NEAR(read_heard().last, 2.25, 0.25 + 1.0 / RATE);
}

TEST(formulas_and_shaders_hear_the_line_input) {
    run_ffmpeg("-f lavfi -i 'aevalsrc=0.4*sin(2*PI*8000*t)|0.4*sin(2*PI*8000*t):s=44100:d=20' -f "
               "f32le line.raw");
    save_text(
        "s.glsl",
        "#iChannel0 \"music\"\nuniform float low, high;"
        "void mainImage(out vec4 color, vec2 at) {"
        "color = vec4(low, high, step(0.5, texelFetch(iChannel0, ivec2(371, 0), 0).r), 1); }");
    open_view("SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILEIN=line.raw SDL_DISKAUDIODELAY=100 exec "
              "afterglow view s.glsl "
              "'low=(bass)' 'high=(treble)' --listen default --size 480x270",
              "s.glsl");
    wait_for(0x0066ff, true);
    leave();
    ck_assert(!strstr(complained, "there is none"));
}

TEST(a_missing_input_is_refused_and_a_missing_speaker_is_only_told) {
    run_ffmpeg(CLOCK_SOUND " -t 2 in.wav");
    save_flat("in.png", 64, 36, 0x336699ff);
    COMPLAINS(2, "afterglow view in.png --listen default --sound in.wav", "give one");
    COMPLAINS(2, "SDL_AUDIODRIVER=dummy afterglow view in.png --listen theremin",
              "there is: default");
    open_view("SDL_AUDIODRIVER=absent exec afterglow view in.png --sound in.wav", "in.png");
    wait_until("grep -q 'cannot be played' ../*-2");
    leave();
}
