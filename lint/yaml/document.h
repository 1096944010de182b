/* The first stage of the checks: reading a document. */
#ifndef PREFLIGHT_LINT_YAML_DOCUMENT_H
#define PREFLIGHT_LINT_YAML_DOCUMENT_H

#include "lint/check.h"

/* Parses one document's text and appends its objects, which live in `a`. Reports yaml-syntax and
 * duplicate-key. False if it does not parse. Does not look at the release. */
bool lint_document(Lint *lint, Arena *a, Span text, Objects *out);
/* The second half of that, for a caller that has parsed the text itself. */
bool lint_parsed_document(Lint *lint, Arena *a, const YamlDocument *document, Objects *out);

#endif
