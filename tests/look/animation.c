#include "support/gl.h"

#include <afterglow/look.h>

#include <stdlib.h>

static const AgChoice shapes[] = {{"disc", 0}, {"ring (thin)", 4}, {"star", 9}, {0}};
static const AgParam params[] = {
    {"x", AG_TYPE_FLOAT, "1", -100, 100},
    {"count", AG_TYPE_INT, "1", 0, 10},
    {"at", AG_TYPE_VEC2},
    {"size", AG_TYPE_LENGTH, "1%", 0, 50},
    {"tint", AG_TYPE_COLOR},
    {"shape", AG_TYPE_INT, .choices = shapes},
    {"lit", AG_TYPE_BOOL},
    {"ids", AG_TYPE_IDS},
    {0},
};
static const AgEffectType type = {"thing", .params = params};

static AgLook *look;

static void destroy(void *made) {
    ag_look_destroy(made);
}

static AgStatus set(const char *key, const char *text) {
    static const AgEffectType *const types[] = {&type, NULL};
    ASSERT_OK(ag_look_create(&look, (AgLookLoader){types}, &error));
    after_test(destroy, look);
    ASSERT_OK(ag_look_add(look, "thing", &error));
    return ag_look_set(look, 0, key, text, &error);
}

/* In a piece of 10 seconds. */
static AgValue value_at(const char *key, const char *text, double time) {
    ASSERT_OK(set(key, text));
    ag_look_update(look, (AgMoment){time, 7, 10, {0.8f, 0.4f, 0.2f, 0.1f}});
    return ag_effect_get(ag_look_effect(look, 0), key);
}

TEST(numbers_follow_their_keys_and_formulas) {
    const struct {
        const char *text;
        double time, expected;
    } cases[] = {
        {"0..8", 2.5, 2},
        {"0..8", 11, 8},
        {"-1..-3", 5, -2},
        {"0..8..0", 7.5, 4},
        {"0@1s..8@3s..0@4s", 0, 0},
        {"0@1s..8@3s..0@4s", 1.5, 2},
        {"0@1s..8@3s..0@4s", 3.25, 6},
        {"0@1..4..8@3", 2.5, 6},
        {"0@500ms..9@50%", 1, 1},
        {"1@end-2s..0", 9.5, 0.25},
        {"0..1@2s..5@2s..6", 2, 5},
        {"0..8:ease", 2.5, 1.25},
        {"0..8:ease-in", 2.5, 0.5},
        {"0..8:ease-out", 2.5, 3.5},
        {"0..8@5s:step..0", 4.9, 0},
        {"0..8@5s:step..0", 5, 8},
        {"(4 + 4 * sin(t))", 1, 4 + 4 * sin(1)},
        {"(frame / duration)", 0, 0.7},
        {"(level + 10 * bass - mid / treble)", 0, 2.8},
        {"(t) * (2)", 3, 6},
        {"(mix(2, 4, smoothstep(0, 4, t)) + clamp(t, 2, 3) + step(1, t) + fract(-t / 4))", 1,
         2.3125 + 2 + 1 + 0.75},
        /* The first number of SplitMix64 with a seed of 0. */
        {"(noise(t))", 0, (double)0xe220a8397b1dcdafU / 0x1p64},
        {"(1 / t)", 0, 100},
        {"(sqrt(-1 - t))", 0, 0},
    };
    for (int i = 0; i < AG_COUNT(cases); i++) {
        double value = value_at("x", cases[i].text, cases[i].time).f[0];
        ck_assert_msg(fabs(value - cases[i].expected) < 1e-5, "%s is %g", cases[i].text, value);
    }
}

TEST(every_type_moves) {
    ck_assert_int_eq(value_at("count", "0..10", 2.6).i, 3);
    ck_assert_int_eq(value_at("count", "(t * t)", 5).i, 10);
    ASSERT_NEAR(value_at("at", "0,1..1,3", 5).f[1], 2, 1e-6);
    ASSERT_NEAR(value_at("at", "(t, max(t, 9))", 5).f[1], 9, 0);
    ASSERT_NEAR(value_at("at", "(t),(2 * t)", 5).f[1], 10, 0);
    ASSERT_NEAR(value_at("at", "(t)", 5).f[1], 5, 0);
    AgLength length = value_at("size", "8..2%", 2.5).length;
    ASSERT_NEAR(length.pixels, 6, 1e-6);
    ASSERT_NEAR(length.fraction, 0.005, 1e-8);
    length = value_at("size", "(t * 20)%", 5).length;
    ASSERT_NEAR(length.pixels, 0, 0);
    ASSERT_NEAR(length.fraction, 0.5, 0);
    ASSERT_NEAR(value_at("size", "(t * 20)", 5).length.pixels, 100, 0);
    ASSERT_NEAR(value_at("tint", "#000..#ffffff00", 2.5).color.g, to_linear(0.25), 1e-6);
    ASSERT_NEAR(value_at("tint", "#000..#ffffff00", 2.5).color.a, 0.75, 1e-6);
    ASSERT_NEAR(value_at("tint", "(1, bass, 0)", 0).color.g, to_linear(0.4), 1e-6);
    ASSERT_NEAR(value_at("tint", "(bass)", 0).color.a, 1, 0);
    ck_assert_int_eq(value_at("shape", "disc..star@2s..ring (thin)@3s", 1.9).i, 0);
    ck_assert_int_eq(value_at("shape", "disc..star@2s..ring (thin)@3s", 2).i, 9);
    ck_assert_int_eq(value_at("shape", "ring (thin)", 0).i, 4);
    ck_assert_int_eq(value_at("shape", "(t)", 5).i, 4);
    ck_assert_int_eq(value_at("lit", "(bass > 0.3)", 0).i, 1);
    ck_assert_uint_eq(value_at("ids", "none..3,7@1s..all", 5).ids.list[1], 7);
    ASSERT_FAILS(set("ids", "(t)"), AG_ERROR_INVALID, "no formula");
    ASSERT_NEAR(value_at("mix", "0..1", 4).f[0], 0.4, 1e-6);
}

TEST(a_mistake_is_named_and_changes_nothing) {
    static const char *const cases[][2] = {
        {"0..200", "from -100 to 100"},
        {"0...5", "two dots"},
        {"0..", "takes a number"},
        {"0@2s..1@1s", "key 2 is earlier"},
        {"0@2min..1", "\"2min\" is not a time"},
        {"0..1:bounce", "no easing \"bounce\""},
        {"0:ease..1", "the key that it leads to"},
        {"(time)", "no variable or function \"time\""},
        {"(t^2)", "pow(x, 2)"},
        {"(2t)", "not a formula"},
        {"(pow(t))", "not a formula"},
        {"(0,5 * t)", "takes a number"},
    };
    for (int i = 0; i < AG_COUNT(cases); i++) {
        ASSERT_FAILS(set("x", cases[i][0]), AG_ERROR_INVALID, cases[i][1]);
        ASSERT_NEAR(ag_effect_get(ag_look_effect(look, 0), "x").f[0], 1, 0);
        ck_assert_ptr_null(ag_look_get(look, 0, "x"));
    }
}

TEST(a_look_says_what_it_needs_and_a_plain_value_stops_the_motion) {
    ASSERT_OK(set("x", "0@0s..1@1s"));
    ck_assert(ag_look_needs(look).time && !ag_look_needs(look).duration);
    ASSERT_OK(ag_look_set(look, 0, "x", "3..5", &error));
    ck_assert(ag_look_needs(look).duration && !ag_look_needs(look).loudness);
    ag_look_update(look, (AgMoment){.time = 4});
    ASSERT_NEAR(ag_look_effect(look, 0)->values[0].f[0], 3, 0);
    ASSERT_OK(ag_look_set(look, 0, "x", "(treble)", &error));
    ck_assert(ag_look_needs(look).loudness && !ag_look_needs(look).duration);
    ck_assert_str_eq(ag_look_get(look, 0, "x"), "(treble)");
    ASSERT_OK(ag_look_set(look, 0, "x", "2", &error));
    ag_look_update(look, (AgMoment){.time = 4});
    ASSERT_NEAR(ag_look_effect(look, 0)->values[0].f[0], 2, 0);
}

TEST(loudness_is_the_amplitude_in_each_band) {
    enum { RATE = 48000, LENGTH = 4096 };
    static float samples[LENGTH][2];
    for (int i = 0; i < LENGTH; i++) {
        double turn = 6.283185307179586 * i / RATE;
        samples[i][0] =
            (float)(0.6 * sin(90 * turn) + 0.3 * sin(1e3 * turn) + 0.2 * sin(9e3 * turn));
        samples[i][1] = -samples[i][0];
    }
    AgSamples sound = {&samples[0][0], LENGTH, 2, RATE, .start = 3};
    AgLoudness loudness = ag_loudness(sound, 3.08);
    ASSERT_NEAR(loudness.bass, 0.6, 1e-3);
    ASSERT_NEAR(loudness.mid, 0.3, 1e-3);
    ASSERT_NEAR(loudness.treble, 0.2, 1e-3);
    ASSERT_NEAR(loudness.level, 0.7, 1e-3);
    ASSERT_NEAR(ag_loudness(sound, 3).level, 0, 0);
}
