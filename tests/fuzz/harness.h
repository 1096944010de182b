/* The entry point that the fuzz targets share. A target includes this and defines `fuzz`. */
#ifndef PREFLIGHT_TESTS_FUZZ_HARNESS_H
#define PREFLIGHT_TESTS_FUZZ_HARNESS_H

#include <stdlib.h>

#include "base/core/guard.h"
#include "base/core/str.h"

/* Runs under a guard, as an input does in the program, so reaching a limit is no failure.
 * `a` is released afterwards; a target may lower its limit. */
static void fuzz(Arena *a, Str input);

/* A property that must hold for every input. */
static inline void require(bool holds)
{
    if (!holds)
        abort();
}

typedef struct {
    Arena arena;
    Str input;
} Trial;

static void run_trial(void *argument)
{
    Trial *trial = argument;
    fuzz(&trial->arena, trial->input);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Trial trial = {.arena.limit = 256 << 20, .input = {(const char *)data, size}};
    GuardFailure failure;
    guard_run(run_trial, &trial, &failure);
    arena_release(&trial.arena);
    return 0;
}

#endif
