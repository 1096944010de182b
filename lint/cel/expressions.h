/* What the rules of a CRD and admission policies share: evaluating CEL, and wording the outcome. */
#ifndef PREFLIGHT_LINT_CEL_EXPRESSIONS_H
#define PREFLIGHT_LINT_CEL_EXPRESSIONS_H

#include "lint/check.h"
#include "syntax/cel/cel.h"

/* What each object earns on the meter of effort.h, so that a large release of ordinary objects
 * stays within it. */
enum { EXPRESSION_EFFORT_PER_OBJECT = 100000 };

const CelProgram *expression_compile(Lint *lint, const Node *text);
CelResult expression_evaluate(Lint *lint, Arena *a, const Node *text, const CelScope *scope);

/* Why `result` is not true, to follow a colon: the `messageExpression` or `message` of `rule`, or
 * the expression under `key`. A message may quote values, so `masked` is a scope without secrets.
 */
Str expression_complaint(Lint *lint, const Node *rule, const char *key, CelValue result,
                         const CelScope *masked);

/* Adds the expression itself, where the message is not made of it. */
void expression_note_code(Diag *d, const Node *rule, const char *key);
/* For the list of what was not checked. */
Str expression_why_unknown(Arena *a, CelValue unknown);

/* Where to report; the object in focus if there is no place. */
Span expression_span(const Lint *lint, const Node *place);
/* Points at the other values that the verdict rests on. */
void expression_label_reads(Diag *d, const CelResult *result);

/* For View.hides: what may be a secret; and all text, for what was read from the cluster. */
bool expression_hides_secrets(Arena *scratch, const Node *scalar);
bool expression_hides_text(Arena *scratch, const Node *scalar);

#endif
