/* Holds what a folder of operator templates spells out against clusters, hosts and the packs. */
#ifndef PREFLIGHT_INPUT_DRIVERS_OPERATOR_RELEASE_H
#define PREFLIGHT_INPUT_DRIVERS_OPERATOR_RELEASE_H

#include "lint/check.h"
#include "search/branches/values/subject.h"

/* The folder's objects, twice: with the least data, and with the data that renders most.
 * `OperatorRelease release = {.arena = a};` */
typedef struct {
    Arena *arena;
    Objects least, fullest;
} OperatorRelease;

/* Adds the subject's one page. Of the subject, only its templates need to outlive the call. */
void operator_release_add(OperatorRelease *release, const Subject *subject, Value fullest);
void operator_release_check(const OperatorRelease *release, const Context *context, Report *report);

#endif
