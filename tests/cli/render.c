/* Stills, files and failures. */
#include "cli/support.h"

#include <signal.h>
#include <unistd.h>

TEST_EACH(no_effects_keep_the_codes_the_size_and_the_transparency, 2) {
    AgImage in = noise_image(259, 37, AG_FORMAT_SRGBA8, 1, false);
    for (int x = 0; x < in.width; x++)
        for (int y = 0; y < in.height; y++)
            bytes_at(&in, x, y)[3] = (uint8_t)(x % 256);
    memset(bytes_at(&in, 0, 0), 0, 4);
    ASSERT_OK(ag_image_save(&in, "in.png", &error));
    SUCCEEDS(run ? "afterglow render in.png -o out.png --gles"
                 : "afterglow render in.png -o out.png");
    ck_assert(!*printed && !*complained);
    AgImage out = open_image("out.png");
    ck_assert(out.width == 259 && out.height == 37);
    /* What has no alpha has no colour. */
    for (int y = 0; y < in.height; y++)
        for (int x = 0; x < in.width; x += 256)
            memset(bytes_at(&in, x, y), 0, 3), memset(bytes_at(&out, x, y), 0, 3);
    ASSERT_NEAR(worst_difference(&in, &out), 0, 0);
}

TEST(blur_turns_an_edge_into_the_error_function) {
    AgImage in = new_image(97, 21, AG_FORMAT_SRGBA8);
    for (int y = 0; y < in.height; y++)
        for (int x = 0; x < in.width; x++)
            memcpy(bytes_at(&in, x, y), (uint8_t[]){x < 40 ? 0 : 255, 0, 0, 255}, 4);
    ASSERT_OK(ag_image_save(&in, "in.png", &error));
    SUCCEEDS("afterglow render in.png -e blur sigma=8 -o out.png");
    AgImage out = open_image("out.png");
    for (int x = 0; x < out.width; x++)
        ASSERT_NEAR(to_linear(bytes_at(&out, x, 9)[0] / 255.0),
                    0.5 + 0.5 * erf((x + 0.5 - 40) / 8 / sqrt(2)), 0.01);
}

TEST(awkward_names_are_plain_files) {
    AgImage in = save_noise("in.png", 9, 5, true);
    SUCCEEDS("for name in 'caf\303\251 au lait.PNG' '-e.png' 'a=b.png' '100%.png' '%s%n.png'; do "
             "cp in.png \"./$name\"; afterglow render \"$name\" -o \"$name\"; "
             "afterglow render \"$name\" -o - >>all; done; "
             "cp in.png 5%d.png; afterglow render 5%d.png -o 6%.png; "
             "test $(wc -c <all) = 900 && test $(ls -A | wc -l) = 9");
    AgImage out = open_image("6%.png");
    ASSERT_NEAR(worst_difference(&in, &out), 0, 0);
}

TEST(each_output_has_its_own_options) {
    save_flat("in.png", 20, 10, 0xff000080);
    SUCCEEDS("afterglow render in.png -o deep.png --bits 16 -o inch.png --size 1x1in --dpi 30 "
             "-o white.png --size 8x8 --supersample 2 --background '#ffffff' -o float.exr");
    ck_assert_int_eq(open_image("deep.png").format, AG_FORMAT_SRGBA16);
    AgImage inch = open_image("inch.png"), white = open_image("white.png");
    ck_assert(inch.width == 30 && inch.height == 30);
    assert_rgba_at(&inch, 15, 15, 0xff000080, 1);
    assert_rgba_at(&inch, 15, 1, 0x00000000, 1);
    assert_rgba_at(&white, 4, 4, 0xffbbbbff, 1);
    assert_rgba_at(&white, 4, 0, 0xffffffff, 1);
    AgImage linear = open_image("float.exr");
    ASSERT_NEAR(floats_at(&linear, 3, 3)[0], 128 / 255.0, 1e-3);

    SUCCEEDS("afterglow render in.png --fit cover --size 8x8 -o cover.png");
    AgImage cover = open_image("cover.png");
    assert_rgba_at(&cover, 4, 0, 0xff000080, 1);
}

TEST(quality_and_seed_reach_the_file) {
    save_noise("in.png", 61, 33, true);
    SUCCEEDS("afterglow render in.png -o low.jpg --quality 10 -o high.jpg --quality 95; "
             "test $(($(wc -c <low.jpg) * 2)) -lt $(wc -c <high.jpg); "
             "grain() { afterglow render in.png -e grain --seed $1 -o - | cksum; }; "
             "test \"$(grain 1)\" = \"$(grain 1)\" && test \"$(grain 1)\" != \"$(grain 2)\"");
}

TEST(timings_show_what_is_fused) {
    save_noise("in.png", 31, 17, true);
    COMPLAINS(0, "afterglow render in.png -e exposure stops=1 -e vignette -o a.png --timings",
              "exposure + vignette");
    ASSERT_CONTAINS(complained, "31x17");
    COMPLAINS(
        0, "afterglow render in.png -e exposure stops=1 -e vignette -o a.png --timings --no-fuse",
        "vignette");
    ck_assert(!strstr(complained, "exposure + vignette"));
}

TEST(failures_have_a_status_and_a_cause_and_leave_the_old_file) {
    save_noise("in.png", 9, 5, true);
    save_text("out.png", "old");
    COMPLAINS(2, "afterglow", "--help");
    COMPLAINS(2, "afterglow render in.png -e blurr -o out.png", "blur,");
    COMPLAINS(2, "afterglow render in.png -e blur sigm=1 -o out.png", "sigma");
    COMPLAINS(2, "afterglow render in.png -e blur sigma=wide -o out.png", "wide");
    COMPLAINS(2, "afterglow render in.png sigma=1 -e blur -o out.png", "depth");
    COMPLAINS(2, "afterglow render in.png -e look.cube -o out.png", "-e lut file=look.cube");
    COMPLAINS(2, "afterglow render in.png -o out.png --background red?", "#ffffff");
    COMPLAINS(2, "afterglow render in.png -o out.mp4", "--frames");
    COMPLAINS(2, "afterglow render in.png -o out.png -o later.pgn", "later.pgn");
    COMPLAINS(2, "afterglow render in.png -o out.png -o later.jpg --bits 16", "16-bit");
    COMPLAINS(1, "afterglow render in.png -o out.png -o gone/later.png", "folder");
    COMPLAINS(1, "afterglow render gone.png -o out.png", "gone.png");
    COMPLAINS(1, "afterglow render in.png -e gone.fs -o out.png", "gone.fs");
    COMPLAINS(1, "afterglow render out.png -o in.png", "out.png");
    COMPLAINS(1, "afterglow render in.png -o gone/out.png", "folder");
    COMPLAINS(1, "afterglow render in.png -o out.png --device 99", "0: ");
    COMPLAINS(1, "afterglow render in.png -o - >/dev/full", "space");
    COMPLAINS(1, "afterglow render in.png -o - >&-", "standard output");
    COMPLAINS(2, "afterglow render in.png -o out.png --size 70000x1", "65500");
    COMPLAINS(1, "afterglow effects >/dev/full", "space");
    SUCCEEDS("ls -A; cat out.png");
    ck_assert_str_eq(printed, "in.png\nout.png\nold");
}

TEST_EACH(a_signal_leaves_no_partial_file, 2) {
    save_noise("in.png", 64, 36, true);
    signal(SIGINT, SIG_DFL);
    pid_t process =
        start_command(run ? "exec afterglow render in.png --frames 0:10000000 -o out.mp4"
                          : "exec afterglow render in.png --size 60000x60000 -o out.png");
    wait_until("test -s .afterglow-*");
    int number = run ? SIGTERM : SIGINT;
    kill(process, number);
    kill(process, number);
    ck_assert_int_eq(finish_command(process), -number);
    SUCCEEDS("ls -A");
    ck_assert_str_eq(printed, "in.png\n");
}

TEST(a_closed_pipe_ends_the_run) {
    save_noise("in.png", 64, 36, true);
    COMPLAINS(1, "afterglow render in.png --frames 0:10000000 -o - | head -c 4 >first", "pipe");
}

TEST(progress_shows_on_a_terminal_and_raw_pixels_do_not) {
    save_noise("in.png", 8, 8, true);
    SUCCEEDS("script -qefc 'echo $$ >id; exec afterglow render in.png --frames 0:10000000 "
             "-o out.mp4' log </dev/null & "
             "until grep -qs '% .* left .*frame' log; do kill -0 $!; sleep 0.05; done; "
             "kill $(cat id); ! wait $!");
    ENDS(2, "script -qec 'afterglow render in.png -o -' log </dev/null");
    ASSERT_CONTAINS(printed, "to a pipe or a file");
}

TEST(effects_info_and_version_describe_the_program) {
    SUCCEEDS(
        "for name in $(afterglow effects | cut -d ' ' -f 1); do afterglow effects $name; done");
    ASSERT_CONTAINS(printed, "  sigma=");
    ASSERT_CONTAINS(printed, "reinhard, aces");
    COMPLAINS(2, "afterglow effects blurr", "blur,");
    SUCCEEDS("afterglow info --gles");
    ASSERT_CONTAINS(printed, "  0: ");
    ASSERT_CONTAINS(printed, "OpenGL ES");
    SUCCEEDS("afterglow --version | grep -x 'afterglow [0-9.]*'");
}
