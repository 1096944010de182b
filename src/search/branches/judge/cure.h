/* Gets past the chart's refusals (`fail`, `required`, the values schema) and past values that the
 * user is expected to fill in. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_JUDGE_CURE_H
#define PREFLIGHT_SEARCH_BRANCHES_JUDGE_CURE_H

#include "search/branches/judge/probe.h"

enum { CURE_MAX_ROUNDS = 12 };

/* Changes `*scenario` so that a failure of a traced probe may go away; the result lives in `a`.
 * Choices are added where that helps, and only then dropped, never those in `pinned`. False when
 * nothing comes to mind. */
bool cure_failure(Worker *worker, Arena *a, const Outcome *outcome, const Failure *failure,
                  Scenario pinned, Scenario *scenario);

/* Probes the whole chart as Helm would run it, and cures until nothing refuses. With
 * `spare_crashes`, other failures are left. The outcome is that of the final `*scenario`. */
Outcome *cure_chart(Worker *worker, Arena *a, Pages traced, Scenario *scenario, unsigned mode,
                    bool spare_crashes);

bool outcome_is_refused(const Outcome *outcome);

typedef enum {
    BLANKS_DOCUMENTED, /* keys that values.yaml shows, or that lie in a value of ours */
    BLANKS_ANY,        /* also those that it does not mention */
    BLANKS_AND_EMPTY,  /* also `{}` and `[]`, which are values in their own right */
} Blanks;

/* Values for what was blank where the templates printed it, or failed on it. */
Scenario cure_blanks(Worker *worker, Arena *a, const Outcome *outcome, Blanks which);

/* Values for the documented blanks that an `if`, `with` or `range` read, if its text holds
 * `word`. Any text holds the empty one. */
Scenario cure_blank_guards(Worker *worker, Arena *a, const Outcome *outcome, Str word);

/* Values for the blanks that left a `range` empty, also those that values.yaml does not mention. */
Scenario cure_blank_lists(Worker *worker, Arena *a, const Outcome *outcome);

static inline bool value_is_blank(Value v)
{
    return !value_truth(v) && (v.kind == VALUE_NIL || v.kind >= VALUE_STRING);
}

#endif
