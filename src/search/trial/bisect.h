/* Finds the few settings of many that a fault needs. */
#ifndef PREFLIGHT_SEARCH_TRIAL_BISECT_H
#define PREFLIGHT_SEARCH_TRIAL_BISECT_H

#include "base/core/str.h"

/* Settings are known by their numbers. One that lies inside another comes after it. */
typedef struct {
    size_t count;
    void *context;
    /* Whether the fault shows with those in `keep`, but for any inside one that is not kept. */
    bool (*shows)(void *context, const bool *keep);
    bool (*holds)(void *context, size_t outer, size_t inner); /* also true of itself */
    bool (*can_go_on)(void *context);                         /* NULL when there is no budget */
} Bisection;

/* The settings to keep: no single one of them can be dropped, unless the budget ran out. Earlier
 * ones are preferred. It takes about log2(count) tests for each that stays. */
const bool *bisect(Arena *a, const Bisection *settings);

#endif
