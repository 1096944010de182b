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

/* The last step is seldom the cause: among a million nested archives, it may be the reading of one
 * small Chart.yaml. A majority vote (Boyer and Moore) finds the cause without a table. */
static void vote(uint64_t steps, const char *activity)
{
    if (activity == meter.costliest) {
        meter.lead += steps;
    } else if (steps < meter.lead) {
        meter.lead -= steps;
    } else {
        meter.costliest = activity;
        meter.lead = steps - meter.lead;
    }
}

void effort_spend(uint64_t steps, const char *activity)
{
    vote(steps, activity);
    check(meter.needed += steps, meter.costliest);
}

void effort_add_to(_Atomic uint64_t *total, const char *activity)
{
    check(atomic_fetch_add(total, meter.needed) + meter.needed, activity);
}

void effort_earn(uint64_t steps)
{
    meter.needed -= steps < meter.needed ? steps : meter.needed;
    if (meter.lead > meter.needed)
        meter.lead = meter.needed;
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
