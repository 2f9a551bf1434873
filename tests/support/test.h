/* Check, with tests that register themselves. Each runs in a process of its own, in an empty
 * folder. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include "base/numbers.h"

#include <afterglow/image.h>

#include <check.h>
#include <stdint.h>
#include <string.h>

void register_test(const TTest *test, int runs);

/* A test that runs `runs` times, with `run` counting from 0. */
#define TEST_EACH(name, runs)                                        \
    static void name(int run);                                       \
    __attribute__((constructor)) static void register_##name(void) { \
        static const TTest test = {#name, name, __FILE__, __LINE__}; \
        register_test(&test, (runs));                                \
    }                                                                \
    static void name(__attribute__((unused)) int run)
#define TEST(name) TEST_EACH(name, 1)

/* For calls that take an AgError. */
extern AgError error;
#define ASSERT_OK(call) ck_assert_msg((call) == AG_OK, "%s: %s", #call, error.message)
#define ASSERT_FAILS(call, status, words)                                                     \
    do {                                                                                      \
        AgStatus returned = (call);                                                           \
        ck_assert_msg(returned == (status), "%s is %d, not %s: %s", #call, returned, #status, \
                      error.message);                                                         \
        ASSERT_CONTAINS(error.message, (words));                                              \
    } while (0)
#define ASSERT_CONTAINS(text, words) \
    ck_assert_msg(strstr((text), (words)), "\"%s\" lacks \"%s\"", (text), (words))
#define ASSERT_NEAR(actual, expected, tolerance)                                              \
    assert_near((double)(actual), (double)(expected), (double)(tolerance), #actual, __FILE__, \
                __LINE__)
void assert_near(double actual, double expected, double tolerance, const char *what,
                 const char *file, int line);

/* Runs when the test ends; the latest first. */
void after_test(void (*function)(void *), void *argument);

void put_file(const char *path, const void *bytes, size_t size);
void save_text(const char *path, const char *text);
/* Freed when the test ends. */
AgImage open_image(const char *path);

/* For tests with a long version, which `./run soak` asks for by setting TEST_LONG. */
int short_or_long(int in_ci, int in_full);

/* Seeded, so the same on every run. */
void seed_random(uint64_t seed);
int random_below(int limit);
float random_between(float low, float high);

#endif
