/* The part of Check that the suites use, for the browser and Windows, where it cannot fork. */
#ifndef TESTS_SUPPORT_PLAIN_CHECK_H
#define TESTS_SUPPORT_PLAIN_CHECK_H

#include <stdint.h>
#include <string.h>

typedef struct TTest {
    const char *name;
    void (*fn)(int run);
    const char *file;
    int line;
} TTest;

__attribute__((format(printf, 3, 4))) _Noreturn void fail_test(const char *file, int line,
                                                               const char *format, ...);

#define ck_abort_msg(...) fail_test(__FILE__, __LINE__, __VA_ARGS__)
#define ck_assert_msg(holds, ...) ((holds) ? (void)0 : ck_abort_msg(__VA_ARGS__))
#define ck_assert(holds) ck_assert_msg(holds, "%s", #holds)

#define COMPARE(type, format, a, relation, b)                                                  \
    do {                                                                                       \
        type left_ = (type)(a), right_ = (type)(b);                                            \
        ck_assert_msg(left_ relation right_, "%s is " format ", %s is " format, #a, left_, #b, \
                      right_);                                                                 \
    } while (0)
#define ck_assert_int_eq(a, b) COMPARE(intmax_t, "%jd", a, ==, b)
#define ck_assert_int_ne(a, b) COMPARE(intmax_t, "%jd", a, !=, b)
#define ck_assert_int_lt(a, b) COMPARE(intmax_t, "%jd", a, <, b)
#define ck_assert_int_le(a, b) COMPARE(intmax_t, "%jd", a, <=, b)
#define ck_assert_int_gt(a, b) COMPARE(intmax_t, "%jd", a, >, b)
#define ck_assert_int_ge(a, b) COMPARE(intmax_t, "%jd", a, >=, b)
#define ck_assert_uint_eq(a, b) COMPARE(uintmax_t, "%ju", a, ==, b)
#define ck_assert_uint_ne(a, b) COMPARE(uintmax_t, "%ju", a, !=, b)
#define ck_assert_uint_lt(a, b) COMPARE(uintmax_t, "%ju", a, <, b)
#define ck_assert_uint_le(a, b) COMPARE(uintmax_t, "%ju", a, <=, b)
#define ck_assert_uint_gt(a, b) COMPARE(uintmax_t, "%ju", a, >, b)
#define ck_assert_uint_ge(a, b) COMPARE(uintmax_t, "%ju", a, >=, b)
#define ck_assert_double_eq(a, b) COMPARE(double, "%g", a, ==, b)
#define ck_assert_double_lt(a, b) COMPARE(double, "%g", a, <, b)
#define ck_assert_double_le(a, b) COMPARE(double, "%g", a, <=, b)
#define ck_assert_double_gt(a, b) COMPARE(double, "%g", a, >, b)
#define ck_assert_double_ge(a, b) COMPARE(double, "%g", a, >=, b)
#define ck_assert_float_eq ck_assert_double_eq
#define ck_assert_float_lt ck_assert_double_lt
#define ck_assert_float_le ck_assert_double_le
#define ck_assert_float_gt ck_assert_double_gt
#define ck_assert_float_ge ck_assert_double_ge
#define ck_assert_ptr_eq(a, b) ck_assert((const void *)(a) == (const void *)(b))
#define ck_assert_ptr_ne(a, b) ck_assert((const void *)(a) != (const void *)(b))
#define ck_assert_ptr_null(a) ck_assert_ptr_eq(a, NULL)
#define ck_assert_ptr_nonnull(a) ck_assert_ptr_ne(a, NULL)
#define ck_assert_mem_eq(a, b, size) ck_assert(memcmp((a), (b), (size)) == 0)
#define ck_assert_str_lt(a, b) ck_assert(strcmp((a), (b)) < 0)
#define ck_assert_str_eq(a, b)                                                            \
    do {                                                                                  \
        const char *left_ = (a), *right_ = (b);                                           \
        ck_assert_msg(strcmp(left_, right_) == 0, "\"%s\" is not \"%s\"", left_, right_); \
    } while (0)

#endif
