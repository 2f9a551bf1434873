#include "cli/nudge.h"
#include "support/test.h"

static void assert_steps(AgParam param, const char *keys, const char *expected) {
    const AgParam params[] = {param, {0}};
    AgEffect effect = ag_custom_effect(&(AgEffectType){"knob", .params = params});
    AgValue value = effect.values[0];
    for (; *keys; keys++)
        value =
            nudge(&param, value, effect.values[0], part_count(&param) > 1, *keys == '+' ? 1 : -1);
    char text[128];
    ag_value_to_text(&param, value, text, sizeof text);
    ck_assert_str_eq(text, expected);
}

TEST(numbers_move_in_round_steps_within_their_range) {
    assert_steps((AgParam){"x", AG_TYPE_FLOAT, "0.5", 0, 1}, "+++", "0.65");
    assert_steps((AgParam){"x", AG_TYPE_FLOAT, "0.93", 0, 1}, "+", "0.95");
    assert_steps((AgParam){"x", AG_TYPE_FLOAT, "0.93", 0, 1}, "+++", "1");
    assert_steps((AgParam){"x", AG_TYPE_FLOAT, "0"}, "++---", "-0.1");
    assert_steps((AgParam){"x", AG_TYPE_FLOAT, "0"}, "+-", "0");
    assert_steps((AgParam){"x", AG_TYPE_FLOAT, "2000"}, "+", "2200");
    assert_steps((AgParam){"x", AG_TYPE_INT, "3", 0, 4}, "++-", "3");
    assert_steps((AgParam){"x", AG_TYPE_VEC2, "1,1"}, "-", "1,0.9");
}

TEST(lengths_keep_their_unit) {
    assert_steps((AgParam){"x", AG_TYPE_LENGTH, "1%", 0, 100}, "++", "1.2%");
    assert_steps((AgParam){"x", AG_TYPE_LENGTH, "8", 0, 100}, "-", "7.5");
}

TEST(other_values_flip_cycle_or_move_in_srgb) {
    static const AgChoice choices[] = {{"a", 7}, {"b", 2}, {"c", 9}, {0}};
    assert_steps((AgParam){"x", AG_TYPE_BOOL, "true"}, "+", "false");
    assert_steps((AgParam){"x", AG_TYPE_INT, "b", .choices = choices}, "++", "a");
    assert_steps((AgParam){"x", AG_TYPE_INT, "a", .choices = choices}, "-", "c");
    assert_steps((AgParam){"x", AG_TYPE_COLOR, "#10f030"}, "++-", "#10f030");
}
