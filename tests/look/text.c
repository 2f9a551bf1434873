#include "support/test.h"

#include "base/text.h"
#include "system/input.h"

#include <afterglow/look.h>

#include <stdlib.h>

static AgLook *look;

static void destroy(void *made) {
    ag_look_destroy(made);
}

static AgStatus load_blank(void *user, AgEffect *effect, const char *key, const char *path,
                           AgError *failure) {
    (void)user, (void)path;
    return ag_effect_set(effect, key, ag_sampler(ag_texture(1, 1, AG_FORMAT_RGBA8)), failure);
}

static void open_look(void) {
    ASSERT_OK(ag_look_create(&look, (AgLookLoader){.load_texture = load_blank}, &error));
    after_test(destroy, look);
}

static const char *text_of_look(void) {
    char *text;
    ASSERT_OK(ag_look_to_text(look, &text, &error));
    after_test(free, text);
    return text;
}

static const char clean[] = "version 1\n"
                            "lut file=\"Kodak 2383.cube\" mix=0.6\n"
                            "vignette center=0.4,0.6 color=#e09a10\n"
                            "exposure stops=(0.5 * bass)\n";

TEST(text_as_people_type_it_reads_the_same) {
    static const char *const typed[] = {
        clean,
        "\xef\xbb\xbfversion 1\r\n\r\nlut file='Kodak 2383.cube' mix=0.6\r\n"
        "vignette center=0.4,0.6 color=#e09a10\r\nexposure stops=(0.5 * bass)",
        "# Bob's look\rlut mix=.60 file=Kodak' '2383.cube # warm (a little\r"
        "\tvignette\tcolor = #E09A10  center = 0.4, 0.6 \rexposure \"stops\"=\"(0.5 * bass)\"\r",
        "lut\xc2\xa0"
        "file=\xe2\x80\x9cKodak 2383.cube\xe2\x80\x9d mix=0 .. 1 mix=6e-1\n"
        "vignette center=0.4 ,0.6 color=e09a10 amount=0.75\n\n\nexposure stops=(0.5\t* bass)\n#",
    };
    open_look();
    for (int i = 0; i < AG_COUNT(typed); i++) {
        ASSERT_OK(ag_look_parse(look, typed[i], &error));
        ck_assert_str_eq(text_of_look(), clean);
    }
}

TEST(a_mistake_gives_its_line_and_the_last_good_look_stays) {
    static const char *const cases[][2] = {
        {"blur\r\n\r\nblom", "line 3: there is no effect \"blom\" (did you mean \"bloom\"?)"},
        {"#\rblur sigam=2", "line 2: effect \"blur\" has no parameter \"sigam\""},
        {"vignette amount=0,5", "line 1: effect \"vignette\": \"amount\" takes a number"},
        {"blur bloom", "line 1: \"bloom\" is not KEY=VALUE"},
        {"blur\n  sigma=2", "line 2: \"sigma=2\" is no effect"},
        {"lut file=\"a\nb\"", "line 1: the quote \" is not closed"},
        {"lut file=", "takes a file"},
        {"blur sigma=(t\n)", "line 1: a bracket is not closed"},
        {"blur\nversion 1", "line 2: the version goes on a line before"},
        {"version one", "as in \"version 1\""},
        {"film.cube", "use lut file=film.cube"},
        {"other.look", "cannot hold another"},
    };
    open_look();
    ASSERT_OK(ag_look_parse(look, clean, &error));
    for (int i = 0; i < AG_COUNT(cases); i++)
        ASSERT_FAILS(ag_look_parse(look, cases[i][0], &error), AG_ERROR_INVALID, cases[i][1]);
    ASSERT_FAILS(ag_look_parse(look, "version 2\nnew", &error), AG_ERROR_UNSUPPORTED, "version 2");
    ASSERT_FAILS(ag_look_parse(look, "glow.fs", &error), AG_ERROR_UNSUPPORTED, "'glow.fs'");
    ck_assert_int_eq(ag_look_parse(look, "blom", NULL), AG_ERROR_INVALID);
    ck_assert_str_eq(text_of_look(), clean);
}

TEST(any_file_name_is_written_so_that_it_reads_back) {
    static const char *const names[] = {
        "it's \"a\" (b.png",         "#1.png",    "a=b,", "..\\c)(.png",
        "\xe2\x80\x9cq\xc2\xa0.png", " x (1).png"};
    open_look();
    for (int i = 0; i < AG_COUNT(names); i++) {
        ASSERT_OK(ag_look_parse(look, "blend mix=0.5", &error));
        ASSERT_OK(ag_look_set(look, 0, "layer", names[i], &error));
        ASSERT_OK(ag_look_parse(look, text_of_look(), &error));
        ck_assert_str_eq(ag_look_get(look, 0, "layer"), names[i]);
    }
    ASSERT_OK(ag_look_set(look, 0, "layer", "a\nblur", &error));
    ASSERT_FAILS(ag_look_to_text(look, &(char *){0}, &error), AG_ERROR_INVALID, "line break");
}

TEST(effects_made_in_c_are_written_as_they_are_now) {
    open_look();
    AgEffect blur = ag_effect("blur");
    AgValue both = {AG_TYPE_LENGTH, .length = {3, 0.02f}};
    ASSERT_OK(ag_effect_set(&blur, "sigma", both, &error));
    for (int i = 0; i < 3; i++)
        ASSERT_OK(ag_look_add_effect(look, &blur, &error));
    ag_look_effect(look, 1)->enabled = false;
    ag_look_omit(look, 2);
    ck_assert_str_eq(text_of_look(), "version 1\nblur sigma=2%+3\n# blur sigma=2%+3\n");
    ASSERT_OK(ag_look_parse(look, text_of_look(), &error));
    ASSERT_NEAR(ag_effect_get(ag_look_effect(look, 0), "sigma").length.pixels, 3, 0);

    ASSERT_OK(ag_look_parse(look, "vignette color=16,-16,0", &error));
    ck_assert_str_eq(text_of_look(), "version 1\nvignette color=16,-16,0\n");
    ASSERT_OK(ag_effect_set(ag_look_effect(look, 0), "color", ag_color((AgColor){1e4f, 0, 0, 1}),
                            &error));
    ASSERT_FAILS(ag_look_to_text(look, &(char *){0}, &error), AG_ERROR_INVALID, "\"color\" takes");

    AgRenderTarget target = ag_render_target(4, 4);
    ASSERT_OK(ag_look_parse(look, "blend layer=a.png", &error));
    ASSERT_OK(ag_effect_set(ag_look_effect(look, 0), "layer", ag_sampler(ag_target_color(&target)),
                            &error));
    ASSERT_FAILS(ag_look_to_text(look, &(char *){0}, &error), AG_ERROR_INVALID, "not from a file");
}

TEST(effects_keep_their_ids_from_one_text_to_the_next) {
    open_look();
    ASSERT_OK(ag_look_parse(look, "feedback\nblur\nfeedback", &error));
    AgId first = ag_look_effect(look, 0)->id, second = ag_look_effect(look, 2)->id;
    ASSERT_OK(ag_look_parse(look, "grain\nfeedback\nfeedback\nfeedback", &error));
    ck_assert_uint_eq(ag_look_effect(look, 1)->id, first);
    ck_assert_uint_eq(ag_look_effect(look, 2)->id, second);
    ck_assert_uint_gt(ag_look_effect(look, 3)->id, second);
    ck_assert_ptr_null(ag_look_effect(look, 4));
}

static AgValue value_of(int index, const char *key) {
    return ag_effect_get(ag_look_effect(look, index), key);
}

TEST(a_file_of_version_1_means_what_it_always_did) {
    char *text;
    ASSERT_OK(ag_read_file(&text, NULL, SOURCE_FOLDER "/tests/look/version-1.look",
                           AG_MAX_LOOK_BYTES, &error));
    after_test(free, text);
    open_look();
    ASSERT_OK(ag_look_parse(look, text, &error));
    ck_assert_int_eq(ag_look_count(look), 7);
    ck_assert_str_eq(ag_look_get(look, 1, "file"), "Kodak 2383.cube");
    ck_assert_str_eq(ag_look_get(look, 2, "layer"), "it is \"a\".png");
    ASSERT_CONTAINS(text_of_look(), "mode=soft-light invert=true\n");
    const struct {
        double time;
        int effect;
        const char *key;
        int component;
        double expected;
    } values[] = {
        {0, 0, "threshold", 0, 0.8},
        {0, 0, "radius", 1, 0.1},
        {0, 1, "mix", 0, 0.6},
        {0, 3, "center", 1, 0.75},
        {4, 3, "color", 0, pow((0xe0 / 510.0 + 0.055) / 1.055, 2.4)},
        {2, 3, "radius", 0, 6.5},
        {2, 3, "radius", 1, 0.05},
        {1, 4, "focus", 0, 2 + 7 * 7 / 27.0},
        {5.9, 4, "focus", 0, 9},
        {6.75, 4, "focus", 0, 3},
        {1, 5, "temperature", 0, 5000 + 200 * sin(1)},
        {0, 5, "gain", 0, 0.8},
        {0, 5, "gain", 1, 0.3},
        /* SplitMix64's first two numbers from a seed of 0. */
        {0.5, 5, "gain", 2,
         (double)0xe220a8397b1dcdafU / 0x1p65 + (double)0x6e789e6aa1b965f4U / 0x1p65},
        {6, 5, "tint", 0, 0.25},
        {0, 6, "sigma", 1, 0.4 * 8 / 3.14159265 / 100},
    };
    for (int i = 0; i < AG_COUNT(values); i++) {
        ag_look_update(look, (AgMoment){values[i].time, 30, 8, {0.8f, 0.4f, 0.2f, 0.1f}});
        double value = value_of(values[i].effect, values[i].key).f[values[i].component];
        ck_assert_msg(fabs(value / values[i].expected - 1) < 1e-5, "%s is %g", values[i].key,
                      value);
    }
}

static AgStatus parse_repeated(const char *start, const char *piece, int count, const char *end) {
    AgText text = {0};
    ag_text_add(&text, start);
    for (int i = 0; i < count; i++)
        ag_text_add(&text, piece);
    ag_text_add(&text, end);
    after_test(free, text.chars);
    return ag_look_parse(look, text.chars, &error);
}

TEST(each_limit_is_met_exactly) {
    const struct {
        const char *start, *piece, *end;
        int most;
    } limits[] = {
        {"", "blur\n", "", AG_MAX_EFFECTS},
        {"", "grain\n", "", AG_MAX_EFFECTS},
        {"", " ", "", AG_MAX_LOOK_BYTES},
        {"blur", " mix=1", "", AG_MAX_LOOK_SETTINGS},
        {"blur mix=0", "..1", "", AG_MAX_LOOK_KEYS - 1},
        {"blur mix=(t+", "0", ")", AG_MAX_FORMULA_BYTES - 4},
    };
    open_look();
    for (int i = 0; i < AG_COUNT(limits); i++) {
        ASSERT_OK(parse_repeated(limits[i].start, limits[i].piece, limits[i].most, limits[i].end));
        ASSERT_FAILS(
            parse_repeated(limits[i].start, limits[i].piece, limits[i].most + 1, limits[i].end),
            AG_ERROR_LIMIT, "past the limit");
    }
}
