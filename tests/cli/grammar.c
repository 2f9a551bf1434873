#include "cli/request.h"
#include "support/test.h"

#include <stdio.h>

static Request request;

/* Words have spaces between them, and an underscore alone is an empty one. */
static AgStatus parse(const char *line) {
    static char text[8192], *words[1024];
    snprintf(text, sizeof text, "%s", line);
    int count = 1;
    for (char *word = strtok(text, " "); word; word = strtok(NULL, " "))
        words[count++] = word + (strcmp(word, "_") == 0);
    request_free(&request);
    return request_parse(&request, count, words, &error);
}

static void assert_setting(int index, int stage, const char *key, const char *value) {
    ck_assert_int_eq(request.settings[index].stage, stage);
    ck_assert_str_eq(request.settings[index].key, key);
    ck_assert_str_eq(request.settings[index].value, value);
}

TEST(a_setting_belongs_to_the_stage_before_it) {
    ASSERT_OK(parse("render a=b.png depth=z=1.exr -e blur --gles sigma=8 -e x.fs -o o.png k=-1"));
    ck_assert_int_eq(request.stage_count, 3);
    ck_assert_str_eq(request.stages[0], "a=b.png");
    ck_assert_str_eq(request.stages[2], "x.fs");
    ck_assert_int_eq(request.setting_count, 3);
    assert_setting(0, 0, "depth", "z=1.exr");
    assert_setting(1, 1, "sigma", "8");
    assert_setting(2, 2, "k", "-1");
    ck_assert(request.renderer.gles);
}

TEST_EACH(the_source_may_begin_with_a_dash_or_come_last, 4) {
    const char *lines[][2] = {
        {"render -a.png -o -b.png", "-a.png"},
        {"render -- --size -o -b.png", "--size"},
        {"render -e blur sigma=1 -o -b.png -- a=b.png", "a=b.png"},
        {"render -e blur sigma=1 -o -b.png a.png", "a.png"},
    };
    ASSERT_OK(parse(lines[run][0]));
    ck_assert_str_eq(request.stages[0], lines[run][1]);
    ck_assert_str_eq(request.outputs[0].job.path, "-b.png");
}

TEST(an_option_belongs_to_the_output_before_it_or_to_all) {
    ASSERT_OK(parse("render a.png --size=2x1in --frames 3:9 -o 1.png --dpi 50 -o 2.png "
                    "-o 3.png --time 1.5 --size 7x5 --bits 16 --fps 30000/1001"));
    const Output *outputs = request.outputs;
    ck_assert_int_eq(outputs[0].job.view.width, 100);
    ck_assert_int_eq(outputs[1].job.view.width, 600);
    ck_assert_int_eq(outputs[2].job.view.width, 7);
    ck_assert(outputs[1].span == SPAN_FRAMES && outputs[1].first == 3 && outputs[1].end == 9);
    ck_assert(outputs[2].span == SPAN_TIME && outputs[2].time == 1.5);
    ck_assert(outputs[0].job.bits != 16 && outputs[2].job.bits == 16);
    ck_assert(request.fps == 30000.0 / 1001);
}

TEST(frames_have_two_short_forms) {
    ASSERT_OK(parse("render a.mp4 -o 1.png --frames 12 -o 2.png --frames 12:"));
    ck_assert(request.outputs[0].first == 0 && request.outputs[0].end == 12);
    ck_assert(request.outputs[1].first == 12 && request.outputs[1].end == AG_UNTIL_THE_END);
}

TEST_EACH(help_needs_nothing_else, 4) {
    ASSERT_OK(parse((const char *[]){"--help", "help render", "view -h", "render a -h x"}[run]));
    ck_assert_int_eq(request.command, HELP);
}

TEST(wrong_usage_is_named) {
    static const char *const cases[][2] = {
        {"", "no command"},
        {"rendr", "render, view, effects and info"},
        {"render", "needs a SOURCE"},
        {"render a.png", "-o OUT"},
        {"render a.png b.png", "'b.png' is not KEY=VALUE"},
        {"render a.png =1", "not KEY=VALUE"},
        {"render a.png -- b.png", "too many"},
        {"render a.png --", "needs a file"},
        {"render - -o a.png", "must be a file"},
        {"render a.png -o", "-o needs a value"},
        {"render a.png -o _", "-o needs a value"},
        {"render a.png -e -o b.png", "-e needs a value"},
        {"render a.png -o --size 3x3", "-o needs a value"},
        {"render a.png -o b.png -o b.png", "twice"},
        {"render a.png --sise 3x3", "--size, --crop"},
        {"render a.png --gles=1", "takes no value"},
        {"render a.png -o b.png --size big", "big"},
        {"render a.png --bits 12", "8 or 16"},
        {"render a.png --frames 5:5", "A below B"},
        {"render a.png --frames -1:5", "A below B"},
        {"render a.png --frames 0:99999999999999999999", "A below B"},
        {"render a.png --frames 0:5 --time 1", "give one"},
        {"render a.png --time nan", "seconds"},
        {"render a.png --time 1e999", "seconds"},
        {"render a.png --fps 1/0", "30000/1001"},
        {"render a.png --fps 0", "30000/1001"},
        {"render a.png --quality 101", "1 to 100"},
        {"render a.png --seed 4294967296", "4294967295"},
        {"render a.png --fit fill", "contain or cover"},
        {"render a.png --date 2030-02-30", "local time"},
        {"view a.png -o b.png", "view has no option '-o'"},
        {"view a.png --bits 16", "view has no option"},
        {"effects blur bloom", "too many"},
        {"info x", "too many"},
    };
    for (int i = 0; i < AG_COUNT(cases); i++)
        ASSERT_FAILS(parse(cases[i][0]), AG_ERROR_INVALID, cases[i][1]);
}

TEST_EACH(effects_and_outputs_are_limited, 2) {
    char line[8192] = "render a.png -o b.png";
    int room = run ? MAX_OUTPUTS - 1 : MAX_STAGES - 1;
    for (int i = 0; i <= room; i++) {
        ASSERT_OK(parse(line));
        snprintf(line + strlen(line), 16, " -%c %d", "eo"[run], i);
    }
    ASSERT_FAILS(parse(line), AG_ERROR_INVALID, "at most");
}
