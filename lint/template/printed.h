/* For the rules that look for a template's slips in what it printed. They work on the text alone,
 * so piped `helm template` output shows them too; with a source map they also ask who wrote it. */
#ifndef PREFLIGHT_LINT_TEMPLATE_PRINTED_H
#define PREFLIGHT_LINT_TEMPLATE_PRINTED_H

#include "lint/check.h"

/* True when it has reported; what is inside `node` is then left out. */
typedef bool PrintedVisitor(Lint *lint, const Node *node);

/* Visits every key, scalar and list of an object that a template rendered. */
void printed_walk(Lint *lint, const Object *object, PrintedVisitor *visit);

/* Whether `slip`, a part of the rendered text, was copied from a template's text or a string in
 * the values, rather than made by an action. False without a source map. */
bool printed_is_quotation(Lint *lint, Span slip);

#endif
