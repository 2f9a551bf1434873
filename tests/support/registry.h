/* The tests that have registered themselves, for the programs that run them. */
#ifndef TESTS_SUPPORT_REGISTRY_H
#define TESTS_SUPPORT_REGISTRY_H

#include "support/test.h"

typedef struct RegisteredTest {
    const TTest *test;
    int runs;
} RegisteredTest;

extern RegisteredTest tests[];
extern int test_count;

/* Calls what the test gave to after_test. */
void clean_up(void);

#endif
