/* Looks and values over time, through the command. */
#include "cli/support.h"
#include "video/support.h"

#include <afterglow/look_file.h>

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

/* Runs the command of docs/looks.md that writes NAME.mp4, at 4 frames a second: as it is, and then
 * into frames that have lost nothing. */
static void run_from_manual(const char *name, int frames) {
    char command[1024];
    snprintf(command, sizeof command,
             "line=$(grep '^afterglow .* -o %s.mp4$' '" SOURCE_FOLDER "/docs/looks.md') && "
             "eval \"$line -o %%02d.png --fps 4\"",
             name);
    SUCCEEDS(command);
    snprintf(command, sizeof command, "%s.mp4", name);
    ck_assert_int_eq(count_frames(open_footage(command, 0)), frames);
}

static AgImage frame_at(int frame) {
    char name[16];
    snprintf(name, sizeof name, "%02d.png", frame);
    return open_image(name);
}

/* Returns its colour as it is decoded, in linear light. */
static void make_clip(const char *path, const char *color, double light[3]) {
    run_ffmpeg("-f lavfi -i color=%s:s=32x18:r=4:d=4 %s", color, path);
    char command[128];
    snprintf(command, sizeof command, "afterglow render %s --frames 1 -o first.png", path);
    SUCCEEDS(command);
    AgImage first = open_image("first.png");
    for (int c = 0; c < 3; c++)
        light[c] = to_linear(sample_at(&first, 5, 5, c) / 255.0);
}

static void assert_mixture(int frame, const double from[3], const double to[3], double share) {
    AgImage image = frame_at(frame);
    for (int c = 0; c < 3; c++)
        ASSERT_NEAR(sample_at(&image, 20, 9, c), 255 * to_srgb(from[c] + (to[c] - from[c]) * share),
                    1);
}

TEST(the_manuals_fade) {
    double light[3];
    make_clip("clip.mp4", "0xe09a40", light);
    run_from_manual("fade", 16);
    for (int frame = 0; frame < 16; frame++)
        assert_mixture(frame, (double[3]){0}, light, fmin(fmin(frame / 4.0, 4 - frame / 4.0), 1));
}

TEST(the_manuals_cross_fade) {
    double first[3], second[3];
    make_clip("a.mp4", "0xe09a40", first);
    make_clip("b.mp4", "0x2040c0", second);
    run_from_manual("cross", 16);
    for (int frame = 0; frame < 16; frame++)
        assert_mixture(frame, first, second, fmin(fmax((frame / 4.0 - 2) / 1.5, 0), 1));
}

/* The frame is the one that a fixed value gives. */
static void assert_frame_has(int frame, const char *chain, double value) {
    char command[256];
    snprintf(command, sizeof command, "afterglow render %s=%.9g -o fixed.png", chain, value);
    SUCCEEDS(command);
    AgImage moving = frame_at(frame), fixed = open_image("fixed.png");
    ASSERT_NEAR(worst_difference(&moving, &fixed), 0, 1);
}

TEST(the_manuals_focus_pull) {
    enum { WIDTH = 48, HEIGHT = 400 };
    AgImage room = save_noise("room.png", WIDTH, HEIGHT, true);
    AgImage depth = new_image(WIDTH, HEIGHT, AG_FORMAT_R32F);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        ((float *)depth.pixels)[i] = i < WIDTH * HEIGHT / 2 ? 9 : 2;
    ASSERT_OK(ag_image_save(&depth, "room-z.exr", &error));
    run_from_manual("pull", 16);
    /* The far top is sharp only at the end, and the near bottom only at the start. */
    for (int i = 0; i < 4; i++) {
        AgRect part = {0, i % 2 ? 300 : 0, WIDTH, 100};
        AgImage frame = frame_at(i / 2 ? 12 : 4);
        AgImage shown = ag_image_crop(&frame, part), sharp = ag_image_crop(&room, part);
        double difference = worst_difference(&shown, &sharp);
        ck_assert_msg(i % 2 != i / 2 ? difference <= 1 : difference > 50, "%d: %g", i, difference);
    }
    assert_frame_has(6, "room.png depth=room-z.exr -e depth-of-field focus",
                     2 + 7 * 0.25 * 0.25 * (3 - 2 * 0.25));
}

TEST(the_manuals_bloom_that_pulses_to_music) {
    save_noise("neon.png", 48, 32, true);
    /* A bass note in the second half of each second, under a steady high one. */
    run_ffmpeg(
        "-f lavfi -i 'aevalsrc=0.3*sin(2*PI*110*t)*gte(mod(t\\,1)\\,0.6)+0.5*sin(2*PI*2000*t):d=2' "
        "song.flac");
    run_from_manual("pulse", 8);
    ASSERT_CONTAINS(probed("pulse.mp4", "a", "stream=codec_type"), "audio");
    assert_frame_has(2, "neon.png -e bloom threshold=0.5 intensity", 0.2);
    assert_frame_has(7, "neon.png -e bloom threshold=0.5 intensity", 0.2 + 4 * 0.3);
}

TEST(a_formula_hears_a_videos_own_sound) {
    run_ffmpeg("-f lavfi -i color=white:s=32x18:r=4:d=1 -f lavfi -i "
               "'aevalsrc=0.25*sin(2*PI*900*t):d=1' -c:a flac a.mkv");
    SUCCEEDS("afterglow render a.mkv -e grade 'gain=(mid)' -o %02d.png");
    assert_mixture(2, (double[3]){0}, (double[3]){1, 1, 1}, 0.25);
    COMPLAINS(0, "afterglow render 00.png -e grade 'gain=(mid)' -o out.png", "give --sound");
}

TEST(the_parts_of_a_job_match_the_whole_byte_for_byte) {
    save_noise("in.png", 33, 21, false);
    run_ffmpeg("-f lavfi -i anoisesrc=d=3:seed=1 noise.wav");
    save_text("a.look", "lens-distortion amount=0..0.8:ease\n"
                        "feedback mix=1@0s..0@0.5s..0@2s..1 drift=(level, noise(t))\n");
    SUCCEEDS("run() { afterglow render in.png -e a.look --sound noise.wav --fps 4 -o - \"$@\"; }; "
             "run >whole; for part in 0:3 3:6 6:; do run --frames $part; done >parts; "
             "cmp whole parts && wc -c <whole");
    ck_assert_int_eq(strtol(printed, NULL, 10), 12 * 33 * 21 * 4);
}

TEST(a_duration_is_asked_for_and_sets_the_length) {
    save_flat("in.png", 16, 16, 0xffffffff);
    COMPLAINS(2, "afterglow render in.png -e grade gain=0..1 --frames 9 -o %02d.png", "--duration");
    SUCCEEDS("afterglow render in.png -e grade gain=0.25..1 -o start.png");
    SUCCEEDS("afterglow render in.png -e grade gain=0.25..1 --duration 500ms --fps 8 -o %02d.png "
             "-o one.png");
    ck_assert_int_eq(count_images("0*.png", 16, 16), 4);
    assert_mixture(2, (double[3]){0}, (double[3]){1, 1, 1}, 0.625);
    SUCCEEDS("cmp start.png one.png; afterglow render %02d.png --fps 8 --duration 0.25 -o a.mkv");
    ck_assert_int_eq(count_frames(open_footage("a.mkv", 0)), 2);
    SUCCEEDS("afterglow render a.mkv --duration 0.125 -o b.mkv");
    ck_assert_int_eq(count_frames(open_footage("b.mkv", 0)), 1);
}

TEST(a_transition_runs_through_a_video_by_default) {
    save_flat("black.png", 16, 16, 0x000000ff);
    save_text(
        "wipe.fs",
        "/*{\"INPUTS\":[{\"NAME\":\"startImage\",\"TYPE\":\"image\"},"
        "{\"NAME\":\"endImage\",\"TYPE\":\"image\"},{\"NAME\":\"progress\",\"TYPE\":\"float\"}]}*/"
        "void main() { gl_FragColor = vec4(vec3(progress), 1.0); }");
    SUCCEEDS("afterglow render black.png -e wipe.fs endImage=black.png --duration 1 --fps 5 -o "
             "%02d.png");
    AgImage frame = frame_at(2);
    assert_rgba_at(&frame, 3, 3, 0x666666ff, 0);
}

TEST(a_look_takes_its_place_among_the_effects_and_finds_its_own_files) {
    save_noise("in.png", 33, 21, true);
    ck_assert_int_eq(mkdir("my looks", 0777), 0);
    save_noise("my looks/a b.png", 33, 21, false);
    save_text("my looks/x.LOOK", "blend layer='a b.png' mode=screen\r\nblur sigma=2 mix=0.5\r\n");
    SUCCEEDS(
        "afterglow render in.png -e pixelate size=3 -e 'my looks/x.LOOK' -e exposure stops=-1 -o "
        "a.png && "
        "afterglow render in.png -e pixelate size=3 -e blend 'layer=my looks/a b.png' mode=screen "
        "-e blur sigma=2 mix=0.5 -e exposure stops=-1 -o b.png && cmp a.png b.png");
    SUCCEEDS("afterglow effects 'my looks/x.LOOK'");
    ASSERT_CONTAINS(printed, "sigma=2 ");
    save_text("bad.look", "blur\n\nblur sigma=0..x");
    COMPLAINS(2, "afterglow render in.png -e bad.look -o c.png", "bad.look:3: sigma=0..x");
    COMPLAINS(2, "afterglow render in.png -e 'my looks/x.LOOK' sigma=3 -o c.png", "takes no keys");
    COMPLAINS(2, "afterglow render bad.look -o c.png", "put it after -e");
    COMPLAINS(1, "afterglow render in.png -e absent.look -o c.png", "absent.look");
}

TEST(a_look_reads_and_saves_the_same_where_decimals_have_commas) {
    SUCCEEDS("localedef -i de_DE -f ISO-8859-1 ./commas");
    setenv("LOCPATH", ".", true);
    ck_assert(setlocale(LC_NUMERIC, "commas") && *localeconv()->decimal_point == ',');
    static const char text[] =
        "version 1\nlut file=a.cube mix=0.25\n"
        "vignette amount=(0.25 * t) radius=0.5%@0.5s..1.5%@2.5s center=0.25,0.75\n";
    save_text("a.look", text);
    save_text("a.cube", "LUT_1D_SIZE 2\n0.5 0.5 0.5\n1.0 1.0 1.0\n");
    AgAssets *assets;
    AgLook *look;
    ASSERT_OK(ag_assets_create(&assets, &error));
    ASSERT_OK(ag_look_create(&look, ag_assets_loader(assets), &error));
    ASSERT_OK(ag_look_load(look, "a.look", &error));
    ag_look_update(look, (AgMoment){1.5});
    ASSERT_NEAR(ag_effect_get(ag_look_effect(look, 1), "amount").f[0], 0.375, 0);
    ASSERT_NEAR(ag_effect_get(ag_look_effect(look, 1), "radius").length.fraction, 0.01, 1e-6);
    ASSERT_OK(ag_look_save(look, "b.look", &error));
    assert_file_holds("b.look", text);
    ag_look_destroy(look);
    ag_assets_destroy(assets, NULL);
    setlocale(LC_NUMERIC, "C");
}

TEST(a_layer_is_told_where_its_uniforms_can_be_set) {
    save_flat("in.png", 5, 3, 0x000000ff);
    save_text("a.frag", "uniform float k;\nvoid main() { gl_FragColor = vec4(k, 0, 0, 1); }");
    COMPLAINS(0, "afterglow render in.png -e blend layer=a.frag -o a.png", "defaults in the file");
    SUCCEEDS(
        "sed -i 's/k;/k = 0.4;/' a.frag; afterglow render in.png -e blend layer=a.frag -o a.png");
    ck_assert_str_eq(complained, "");
    AgImage image = open_image("a.png");
    assert_rgba_at(&image, 2, 1, 0x660000ff, 1);
}

TEST(each_example_runs_and_is_in_the_manual) {
    save_noise("in.png", 48, 27, true);
    SUCCEEDS("set --; for look in '" SOURCE_FOLDER
             "'/examples/*.look; do set -- \"$@\" -e \"$look\"; "
             "grep -q \"${look##*/}\" '" SOURCE_FOLDER "/docs/looks.md' || exit; done; "
             "afterglow render in.png \"$@\" --check --time 1 -o out.png && echo $(($# / 2))");
    ck_assert_int_ge(strtol(printed, NULL, 10), 6);
}
