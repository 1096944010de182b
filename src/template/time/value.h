/* time.Time and time.Duration as template values, with their methods. */
#ifndef PREFLIGHT_TEMPLATE_TIME_VALUE_H
#define PREFLIGHT_TEMPLATE_TIME_VALUE_H

#include "syntax/time/datetime.h"
#include "template/engine/function.h"

/* What reading a time zone file counts for against the step budget. */
enum { TIME_ZONE_STEPS = 500 };

extern const GoType go_time, go_duration;

Value time_value(Arena *a, Time time);
/* `value` has the type go_time. */
Time time_of(Value value);

/* The machine's zone; in a deterministic render it is UTC. */
Zone time_local_zone(Call *call);

#endif
