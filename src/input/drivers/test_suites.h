/* What the tests of Chainsaw, KUTTL, Kyverno's CLI and gator do with the manifests around them. */
#ifndef PREFLIGHT_INPUT_DRIVERS_TEST_SUITES_H
#define PREFLIGHT_INPUT_DRIVERS_TEST_SUITES_H

#include "lint/check.h"

typedef struct {
    Arena *arena;
    Str here, tree;
    Map uses;    /* by path: the strongest use that a test makes of the file */
    Map folders; /* those that hold the steps of a test */
} TestSuites;

TestSuites test_suites_new(Arena *a, Str tree);

/* Takes note of a document of the file `path`, if it defines a test. It copies what it keeps. */
void test_suites_read(TestSuites *suites, Str path, const Node *root);

/* Takes the files that no test installs out of `release` and `diags`, and lists them. Makes partial
 * the objects that a test may merge into ones that are there. */
void test_suites_apply(TestSuites *suites, Release *release, Diags *diags, Report *report);

#endif
