#include "support/registry.h"

#include <stdio.h>
#include <stdlib.h>

AgError error;
RegisteredTest tests[4096];
int test_count;
static uint64_t random_state;

void register_test(const TTest *test, int runs) {
    tests[test_count].test = test;
    tests[test_count++].runs = runs;
}

void assert_near(double actual, double expected, double tolerance, const char *what,
                 const char *file, int line) {
    /* Only a failure goes through Check, which writes to a file at every assertion. */
    if (!(fabs(actual - expected) <= tolerance))
        ck_abort_msg("%s:%d: %s is %.7g, not %.7g within %g", file, line, what, actual, expected,
                     tolerance);
}

int short_or_long(int in_ci, int in_full) {
    return getenv("TEST_LONG") ? in_full : in_ci;
}

void seed_random(uint64_t seed) {
    random_state = seed * 0x9e3779b97f4a7c15U;
}

int random_below(int limit) {
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (int)((random_state >> 33) % (uint64_t)limit);
}

float random_between(float low, float high) {
    return low + (high - low) * (float)random_below(1 << 24) / (1 << 24);
}

static struct {
    void (*function)(void *);
    void *argument;
} clean_ups[8192];
static int clean_up_count;

void after_test(void (*function)(void *), void *argument) {
    ck_assert_int_lt(clean_up_count, AG_COUNT(clean_ups));
    clean_ups[clean_up_count].function = function;
    clean_ups[clean_up_count++].argument = argument;
}

void put_file(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    ck_assert(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

void save_text(const char *path, const char *text) {
    put_file(path, text, strlen(text));
}

AgImage open_image(const char *path) {
    AgImage image;
    ASSERT_OK(ag_image_load(&image, path, &error));
    after_test(free, image.pixels);
    return image;
}

void clean_up(void) {
    while (clean_up_count-- > 0)
        clean_ups[clean_up_count].function(clean_ups[clean_up_count].argument);
}
