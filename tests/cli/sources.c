/* Sources and inputs of every kind. */
#include "cli/support.h"

#include <stdlib.h>

static const char clock_shader[] =
    "void mainImage(out vec4 color, vec2 pixel) {\n"
    "    color = vec4(iTime / 10.0, float(iFrame) / 255.0, iDate.z / 255.0, 1.0);\n"
    "}\n";

static void save_sequence(void) {
    save_flat("in_07.png", 16, 8, 0xff0000ff);
    save_flat("in_08.png", 16, 8, 0x00ff00ff);
    save_flat("in_09.png", 16, 8, 0x0000ffff);
}

TEST(a_sequence_goes_to_a_sequence_an_image_or_a_pipe) {
    save_sequence();
    SUCCEEDS("afterglow render in_%02d.png -o all_%d.png -o last.png -o part_%03d.png --frames 1: "
             "-o - --size 1x1 --fit cover | od -An -tx1; echo all* part*");
    ck_assert_str_eq(printed, " ff 00 00 ff 00 ff 00 ff 00 00 ff ff\n"
                              "all_7.png all_8.png all_9.png part_008.png part_009.png\n");
    AgImage last = open_image("last.png"), part = open_image("part_008.png");
    assert_rgba_at(&last, 3, 3, 0x0000ffff, 1);
    assert_rgba_at(&part, 3, 3, 0x00ff00ff, 1);
}

TEST(a_video_keeps_its_rate_its_length_and_its_sound) {
    SUCCEEDS(
        "ffmpeg -v error -f lavfi -i color=red:64x36:r=24:d=0.5 -f lavfi -i sine=d=0.5 in.mp4; "
        "afterglow render in.mp4 -e blur -o out.mp4; "
        "ffprobe -v error -show_entries stream=codec_type,r_frame_rate,nb_frames -of csv "
        "out.mp4");
    ASSERT_CONTAINS(printed, "video,24/1,12");
    ASSERT_CONTAINS(printed, "audio");
}

TEST(an_exr_keeps_light_above_white) {
    AgImage in = new_image(3, 1, AG_FORMAT_RGBA32F);
    memcpy(floats_at(&in, 1, 0), (float[]){8, 2.88f, 0, 1}, sizeof(float[4]));
    ASSERT_OK(ag_image_save(&in, "in.exr", &error));
    SUCCEEDS("afterglow render in.exr -e exposure stops=-4 -o out.png --bits 8");
    AgImage out = open_image("out.png");
    assert_rgba_at(&out, 1, 0, 0xbc7600ff, 1);
}

TEST(a_shader_sees_the_time_the_frame_and_the_date) {
    save_text("clock.glsl", clock_shader);
    SUCCEEDS("afterglow render clock.glsl -o first.png -o time.png --size 5x3 --time 4 "
             "-o frame.png --size 5x3 --frames 21 --fps 10 --date 2030-06-21");
    AgImage first = open_image("first.png"), time = open_image("time.png"),
            frame = open_image("frame.png");
    ck_assert(first.width == 1920 && first.height == 1080);
    assert_rgba_at(&first, 1919, 0, 0x000015ff, 1);
    assert_rgba_at(&time, 1, 1, 0x662815ff, 1);
    assert_rgba_at(&frame, 1, 1, 0x331415ff, 1);
}

TEST(an_isf_file_takes_keys_and_moving_images) {
    save_sequence();
    save_flat("grey.png", 6, 4, 0x404040ff);
    save_text("add up.fs",
              "/*{\"DESCRIPTION\": \"Adds\", \"INPUTS\": [{\"NAME\": \"inputImage\", \"TYPE\": "
              "\"image\"}, {\"NAME\": \"other\", \"TYPE\": \"image\"}, {\"NAME\": \"level\", "
              "\"TYPE\": \"float\", \"DEFAULT\": 1}]}*/\n"
              "void main() {\n"
              "    gl_FragColor = IMG_THIS_PIXEL(inputImage) + level * IMG_THIS_PIXEL(other);\n"
              "}\n");
    SUCCEEDS("afterglow render grey.png -e 'add up.fs' other=in_%02d.png level=0.2 --frames 4:5 "
             "-o out.png; afterglow effects 'add up.fs'");
    AgImage out = open_image("out.png");
    assert_rgba_at(&out, 2, 2, 0x407340ff, 1);
    ASSERT_CONTAINS(printed, "(a filter): Adds");
    ASSERT_CONTAINS(printed, "level=1");
    COMPLAINS(2, "afterglow render 'add up.fs' -o out.png", "inputImage=FILE");
}

TEST(a_shader_hears_a_sound_file_that_its_video_keeps) {
    save_text("ear.fs", "/*{\"INPUTS\": [{\"NAME\": \"wave\", \"TYPE\": \"audio\"}]}*/\n"
                        "void main() {\n"
                        "    gl_FragColor = vec4(IMG_NORM_PIXEL(wave, vec2(0.5)).rrr, 1.0);\n"
                        "}\n");
    SUCCEEDS("ffmpeg -v error -f lavfi -i 'aevalsrc=0.6*gte(t\\,1)|0.6*gte(t\\,1):d=2' step.wav; "
             "afterglow render ear.fs wave=step.wav --size 16x16 -o quiet.png --time 0.5 "
             "-o loud.png --time 1.9 -o out.mp4 --frames 10; "
             "ffprobe -v error -show_entries stream=codec_type out.mp4");
    AgImage quiet = open_image("quiet.png"), loud = open_image("loud.png");
    assert_rgba_at(&quiet, 1, 1, 0x808080ff, 1);
    assert_rgba_at(&loud, 1, 1, 0xccccccff, 1);
    ASSERT_CONTAINS(printed, "audio");
    COMPLAINS(1, "afterglow render ear.fs --sound gone.wav -o out.png", "gone.wav");
}

TEST(a_broken_shader_is_named_by_file_and_line) {
    save_text("bad.glsl", "void mainImage(out vec4 c, vec2 p) {\n    c = nonsense;\n}\n");
    COMPLAINS(1, "afterglow render bad.glsl -o out.png", "bad.glsl:2");
    save_text("nan.fs", "/*{\"PASSES\": [{\"TARGET\": \"a\", \"FLOAT\": true}, {}]}*/\n"
                        "void main() { gl_FragColor = vec4(sqrt(TIME - 1.0)); }\n");
    COMPLAINS(1, "afterglow render nan.fs --size 5x3 --check -o out.png", "NaN");
    SUCCEEDS("test ! -e out.png");
}

TEST(depth_comes_from_distances_or_from_grey) {
    save_flat("in.png", 6, 4, 0xffffffff);
    AgImage distances = new_image(6, 4, AG_FORMAT_R32F);
    for (int i = 0; i < 24; i++)
        ((float *)distances.pixels)[i] = (float)(i + 1);
    ASSERT_OK(ag_image_save(&distances, "z.exr", &error));
    save_flat("z_0.png", 6, 4, 0x333333ff);
    save_flat("z_1.png", 6, 4, 0x666666ff);
    SUCCEEDS("show='-e depth-linearize near=0 far=100'; "
             "afterglow render in.png depth=z.exr $show -o a.exr; "
             "afterglow render in.png depth=z_%d.png range=60,10 $show --frames 2 -o b%d.exr");
    AgImage a = open_image("a.exr"), first = open_image("b0.exr"), second = open_image("b1.exr");
    for (int i = 0; i < 24; i++)
        ASSERT_NEAR(floats_at(&a, i % 6, i / 6)[0], (i + 1) / 100.0, 1e-3);
    ASSERT_NEAR(floats_at(&first, 1, 1)[0], 0.5, 1e-3);
    ASSERT_NEAR(floats_at(&second, 1, 1)[0], 0.4, 1e-3);
    COMPLAINS(2, "afterglow render in.png -e depth-linearize -o out.png", "depth=FILE");
}

TEST(a_range_with_history_has_the_same_bytes_alone) {
    save_sequence();
    SUCCEEDS("afterglow render in_%02d.png -e feedback half_life=0.1 -o all_%d.png "
             "-o alone_%d.png --frames 2:3; cmp all_9.png alone_9.png");
    AgImage alone = open_image("alone_9.png");
    ASSERT_NEAR(to_linear(bytes_at(&alone, 8, 4)[0] / 255.0), pow(0.5, 2 / 30.0 / 0.1), 0.01);
}

TEST(a_source_is_not_replaced_while_it_is_needed) {
    save_flat("1.png", 16, 16, 0x804020ff);
    save_flat("2.png", 16, 16, 0x204080ff);
    COMPLAINS(2, "afterglow render %d.png -o ./%d.png", "replace the source");
    SUCCEEDS("mkdir d.png; afterglow render %d.png -o d.png/%d.png -o a.mp4");
    COMPLAINS(2, "afterglow render a.mp4 -o ./a.mp4 -o b.mp4", "replace the source");
    COMPLAINS(1, "afterglow render a.mp4 -o b.mp4 -o d.png", "directory");
    SUCCEEDS("afterglow render a.mp4 -e blur -o a.mp4; ls");
    ck_assert_str_eq(printed, "1.png\n2.png\na.mp4\nd.png\n");
}

/* As in a broadcast, one track starts late. A flash and a beep come together. */
TEST_EACH(sound_keeps_in_step_in_a_transport_stream, 2) {
    double picture_start = run ? 0.4 : 0, sound_start = 0.4 - picture_start;
    run_ffmpeg(
        "-itsoffset %g -f lavfi -i 'color=s=16x16:d=1.5,geq=lum=16+219*gte(T\\,%g):cb=128:cr=128' "
        "-itsoffset %g -f lavfi -i 'aevalsrc=gte(t\\,%g)*sin(3000*t):d=1.5' -c:a aac "
        "a.ts",
        picture_start, 1 - picture_start, sound_start, 1 - sound_start);
    SUCCEEDS("afterglow render a.ts -o a.mp4; ffmpeg -nostdin -i a.mp4 -vf blackdetect=d=0.1 "
             "-af silencedetect=d=0.1 -f null -");
    const char *flash = strstr(complained, "black_end:"),
               *beep = strstr(complained, "silence_end:");
    ck_assert(flash && beep);
    ASSERT_NEAR(strtod(strchr(flash, ':') + 1, NULL), strtod(strchr(beep, ':') + 1, NULL), 0.045);
}
