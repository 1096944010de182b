/* The meter is per thread, so that any helper can charge it without being handed one. */
#include "base/core/effort.h"

#include <stdatomic.h>

#include "base/core/guard.h"

static _Thread_local Effort meter;

static void check(uint64_t steps, const char *activity)
{
    if (steps > EFFORT_LIMIT)
        guard_fail("%s passes the limit of %d steps of work for one input", activity, EFFORT_LIMIT);
}

void effort_spend(uint64_t steps, const char *activity)
{
    check(meter.needed += steps, activity);
}

void effort_add_to(_Atomic uint64_t *total, const char *activity)
{
    check(atomic_fetch_add(total, meter.needed) + meter.needed, activity);
}

void effort_earn(uint64_t steps)
{
    meter.needed -= steps < meter.needed ? steps : meter.needed;
}

bool effort_afford_hint(uint64_t steps)
{
    return meter.hints <= EFFORT_HINT_LIMIT && (meter.hints += steps) <= EFFORT_HINT_LIMIT;
}

uint64_t effort_spent(void)
{
    return meter.needed + meter.hints;
}

Effort effort_exchange(Effort next)
{
    Effort before = meter;
    meter = next;
    return before;
}
