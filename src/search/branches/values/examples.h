/* What a chart itself says about the shape of a value: in sample values files, in the comments of
 * values.yaml, and in values.schema.json. Each look-up gives nil when it says nothing. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_VALUES_EXAMPLES_H
#define PREFLIGHT_SEARCH_BRANCHES_VALUES_EXAMPLES_H

#include "search/branches/values/subject.h"

enum { EXAMPLE_MAX_LINES = 200, EXAMPLE_MAX_FILES = 64, EXAMPLE_MAX_FILE_BYTES = 256 << 10 };

/* Notes where values.yaml has a comment that reads `key:`. */
void examples_index(Arena *a, ValuesDocs *scope);
/* Reads ci/ and values-*.yaml. Files that do not load are passed over. */
void examples_load_samples(Arena *a, ValuesDocs *scope, const Chart *chart, Str tree);

Value examples_sample(const Subject *subject, KeyPath path);
Value examples_comment(const Subject *subject, Arena *a, KeyPath path);

/* Whether the values, a comment in them or their schema name this key. */
bool examples_mention(const Subject *subject, Arena *a, KeyPath path);

/* The subschema, with references followed. */
Value examples_schema(const Subject *subject, KeyPath path);
/* A quick look at types, enums and known keys. A witness is validated in full. */
bool examples_schema_allows(const Subject *subject, Arena *a, KeyPath path, Value value);
/* A keyword's value. */
Value examples_keyword(Value schema, const char *keyword);

#endif
