/* The rules, described from their own metadata. */
#ifndef PREFLIGHT_CLI_OUTPUT_RULE_DOCS_H
#define PREFLIGHT_CLI_OUTPUT_RULE_DOCS_H

#include "lint/check.h"

Str rule_docs_list(Arena *a, bool color);
Str rule_docs_json(Arena *a);
/* The manual's rule reference. */
Str rule_docs_markdown(Arena *a);
Str rule_docs_explain(Arena *a, const Check *check, bool color);

#endif
