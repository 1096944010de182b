/* The rules about a document's text. lint_document calls them as it parses. */
#ifndef PREFLIGHT_LINT_YAML_SYNTAX_H
#define PREFLIGHT_LINT_YAML_SYNTAX_H

#include "lint/check.h"

extern const Check check_yaml_syntax;

/* Finds the line that is wrong, which is often not where the parser noticed, and says what to do.
 */
Diag *syntax_report_error(Lint *lint, const YamlError *error);
void syntax_report_not_an_object(Lint *lint, const Node *root);
void syntax_report_duplicates(Lint *lint, const YamlDocument *document);
/* The root; where a `---` is missing, without the keys that earlier objects have left in it. */
const Node *syntax_last_object(Arena *a, const YamlDocument *document);

#endif
