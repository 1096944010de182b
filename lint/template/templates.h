/* What callers that render templates ask of the template rules. The rules that read rendered text
 * are ordinary checks: they need only a Source that has its `trace` callback. */
#ifndef PREFLIGHT_LINT_TEMPLATE_TEMPLATES_H
#define PREFLIGHT_LINT_TEMPLATE_TEMPLATES_H

#include "lint/chart/chart_run.h"

/* Runs on_template and on_reads, on the root chart's templates. */
typedef struct StaticRules StaticRules;
StaticRules *static_rules_begin(const ChartRun *run);
/* It writes only to memory of its own. */
void static_rules_check(StaticRules *rules);
/* Call it last: a fault that `report` already shows from a render is not reported again. */
void static_rules_report(StaticRules *rules, Report *report);

/* Whether Helm's top-level `.` has this field: Values, Release... */
bool template_is_top_level_name(Str name);

/* Words `d` for a `field` chain that starts at `.` inside `block` (which may be NULL), where it was
 * meant to start at `$`. */
void template_describe_wrong_dot(Diag *d, const Expr *field, const Statement *block);

#endif
