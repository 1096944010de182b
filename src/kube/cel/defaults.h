/* What the API server does to the fields of built-in kinds before a policy sees them. */
#ifndef PREFLIGHT_KUBE_CEL_DEFAULTS_H
#define PREFLIGHT_KUBE_CEL_DEFAULTS_H

#include "base/core/str.h"

/* By the sign that follows a field's name in the table. */
typedef enum {
    HABIT_NONE,               /* it stays as written, but an empty string, list or map is dropped */
    HABIT_DEFAULT = '=',      /* `protocol=TCP`, `resources={}` */
    HABIT_FILLED = '!',       /* it gets a value that we do not know */
    HABIT_MAYBE_FILLED = '?', /* it may get one */
    HABIT_EXTENDED = '*',     /* it may get one, or more items or keys */
    HABIT_DROPS_ZERO = '-',   /* `false` and 0 are dropped too */
    HABIT_KEEPS_EMPTY = '+',  /* an empty string is kept */
    HABIT_UNKNOWN = '~',      /* of every field of a struct that the table lacks */
} Habit;

typedef struct StructHabits StructHabits;

/* NULL if the table lacks it. */
const StructHabits *defaults_of_struct(Str name);
/* `*value` is the text of a HABIT_DEFAULT. */
Habit defaults_of_field(const StructHabits *habits, Str field, bool is_pod, Str *value);

#endif
