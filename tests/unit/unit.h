/* What every unit test starts with: cmocka, and an arena that lasts for the whole program. */
#ifndef PREFLIGHT_TESTS_UNIT_UNIT_H
#define PREFLIGHT_TESTS_UNIT_UNIT_H

/* cmocka.h needs these first. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/core/str.h"

static Arena arena;

#define assert_str(actual, expected) assert_string_equal(str_cstr(&arena, (actual)), (expected))

/* For property tests: the same numbers in every run. */
static inline size_t random_below(size_t bound)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (size_t)(state >> 33) % bound;
}

static inline int release_arena(void **state)
{
    (void)state;
    arena_release(&arena);
    return 0;
}

/* Gives the program's exit status. */
#define RUN_TESTS(tests) cmocka_run_group_tests(tests, NULL, release_arena)

#endif
