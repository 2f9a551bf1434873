#include "post/effect.h"
#include "support/test.h"

#include <afterglow/effect.h>

static const AgChoice sides[] = {{"left", -1}, {"right", 4}, {0}};
static const AgParam params[] = {
    {"amount", AG_TYPE_FLOAT, "0.5", 0, 1},
    {"size", AG_TYPE_LENGTH, "2%", 0, 10},
    {"center", AG_TYPE_VEC2, "0.5,0.25"},
    {"color", AG_TYPE_COLOR, "#e09a10"},
    {"side", AG_TYPE_INT, "left", .choices = sides},
    {"count", AG_TYPE_INT, "3", -2, 9},
    {"seed", AG_TYPE_UINT},
    {"on", AG_TYPE_BOOL},
    {"layer", AG_TYPE_TEXTURE},
    {0},
};
static const AgEffectType type = {"mine", "", params};

TEST(values_parse_as_people_type_them_and_format_back) {
    const char *const cases[][3] = {
        {"amount", " .25 ", "0.25"},
        {"amount", "1e-1", "0.1"},
        {"size", "8", "8"},
        {"size", "800px", "800"},
        {"size", "0.3 %", "0.3%"},
        {"size", "10%", "10%"},
        {"center", "1, -2", "1,-2"},
        {"center", "3", "3,3"},
        {"color", "#E09A10", "#e09a10"},
        {"color", "#f808", "#ff880088"},
        {"color", "102030", "#102030"},
        {"color", "1,0,0,0.5", "1,0,0,0.5"},
        {"side", "RIGHT", "right"},
        {"side", "4", "right"},
        {"count", "-2", "-2"},
        {"seed", "4000000000", "4000000000"},
        {"on", "Yes", "true"},
        {"on", "0", "false"},
    };
    for (int i = 0; i < AG_COUNT(cases); i++) {
        AgEffect effect = ag_custom_effect(&type);
        const char *key = cases[i][0];
        char text[64];
        ASSERT_OK(ag_effect_parse(&effect, key, cases[i][1], &error));
        ag_value_to_text(ag_find_param(&type, key, NULL), ag_effect_get(&effect, key), text,
                         sizeof text);
        ck_assert_str_eq(text, cases[i][2]);
    }
    AgEffect effect = ag_custom_effect(&type);
    ASSERT_NEAR(ag_effect_get(&effect, "color").color.g, pow((0x9a / 255.0 + 0.055) / 1.055, 2.4),
                1e-6);
    ASSERT_NEAR(ag_effect_get(&effect, "size").length.fraction, 0.02, 1e-8);
}

TEST(a_bad_value_changes_nothing_and_hears_what_is_valid) {
    const char *const cases[][3] = {
        {"amount", "2", "from 0 to 1"},     {"amount", "0,5", "a number"},
        {"amount", "nan", "not \"nan\""},   {"amount", "", "a number"},
        {"size", "11%", "from 0 to 10%"},   {"size", "-1", "a length"},
        {"size", "3mm", "a length"},        {"center", "1,2,3", "two numbers"},
        {"color", "#12345", "#e09a10"},     {"color", "255,128,0", "a colour"},
        {"side", "up", "left, right"},      {"side", "2", "left, right"},
        {"count", "1.5", "a whole number"}, {"seed", "-1", "not negative"},
        {"on", "maybe", "true or false"},   {"layer", "a.png", "a texture"},
        {"amuont", "1", "amount, size"},
    };
    AgEffect effect = ag_custom_effect(&type);
    const AgEffect before = effect;
    for (int i = 0; i < AG_COUNT(cases); i++)
        ASSERT_FAILS(ag_effect_parse(&effect, cases[i][0], cases[i][1], &error), AG_ERROR_INVALID,
                     cases[i][2]);
    ASSERT_FAILS(ag_effect_set(&effect, "amount", ag_float(NAN), &error), AG_ERROR_NOT_FINITE,
                 "amount");
    ASSERT_FAILS(ag_effect_set(&effect, "amount", ag_vec2(0, 0), &error), AG_ERROR_INVALID,
                 "a number");
    ck_assert_mem_eq(effect.values, before.values, sizeof effect.values);
}

TEST(built_ins_are_in_order_and_their_defaults_are_valid) {
    const char *previous = "";
    for (const AgEffectType *const *built_in = ag_effect_types(); *built_in; built_in++) {
        ck_assert_str_lt(previous, (*built_in)->name);
        AgEffect effect = ag_effect(previous = (*built_in)->name);
        ck_assert_ptr_eq(effect.type, *built_in);
        for (const AgParam *param = effect.type->params; param && param->name; param++) {
            ck_assert_ptr_nonnull(param->meaning);
            ASSERT_OK(
                ag_effect_set(&effect, param->name, ag_effect_get(&effect, param->name), &error));
        }
    }
    ck_assert_ptr_null(ag_find_effect_type("blurr", &error));
    ASSERT_CONTAINS(error.message, "blur, ");
}

TEST(a_misspelling_is_reported_with_the_nearest_name) {
    const char *meant = "no effect \"blom\" (did you mean \"bloom\"?)";
    AgEffect effect = ag_effect("blom");
    ASSERT_FAILS(ag_effect_check(&effect, &error), AG_ERROR_INVALID, meant);
    ASSERT_FAILS(ag_effect_set(&effect, "threshold", ag_float(1), &error), AG_ERROR_INVALID, meant);
    ASSERT_FAILS(ag_effect_parse(&effect, "threshold", "1", &error), AG_ERROR_INVALID, meant);
    effect = ag_effect("bulr");
    ASSERT_FAILS(ag_effect_check(&effect, &error), AG_ERROR_INVALID, "mean \"blur\"");
    effect = ag_effect("kaleidoscope");
    ASSERT_FAILS(ag_effect_check(&effect, &error), AG_ERROR_INVALID, "\"kaleidoscope\"; the");
    effect = ag_effect("bloom");
    ASSERT_FAILS(ag_effect_parse(&effect, "Treshold", "1", &error), AG_ERROR_INVALID,
                 "\"Treshold\" (did you mean \"threshold\"?)");
}
