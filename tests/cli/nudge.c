/* How keys and sliders change a value. */
#include "cli/view/nudge.h"
#include "cli/view/hsv.h"
#include "cli/view/slider.h"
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

TEST(other_values_flip_or_cycle) {
    static const AgChoice choices[] = {{"a", 7}, {"b", 2}, {"c", 9}, {0}};
    assert_steps((AgParam){"x", AG_TYPE_BOOL, "true"}, "+", "false");
    assert_steps((AgParam){"x", AG_TYPE_INT, "b", .choices = choices}, "++", "a");
    assert_steps((AgParam){"x", AG_TYPE_INT, "a", .choices = choices}, "-", "c");
}

TEST(every_built_in_slider_rises_within_its_range_and_shows_what_it_set) {
    int sliders = 0;
    for (const AgEffectType *const *type = ag_effect_types(); *type; type++) {
        AgEffect effect = ag_custom_effect(*type);
        for (const AgParam *param = (*type)->params; param && param->name; param++) {
            if (!part_count(param) || param->choices || param->type == AG_TYPE_BOOL)
                continue;
            AgValue initial = ag_effect_get(&effect, param->name);
            Slider slider = slider_for(param, initial, initial, 0, false);
            double last = 0;
            for (int step = -1; step <= 51; step++) {
                AgValue value = slider_value(&slider, initial, 0, step / 50.0);
                ASSERT_OK(ag_effect_set(&effect, param->name, value, &error));
                double share = slider_share(&slider, value, 0);
                ck_assert_msg(share >= last, "%s %s falls", (*type)->name, param->name);
                if (param->type != AG_TYPE_INT)
                    ASSERT_NEAR(share, fmin(fmax(step / 50.0, 0), 1), 0.01);
                last = share;
            }
            sliders++;
        }
    }
    ck_assert_int_gt(sliders, 50);
}

TEST(any_colour_comes_back_from_its_hue_saturation_and_brightness) {
    seed_random(3);
    for (int i = 0; i < 2000; i++) {
        AgColor color = round_color(ag_hex((uint32_t)random_below(1 << 24)));
        AgColor back = hsv_to_color(hsv_of(color, (Hsv){0}));
        ck_assert(back.r == color.r && back.g == color.g && back.b == color.b);
    }
    ASSERT_NEAR(hsv_of(ag_hex(0x0080ff), (Hsv){0}).parts[HUE] * 360, 210, 0.2);
}
