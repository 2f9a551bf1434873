#include "base/arithmetic.h"
#include "support/test.h"

static bool find_seven(const void *context, AgToken name, double *value) {
    (void)context;
    *value = 7;
    return ag_token_is(name, "seven");
}

static double value_of(const char *text, AgVariables variables) {
    double value;
    ck_assert_msg(ag_evaluate(text, variables, &value), "%s", text);
    return value;
}

#define AGREES_WITH_C(formula) \
    ck_assert_int_eq((int)value_of(#formula, (AgVariables){0}), (formula))

TEST(conditions_agree_with_c) {
    AGREES_WITH_C(20 - 7 / 2 * 3 - -9 % 4 + +0x10);
    AGREES_WITH_C((1 << 4 | 3) + (45 >> 2 ^ 6) * (~5 & 15));
    AGREES_WITH_C((2 < 3) + (4 > 5) * 2 + (3 <= 3) * 4 + (2 >= 3) * 8 + (1 != 2) * 16);
    AGREES_WITH_C((1 || 0) + (1 && 0) * 2 + !0 * 4 + (5 == 6) * 8);
    ASSERT_NEAR(value_of("1 || 0 && 0", (AgVariables){0}), 1, 0);
    ASSERT_NEAR(value_of("UNDEFINED + 1 << 2", (AgVariables){0}), 0 + 4, 0);
}

TEST(sizes_have_fractions_functions_and_variables) {
    AgVariables variables = {find_seven};
    ASSERT_NEAR(value_of("$seven / 2 + max(1, ceil(1.5), -3) * pow(2, mod(5, 3))", variables), 11.5,
                0);
    static const char *const faulty[] = {"",       "1 +",   "(1",      "1 2",
                                         "$eight", "seven", "floor 1", "floor(1, 2)"};
    for (int i = 0; i < AG_COUNT(faulty); i++)
        ck_assert_msg(!ag_evaluate(faulty[i], variables, &(double){0}), "%s", faulty[i]);
}
