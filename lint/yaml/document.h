/* The first stage of the checks: reading a document. */
#ifndef PREFLIGHT_LINT_YAML_DOCUMENT_H
#define PREFLIGHT_LINT_YAML_DOCUMENT_H

#include "lint/check.h"
#include "syntax/yaml/batch.h"

/* Parses one document's text and appends its objects, which live in `a`. Runs on_yaml_error or
 * on_document. False if it does not parse. Does not look at the release. */
bool lint_document(Lint *lint, Arena *a, Span text, Objects *out);
/* The same for text that may have been parsed before. */
bool lint_document_with(Lint *lint, YamlMemo *memo, Arena *a, Span text, Objects *out);
/* The same for a text of a batch. */
bool lint_loaded_text(Lint *lint, Arena *a, const YamlLoad *text, Objects *out);
/* The second half of that, for a caller that has parsed the text itself. */
bool lint_parsed_document(Lint *lint, Arena *a, const YamlDocument *document, Objects *out);

/* Whether the pair is one of the root's own. */
bool document_has_at_top(const YamlDocument *document, const Pair *pair);
bool document_holds_two_objects(const YamlDocument *document);
/* The root; where a `---` is missing, without the keys that earlier objects have left in it. */
const Node *document_last_object(Arena *a, const YamlDocument *document);

#endif
