/* What a video keeps on its way through the command. */
#include "cli/support.h"
#include "video/support.h"

#include <stdio.h>
#include <stdlib.h>

static const char *render(const char *arguments, const char *path) {
    static char command[1024];
    snprintf(command, sizeof command, "afterglow render %s -o %s", arguments, path);
    return command;
}

static double length_of(const char *path) {
    return strtod(probed(path, "v", "format=duration"), NULL);
}

TEST_EACH(every_frame_keeps_its_own_time, 7) {
    const char *path =
        (const char *[]){"b.mp4", "b.mkv", "b.mov", "b.webm", "b.ts", "b.avi", "b.apng"}[run];
    make_timed_video("a.mp4", 90, "if(lt(N,50),N/30,5/3+(N-50)/120)", "");
    SUCCEEDS(render("a.mp4", path));
    double before[100], after[100];
    ck_assert_int_eq(probe_times("a.mp4", before, 100), 90);
    ck_assert_int_eq(probe_times(path, after, 100), 90);
    AgFootage *footage = open_footage(path, 0);
    for (int frame = 0; frame < 90; frame++) {
        ASSERT_NEAR(after[frame], before[frame], run == 0 || run == 2 ? 2e-6 : 1e-3);
        AgImage image = frame_of(footage, frame);
        ck_assert_int_eq(frame_number(&image), frame);
    }
}

TEST(a_range_and_a_rate_pick_from_uneven_frames) {
    make_timed_video("a.mkv", 90, "if(lt(N,50),N/30,5/3+(N-50)/120)", "");
    make_timed_video("b.mp4", 90, "if(lt(N,50),N/30,5/3+(N-50)/120)", "");
    COMPLAINS(0,
              "afterglow render a.mkv -o part.mp4 --frames 48:53 -o %d.png --frames 70:71 "
              "-o time.png --time 1.755; afterglow render a.mkv --fps 30 -o even.mp4; "
              "afterglow render a.mkv -e blend layer=b.mp4 mode=difference -o - | tr -d "
              "'\\0-\\17\\377' | wc -c",
              "'%d.png' cannot hold the source's uneven frame times");
    ck_assert_str_eq(printed, "0\n");
    double times[100];
    ck_assert_int_eq(probe_times("part.mp4", times, 100), 5);
    ASSERT_NEAR(times[4], 2 / 30.0 + 2 / 120.0, 1e-3);
    AgImage numbered = open_image("70.png"), timed = open_image("time.png");
    ck_assert(frame_number(&numbered) == 70 && frame_number(&timed) == 60);
    ASSERT_NEAR(probe_times("even.mp4", times, 100), 60.5, 0.5);
    ASSERT_NEAR(times[59], 59 / 30.0, 1e-6);
}

TEST_EACH(an_even_rate_stays_exact, 4) {
    const char *rate = (const char *[]){"60/1", "60000/1001", "1/2", "240/1"}[run];
    run_ffmpeg("-f lavfi -i testsrc2=s=32x32:r=%s -frames:v 120 a.%s", rate,
               run == 1 ? "mkv" : "mp4");
    SUCCEEDS("afterglow render a.* -o b.mp4");
    char expected[64];
    snprintf(expected, sizeof expected, "%s,%s,120", rate, rate);
    ck_assert_str_eq(probed("b.mp4", "v", "stream=r_frame_rate,avg_frame_rate,nb_frames"),
                     expected);
    ck_assert_str_eq(complained, "");
}

TEST_EACH(an_animations_last_frame_is_held_as_long, 5) {
    const char *path = (const char *[]){"b.gif", "b.apng", "b.webp", "b.mp4", "b.mkv"}[run];
    make_timed_video("a.gif", 4, "N*N/10", "-final_delay 150 -loop 2");
    SUCCEEDS(render("a.gif", path));
    AgFootage *footage = open_footage(path, 0);
    double seconds;
    ASSERT_OK(ag_footage_time(footage, 3, &seconds, &error));
    ASSERT_NEAR(seconds, 0.9, 1e-3);
    /* ffmpeg 4.4 can hold it in a video only by showing it again. */
    ck_assert_int_eq(count_frames(footage), 4 + (run >= 3 && strstr(keep_frames(), "vsync")));
    ASSERT_NEAR(ag_footage_info(footage).seconds, 2.4, 2e-3);
    if (run == 0)
        SUCCEEDS("grep -qaP 'NETSCAPE2.0\\x03\\x01\\x02\\x00' b.gif");
}

static void make_film(const char *path) {
    bool quicktime = strstr(path, ".mov");
    save_text(
        "a.srt",
        "1\n00:00:00,200 --> 00:00:00,400\nEarly\n\n2\n00:00:01,200 --> 00:00:01,600\nLate\n");
    save_text("tags", ";FFMETADATA1\ntitle=-i 100% \"caf\303\251\"\ncopyright=Mine\nshot=17\n"
                      "[CHAPTER]\nTIMEBASE=1/1000\nSTART=0\nEND=1500\ntitle=One\n"
                      "[CHAPTER]\nTIMEBASE=1/1000\nSTART=1500\nEND=2000\ntitle=Two\n");
    run_ffmpeg(
        "-f lavfi -i testsrc2=s=32x32:r=25:d=2 -f lavfi -i sine=d=2 -f lavfi -i sine=880:d=2 "
        "-i a.srt -i tags -map 0 -map 1 -map 2 -map 3 -map_metadata 4 -c:a aac "
        "-avoid_negative_ts disabled -metadata:s:a:1 language=%s -metadata:s:s:0 language=ger "
        "-timecode 01:02:03:04 %s %s",
        quicktime ? "fra" : "fre", quicktime ? "-c:s mov_text -movflags use_metadata_tags" : "",
        path);
}

#define LIST                                                            \
    "; ffprobe -v error -of default=nw=1 -show_chapters -show_entries " \
    "stream=codec_type:stream_tags:format_tags b.* | tr '\\n' ' ' | tr A-Z a-z"

TEST_EACH(tracks_subtitles_timecode_and_tags_are_kept, 8) {
    make_film(run % 2 ? "in.mov" : "in.mkv");
    const char *output =
        (const char *[]){"b.mp4" LIST, "b.mkv" LIST, "b.mov" LIST, "b.webm" LIST}[run / 2];
    SUCCEEDS(render("in.*", output));
    ck_assert_str_eq(complained, "");
    static const char *const kept[] = {"title=-i 100% \"caf\303\251\"",
                                       "copyright=mine",
                                       "shot=17",
                                       "timecode=01:02:03:04",
                                       "language=fr",
                                       "language=ger",
                                       "title=two",
                                       "codec_type=subtitle"};
    for (int i = 0; i < AG_COUNT(kept); i++)
        ASSERT_CONTAINS(printed, kept[i]);
    ASSERT_CONTAINS(strstr(printed, "codec_type=audio") + 1, "codec_type=audio");
    SUCCEEDS("ffmpeg -v error -i b.* -f srt -");
    ASSERT_CONTAINS(printed, "Late");
}

TEST_EACH(a_range_moves_the_subtitles_the_chapters_and_the_timecode, 4) {
    make_film(run % 2 ? "in.mov" : "in.mkv");
    SUCCEEDS(render("in.* --frames 25:45", run / 2 ? "b.mkv" LIST : "b.mp4" LIST));
    ASSERT_CONTAINS(printed, "timecode=01:02:04:04");
    ASSERT_NEAR(strtod(strstr(printed, "end_time=") + strlen("end_time="), NULL), 0.5, 0.03);
    ASSERT_NEAR(length_of(run / 2 ? "b.mkv" : "b.mp4"), 0.8, 0.05);
    ck_assert_int_eq(count_frames(open_footage(run / 2 ? "b.mkv" : "b.mp4", 0)), 20);
    SUCCEEDS("ffmpeg -v error -i b.* -f srt -");
    ck_assert(strstr(printed, "00:00:00,2") && strstr(printed, "Late") &&
              !strstr(printed, "Early"));
}

TEST_EACH(strip_leaves_out_the_metadata_and_keeps_the_tracks, 2) {
    make_film(run ? "in.mov" : "in.mkv");
    SUCCEEDS(render("in.* --strip", run ? "b.mkv" LIST : "b.mp4" LIST));
    static const char *const gone[] = {":title", "copyright", "shot", "timecode", "chapter"};
    for (int i = 0; i < AG_COUNT(gone); i++)
        ck_assert_msg(!strstr(printed, gone[i]), "%s", printed);
    ck_assert(strstr(printed, "language=fr") && strstr(printed, "subtitle"));
}

TEST(what_a_container_cannot_hold_is_named) {
    make_film("in.mov");
    COMPLAINS(0, "afterglow render in.mov -o a.gif",
              "'a.gif' cannot hold the source's sound, subtitle track 1, ");
    ck_assert(strstr(complained, "title, ") && strstr(complained, "timecode, chapters"));
    COMPLAINS(0, "afterglow render in.mov -o a.flv", "sound track 2");
    COMPLAINS(0, "afterglow render in.mov -o a.avi", "subtitle track 1, shot, chapters");
    COMPLAINS(0, "afterglow render in.mov -o a.ts", "copyright");
    SUCCEEDS("afterglow render in.mov -o b.gif --strip");
    ck_assert_str_eq(complained,
                     "afterglow: 'b.gif' cannot hold the source's sound, subtitle track 1\n");
}

/* The second half begins with an SEI message that holds one pair of caption bytes. */
TEST(closed_captions_are_named_wherever_they_start) {
    run_ffmpeg("-f lavfi -i testsrc2=s=32x32:d=0.2 -bf 0 half.h264");
    COMPLAINS(
        0,
        "printf '\\0\\0\\0\\1\\6\\4\\16\\265\\0\\61GA94\\3\\101\\377\\374\\224\\40\\377\\200' | "
        "cat half.h264 - half.h264 >in.h264; afterglow render in.h264 -o a.mp4",
        "'a.mp4' cannot hold the source's closed captions\n");
    ck_assert_int_eq(count_frames(open_footage("a.mp4", 0)), 10);
}

TEST(ten_bit_pictures_and_24_bit_sound_keep_their_depth) {
    run_ffmpeg("-f lavfi -i color=s=32x32:d=0.2,format=yuv422p10le,lutyuv=y=506:u=512:v=512 "
               "-f lavfi -i aevalsrc=t/7:d=0.2 -c:v prores_ks -qscale:v 1 -c:a pcm_s24le in.mov");
    SUCCEEDS(
        "afterglow render in.mov -o a.mov -o a.mkv --quality 100 -o part.mkv --frames 0:3; "
        "sound() { ffmpeg -v error -i $1 -f s24le - >raw; head -c 9000 raw | cksum; }; "
        "for file in a.mov a.mkv part.mkv; do test \"$(sound in.mov)\" = \"$(sound $file)\"; done");
    ck_assert_str_eq(complained, "");
    for (int i = 0; i < 2; i++) {
        AgImage image = frame_of(open_footage(i ? "a.mkv" : "a.mov", 0), 1);
        ASSERT_NEAR(sample_at(&image, 9, 9, 1), (506 - 64) / 876.0 * 65535, 80);
    }
    COMPLAINS(0, "afterglow render in.mov -o a.mp4 --bits 8", "24-bit sound");
    ck_assert_str_eq(probed("a.mp4", "v", "stream=pix_fmt"), "yuv420p");
    COMPLAINS(0, "afterglow render in.mov -o a.avi", "bit depth");
    SUCCEEDS("afterglow render in.mov -o a.webm");
    ck_assert_str_eq(probed("a.webm", "v", "stream=pix_fmt"), "yuv420p10le");
    COMPLAINS(0, "afterglow render in.mov -o bars.webm --size 64x32",
              "bit depth beside its transparency");
    AgImage bars = frame_of(open_footage("bars.webm", 0), 0);
    ASSERT_NEAR(sample_at(&bars, 2, 9, 3), 0, 2);
}

/* The picture flashes and the sound beeps at 2.4 s. By then the sound has started late and had a
 * gap, or else the picture has started late. The check pays no heed to the sound's own times. */
TEST_EACH(sound_stays_in_step_through_a_late_start_and_a_gap, 8) {
    bool late_picture = run >= 6;
    const char *path = (const char *[]){"b.mp4", "b.mov", "b.avi"}[run % 3];
    run_ffmpeg(
        "-itsoffset %d -f lavfi -i 'color=s=16x16:d=3,geq=lum=16+219*gte(T\\,%g):cb=128:cr=128' "
        "-f lavfi -i 'aevalsrc=gte(t\\,%g)*sin(3000*t)/2:d=3:n=441' -af "
        "'asetpts=PTS+%d*(0.5+gte(T\\,0.5))/TB' "
        "%s -c:a aac in.%s",
        late_picture, 2.39 - late_picture, late_picture ? 2.4 : 0.9, !late_picture, keep_frames(),
        run % 2 ? "mkv" : "mp4");
    SUCCEEDS(render(run == 4 ? "in.* --frames 10:" : run == 3 ? "in.* --fps 30" : "in.*", path));
    SUCCEEDS("ffmpeg -nostdin -i b.* -vf blackdetect=d=0.1 -af asetpts=N/SR/TB,silencedetect=d=0.1 "
             "-f null -");
    const char *flash = strstr(complained, "black_end:"),
               *beep = strstr(complained, "silence_end:");
    ck_assert(flash && beep);
    double expected = run == 4 ? 2 : 2.4;
    ASSERT_NEAR(strtod(strchr(flash, ':') + 1, NULL), expected, 0.045);
    ASSERT_NEAR(strtod(strchr(beep, ':') + 1, NULL), expected, 0.045);
}

TEST(interlaced_video_stays_so_where_it_can) {
    run_ffmpeg("-f lavfi -i testsrc2=s=64x32:d=0.2 -vf setfield=bff -flags +ildct+ilme a.mp4");
    SUCCEEDS("afterglow render a.mp4 -o b.mp4 -o b.mov; for file in b.*; do "
             "ffprobe -v error -show_entries frame=interlaced_frame,top_field_first -of "
             "default=nw=1:nk=1 $file | sed -n 1,2p; done");
    ck_assert_str_eq(printed, "1\n0\n1\n0\n");
    COMPLAINS(0, "afterglow render a.mp4 -o c.mp4 --size 32x16", "interlacing");
}

TEST(a_damaged_source_is_refused_and_its_good_frames_can_be_had) {
    run_ffmpeg("-f lavfi -i testsrc2=s=96x64:d=2 a.gif");
    damage_file("a.gif", 0.5, 0);
    COMPLAINS(1, "afterglow render a.gif -o b.mp4", "'a.gif' is cut short or damaged");
    SUCCEEDS("test ! -e b.mp4; frame=$( (afterglow render a.gif -o b.mp4 || true) 2>&1 | grep -oP "
             "'frame \\K\\d+'); "
             "afterglow render a.gif -o b.mp4 --frames 0:$frame; echo $frame");
    ck_assert_int_eq(count_frames(open_footage("b.mp4", 0)), strtol(printed, NULL, 10));
}

TEST(a_sequence_keeps_its_numbers_and_one_layout_as_it_fades) {
    save_flat("s.1001.png", 16, 16, 0x804020ff);
    save_flat("s.1002.png", 16, 16, 0x80402080);
    SUCCEEDS("afterglow render s.%04d.png -o out.%04d.png -o out.%d.exr; echo out.*; "
             "afterglow render s.1001.png -o whole.png -o tiled.png --tile 8; "
             "for file in out.* whole.png tiled.png; do ffprobe -v error -show_entries "
             "stream=pix_fmt -of csv=p=0 $file; done");
    ck_assert_str_eq(printed, "out.1001.exr out.1001.png out.1002.exr out.1002.png\n"
                              "gbrapf32le\nrgba\ngbrapf32le\nrgba\nrgb24\nrgb24\n");
}

TEST(no_output_replaces_an_input_that_is_still_needed) {
    save_flat("in.png", 16, 16, 0x808080ff);
    save_flat("l1001.png", 16, 16, 0x804020ff);
    save_flat("l1002.png", 16, 16, 0x204080ff);
    SUCCEEDS("mkdir links; ln -s ../l1002.png links/0.png; "
             "ffmpeg -v error -f lavfi -i color=s=16x16:d=0.2 -f lavfi -i sine=d=0.2 a.mp4; cksum "
             "l1* a.mp4 >sums");
    static const char *const wrong[][2] = {
        {"in.png -e blend layer=l%d.png --frames 2", "l%d.png"},
        {"in.png depth=l%04d.png -e fog --frames 2", "./l%d.png"},
        {"l%d.png", "l1%03d.png"},
        {"l%d.png", "l1002.png -o b.png"},
        {"in.png -e blend layer=l%d.png --frames 2", "links/%d.png"},
        {"in.png -e blend layer=a.mp4 --frames 2", "a.mp4 -o b.mp4"},
        {"in.png --sound a.mp4 --frames 2", "a.mp4 -o b.mp4"},
        {"a.mp4 -e bloom", "a.mp4 --dump"},
    };
    for (int i = 0; i < AG_COUNT(wrong); i++)
        COMPLAINS(2, render(wrong[i][0], wrong[i][1]), "while it is still needed");
    SUCCEEDS("cksum l1* a.mp4 | cmp - sums; afterglow render l%d.png -o l%05d.png; "
             "afterglow render in.png --sound a.mp4 --frames 2 -o b.mp4 -o a.mp4");
}

TEST(every_kind_of_video_asks_a_still_for_a_length) {
    save_flat("in.png", 16, 16, 0x808080ff);
    COMPLAINS(2, "afterglow render in.png -o a.ts", "--frames");
    COMPLAINS(2, "afterglow render in.png -o a.FLV", "--frames");
    SUCCEEDS("afterglow render in.png -o a.gif");
}
